#include "periapse/atmosphere.hpp"

#include "celestial/air_column.hpp"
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
  return AirColumn(*this).at(altitude, warming);
}

}  // namespace periapse
