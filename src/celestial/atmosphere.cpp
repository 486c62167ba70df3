// The state of the air, and what drives its temperature.
#include "periapse/atmosphere.hpp"

#include <algorithm>

#include "celestial/air_profile.hpp"
#include "core/elementary.hpp"
#include "periapse/system.hpp"

namespace periapse {
namespace {

double term(const KeyCurve& curve, double x) { return curve.keys.empty() ? 0 : curve(x); }

/// The sun's height, rescaled to the day's range at any latitude, depends on the hour angle alone.
/// The warmest hour comes an eighth of a turn after noon.
double sunlight_at(const Body& body, Vec3 position, Vec3 to_sun) {
  const Vec3 meridian = normalized({position.x, position.y, 0});
  const Vec3 noon = normalized({to_sun.x, to_sun.y, 0});
  const double afternoon = cross(noon, meridian).z * (body.rotation_period < 0 ? -1 : 1);
  return std::clamp((1 + (dot(noon, meridian) + afternoon) / std::numbers::sqrt2) / 2, 0.0, 1.0);
}

double true_anomaly(const Conic& orbit, Vec3 position) {
  return elementary::wrap_positive(
      elementary::atan2(dot(position, normalized(orbit.terms().minor)),
                        dot(position, normalized(orbit.terms().major))));
}

double share_of_way_to_apoapsis(const Conic& orbit, Vec3 position) {
  if (orbit.eccentricity() < 1e-9) return 0;
  const double periapsis = orbit.periapsis();
  return std::clamp((length(position) - periapsis) / (orbit.apoapsis() - periapsis), 0.0, 1.0);
}

}  // namespace

double Atmosphere::warming(const Climate& climate) const {
  const double latitude = std::abs(to_degrees(climate.latitude));
  return term(latitude_bias, latitude) + term(daily_swing, latitude) * climate.sunlight +
         term(seasonal_bias, to_degrees(climate.anomaly)) * seasonal_share(latitude) +
         term(distance_bias, climate.distance);
}

Air Atmosphere::air_at(double altitude, double warming) const {
  if (depth == 0 || !(altitude < depth)) return {};
  const double pascals = term(pressure, altitude);
  if (!(pascals > 0)) return {};
  const double kelvins =
      std::max(coldest_air, term(temperature, altitude) + warming_by_altitude(altitude) * warming);
  const double pressure_per_density = gas_constant * kelvins / molar_mass;
  return {.pressure = pascals,
          .temperature = kelvins,
          .density = pascals / pressure_per_density,
          .speed_of_sound = std::sqrt(adiabatic_index * pressure_per_density)};
}

Climate System::climate_at(BodyId body, Vec3 position, Time time) const {
  Climate climate{.latitude = elementary::atan2(position.z, length({position.x, position.y, 0}))};
  if (body == root_) return climate;
  const Body* planet = &(*this)[body];
  while (planet->parent != root_) planet = &(*this)[planet->parent];
  const Vec3 from_sun = planet->orbit.state_at(time).position;
  const Vec3 from_planet = relative_state(body, planet->id, time).position;
  climate.sunlight = sunlight_at((*this)[body], position, -(from_sun + from_planet));
  climate.anomaly = true_anomaly(planet->orbit, from_sun);
  climate.distance = share_of_way_to_apoapsis(planet->orbit, from_sun);
  return climate;
}

}  // namespace periapse
