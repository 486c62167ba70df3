// Where a path first meets the ground. It is proved by bounds, so no peak is missed.
#pragma once

#include <functional>
#include <optional>

#include "celestial/ground/relief.hpp"

namespace periapse {

/// A path with a steady angular momentum about a body's centre, such as a conic or a ray.
struct GroundTrack {
  std::function<Vec3(double)> position;  // body-fixed, by any parameter
  Vec3 momentum;                         // position x velocity, in axes that do not turn
  Vec3 spin;                             // of the body, in rad per unit of the parameter
  double datum = 0;    // m from the centre, at which the path touches ground of height 0
  double spacing = 0;  // of the parameter, between the samples that could be underground

  /// In m above the ground.
  [[nodiscard]] double gap(const Relief& relief, double parameter) const;
};

/// The first parameter from `start` to `end`, and not before `from`, at which the track is on the
/// ground. Between those two it must only rise or only fall.
///
/// It is just before the first sample that is underground. The ground's ceiling only saves looking
/// at most of them, and they do not depend on `from`, so neither does the answer.
std::optional<double> first_contact(const GroundTrack& track, const Relief& relief, double start,
                                    double end, double from);

/// As `World::distance_to_ground`, for a body-fixed ray.
std::optional<double> cast_at_ground(const Body& body, const Relief& relief, Vec3 origin,
                                     Vec3 direction);

}  // namespace periapse
