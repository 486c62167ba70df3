// What drives the temperature of the air: the latitude, the hour and the season.
#include <algorithm>

#include "celestial/spin.hpp"
#include "core/elementary.hpp"
#include "orbit/anomaly.hpp"
#include "periapse/system.hpp"

namespace periapse {
namespace {

/// The sun's height, rescaled to the day's range at any latitude, depends on the hour angle alone.
/// The warmest hour comes an eighth of a turn after noon.
double sunlight_at(const Body& body, Vec3 position, Vec3 to_sun) {
  const Vec3 meridian = normalized({position.x, position.y, 0});
  const Vec3 noon = normalized({to_sun.x, to_sun.y, 0});
  const double afternoon = cross(noon, meridian).z * (body.rotation_period < 0 ? -1 : 1);
  return std::clamp((1 + (dot(noon, meridian) + afternoon) / std::numbers::sqrt2) / 2, 0.0, 1.0);
}

double share_of_way_to_apoapsis(const Conic& orbit, Vec3 position) {
  if (orbit.eccentricity() < 1e-9) return 0;
  const double periapsis = orbit.periapsis();
  return std::clamp((length(position) - periapsis) / (orbit.apoapsis() - periapsis), 0.0, 1.0);
}

}  // namespace

Climate System::climate_at(BodyId body, Vec3 position, Time time) const {
  Climate climate{.latitude = latitude_of(position)};
  if (body == root_) return climate;
  const Body* planet = &(*this)[body];
  while (planet->parent != root_) planet = &(*this)[planet->parent];
  const Vec3 from_sun = planet->orbit.state_at(time).position;
  const Vec3 from_planet = relative_state(body, planet->id, time).position;
  climate.sunlight = sunlight_at((*this)[body], position, -(from_sun + from_planet));
  climate.anomaly = elementary::wrap_positive(true_anomaly_toward(planet->orbit, from_sun));
  climate.distance = share_of_way_to_apoapsis(planet->orbit, from_sun);
  return climate;
}

}  // namespace periapse
