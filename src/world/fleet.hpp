#pragma once

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "flight/formation.hpp"

namespace periapse {

/// The vessels that are being stepped, in the order of their ids.
class Fleet {
 public:
  Fleet() = default;
  Fleet(const Fleet& other);
  Fleet& operator=(const Fleet&) = delete;
  ~Fleet() = default;

  /// Replaces any flight of the same id.
  Flight& put(FlightState state);
  void remove(VesselId id);

  /// Null if it is not flying.
  [[nodiscard]] const Flight* find(VesselId id) const {
    const std::size_t place = place_of(id);
    return place < ids_.size() && ids_[place] == id ? flights_[place].get() : nullptr;
  }
  [[nodiscard]] Flight* find(VesselId id) {
    return const_cast<Flight*>(std::as_const(*this).find(id));
  }
  [[nodiscard]] std::span<const std::unique_ptr<Flight>> flights() const { return flights_; }
  [[nodiscard]] bool is_empty() const { return flights_.empty(); }

  /// Adds a job for each, of at most so many steps. A fleet of several may take only one.
  void list_jobs(const Surroundings& around, int most_steps, std::vector<FlightJob>& jobs);

  Tick tick = 0;  // at which they all have their state

 private:
  [[nodiscard]] std::size_t place_of(VesselId id) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(ids_, id.value, {}, &VesselId::value) -
                                    ids_.begin());
  }
  /// Finds the parts of `guest` that lie in the others' bays.
  void stow(Flight& guest) const;

  std::vector<VesselId> ids_;  // theirs, so that a search touches none of them
  std::vector<std::unique_ptr<Flight>> flights_;
  std::vector<const Flight*> hosts_;  // of the present step: those with something shut
};

}  // namespace periapse
