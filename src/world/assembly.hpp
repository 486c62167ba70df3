#pragma once

#include <memory>

#include "flight/flight_state.hpp"
#include "geometry/free_rotation.hpp"
#include "periapse/system.hpp"

namespace periapse {

/// What a vessel with parts has beyond a bare object's place, while it is not flying.
class Assembly {
 public:
  enum class Bearing : std::uint8_t {
    free,     // it feels no torque
    steady,   // it turns with the ground, or holds still
    on_path,  // a settled hold turns it with its path
    frozen,   // a wreck
  };

  /// All that must be kept; the rest follows from it.
  struct Record {
    /// Replaced and never changed, so copies of a world share it.
    std::shared_ptr<const Craft> craft;
    Helm helm;
    Time epoch;  // when the tanks, the temperatures and `start` were as given
    Bearing bearing = Bearing::free;
    Turning start;  // on a path, the attitude leads to the `PathFrame` instead
  };

  explicit Assembly(Record record);

  [[nodiscard]] const Record& record() const { return record_; }
  /// Of mass, in the craft's frame.
  [[nodiscard]] Vec3 centre() const { return centre_; }
  /// In m from its centre of mass.
  [[nodiscard]] double reach() const { return reach_; }
  /// `state` is its own, at `time`.
  [[nodiscard]] Turning turning_at(const Body& body, const State& state, Time time) const;

 private:
  Record record_;
  FreeRotation rotation_;
  Vec3 centre_;
  double reach_;
};

/// The attitude of a `PathFrame`.
Turning path_turning(Hold hold, const Body& body, const State& state);

}  // namespace periapse
