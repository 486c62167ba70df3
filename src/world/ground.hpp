#pragma once

#include <span>
#include <vector>

#include "celestial/spin.hpp"
#include "periapse/world.hpp"

namespace periapse {

/// The vessels that do not move by themselves: those at rest, which turn with their body, and
/// wrecks and docked ones, which keep their last state.
class Ground {
 public:
  struct Site {
    VesselId vessel;
    BodyId body;
    Situation situation{};
    SurfacePoint point;
    State last;  // at rest, `last.position` is body-fixed

    [[nodiscard]] bool is_frozen() const {
      return situation == Situation::destroyed || situation == Situation::docked;
    }
    [[nodiscard]] State state(const Spin& spin) const {
      return is_frozen() ? last : spin.state_of({last.position});
    }
  };

  /// Makes room for one more vessel, which is not on the ground until it is put there.
  void add_slot() { site_numbers_.push_back(0); }
  void put(const Site& site);
  void rest(VesselId id, const Body& body, const Resting& resting);
  void freeze(VesselId id, const Body& body, const State& last, Time time, Situation situation);
  void lift(VesselId id);

  /// Null if the vessel is not on the ground.
  [[nodiscard]] const Site* find(VesselId id) const;
  /// Writes the states of its own vessels, at their indices.
  void write_states(const System& system, Time time, std::span<State> states,
                    Executor* executor) const;

 private:
  std::vector<Site> sites_;
  std::vector<std::uint32_t> site_numbers_;  // by vessel index; from 1, or 0 for none
};

}  // namespace periapse
