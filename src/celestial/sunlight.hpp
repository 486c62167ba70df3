// The light of the system's root, as a share of what the home world gets. Only the body that a
// vessel is at shades it, with a shadow that is a cylinder.
#pragma once

#include <optional>

#include "periapse/system.hpp"

namespace periapse {

struct Sunlight {
  double brightness = 0;  // out of the shadow
  bool is_shaded = false;

  [[nodiscard]] double share() const { return is_shaded ? 0 : brightness; }
};

Sunlight sunlight_at(const System& system, const Body& body, Vec3 position, Time time);

/// The share of the time that is spent in the light: on a circle of this radius, or on the ground.
double lit_share(const Body& body, double radius);

/// The way that a vessel goes on rails or at rest.
struct Course {
  BodyId body;
  std::optional<Conic> conic;
  Vec3 place = {};  // body-fixed, if it has no conic

  [[nodiscard]] State state_at(const System& system, Time time) const;
};

/// A stretch of steady light.
struct Daylight {
  double share = 0;
  Time until = Time::never();
};

/// It ends at the next sunrise or sunset, or once the sun has moved a twentieth of a radian.
Daylight daylight_from(const System& system, const Course& course, Time time);

/// Bounds on the days and nights of a course.
struct DayCycle {
  double period = infinity;  // s; infinite if it does not repeat
  double longest_night = infinity;
  double least_light = 0;
  double mean_light = 0;  // an estimate, and no bound
};

DayCycle day_cycle(const System& system, const Course& course, Time time);

}  // namespace periapse
