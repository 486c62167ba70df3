#include "periapse/atmosphere.hpp"

#include <algorithm>

#include "celestial/air_profile.hpp"
#include "periapse/math.hpp"

namespace periapse {
namespace {

/// A curve with no keys is 1, which suits a factor but not a term of a sum.
double term(const KeyCurve& curve, double x) { return curve.keys.empty() ? 0 : curve(x); }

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

}  // namespace periapse
