// The frame that turns with a body.
#include "celestial/spin.hpp"
#include "periapse/system.hpp"

namespace periapse {

double Body::rotation_at(Time time) const {
  if (rotation_period == 0) return initial_rotation;
  const double phase = std::fmod(time.seconds(), rotation_period) + time.residue();
  return initial_rotation + 2 * pi * (phase / rotation_period);
}

SurfacePoint Body::surface_point(Vec3 position, Time time) const {
  const double longitude = elementary::atan2(position.y, position.x) - rotation_at(time);
  return {.latitude = latitude_of(position),
          .longitude = std::remainder(longitude, 2 * pi),
          .altitude = length(position) - radius};
}

State Body::surface_state(const SurfacePoint& point, Time time) const {
  return Spin(*this, time).state_of(to_body_fixed(*this, point));
}

}  // namespace periapse
