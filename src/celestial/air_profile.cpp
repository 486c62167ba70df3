#include "celestial/air_profile.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/elementary.hpp"

namespace periapse {
namespace {

/// The bounds leave no product of curves room to overflow.
bool is_sound(const KeyCurve& curve) {
  const auto is_bounded = [](const KeyCurve::Key& key) {
    return std::abs(key.x) + std::abs(key.y) + std::abs(key.slope_in) + std::abs(key.slope_out) <
           1e20;
  };
  return std::ranges::all_of(curve.keys, is_bounded) &&
         std::ranges::is_sorted(curve.keys, {}, &KeyCurve::Key::x);
}

bool has_negative_key(const KeyCurve& curve) {
  return std::ranges::any_of(curve.keys, [](const KeyCurve::Key& key) { return key.y < 0; });
}

std::string check_curves(const Atmosphere& air) {
  const std::array<std::pair<const char*, const KeyCurve*>, 8> curves = {{
      {"temperature", &air.temperature},
      {"pressure", &air.pressure},
      {"warming by altitude", &air.warming_by_altitude},
      {"latitude bias", &air.latitude_bias},
      {"daily swing", &air.daily_swing},
      {"seasonal bias", &air.seasonal_bias},
      {"seasonal share", &air.seasonal_share},
      {"distance bias", &air.distance_bias},
  }};
  for (const auto& [name, curve] : curves) {
    if (!is_sound(*curve)) {
      return fmt::format("the keys of its air's {} must be in order, and under 1e20", name);
    }
  }
  if (has_negative_key(air.temperature)) return "its air's temperature is below 0 K";
  if (has_negative_key(air.pressure)) return "its air's pressure is negative";
  return {};
}

}  // namespace

double balanced_scale_height(const Atmosphere& air, double altitude, double gravity) {
  const double temperature =
      air.temperature.keys.empty() ? usual_temperature : air.temperature(altitude);
  return gas_constant * std::max(temperature, coldest_air) / (air.molar_mass * gravity);
}

KeyCurve falling_pressure(double surface_pressure, double depth, const ScaleHeight& scale_height) {
  constexpr double keys_per_scale_height = 5;
  constexpr std::size_t key_limit = 200;  // by then the pressure has fallen by 4e-18
  KeyCurve curve;
  double altitude = 0;
  double pressure = surface_pressure;
  while (curve.keys.size() < key_limit) {
    const double here = scale_height(altitude);
    curve.keys.push_back({altitude, pressure, -pressure / here, -pressure / here});
    if (altitude >= depth) return curve;
    const double next = std::min(altitude + here / keys_per_scale_height, depth);
    const double simpson =
        1 / here + 4 / scale_height((altitude + next) / 2) + 1 / scale_height(next);
    pressure *= elementary::exp(-(next - altitude) * simpson / 6);
    altitude = next;
  }
  curve.keys.push_back({.x = altitude});
  return curve;
}

KeyCurve stretched(KeyCurve curve, double wider, double taller) {
  for (KeyCurve::Key& key : curve.keys) {
    key = {key.x * wider, key.y * taller, key.slope_in * taller / wider,
           key.slope_out * taller / wider};
  }
  return curve;
}

void complete_air(Atmosphere& air) {
  constexpr double scale_heights = 14;  // as on Kerbin; leaves under 0.1 Pa at the top
  if (air.depth == 0) return;
  if (air.temperature.keys.empty()) air.temperature.keys = {{.y = usual_temperature}};
  if (air.pressure.keys.empty()) {
    air.pressure = falling_pressure(standard_pressure, air.depth,
                                    [&](double) { return air.depth / scale_heights; });
  }
}

std::string check_air(const Atmosphere& air) {
  if (air.depth != 0 && !(air.depth >= 1e-3 && air.depth <= 1e15)) {
    return "its atmosphere's depth must be 0, or from 0.001 to 1e15 m";
  }
  if (!(air.molar_mass >= 1e-4 && air.molar_mass <= 1)) {
    return "its air's molar mass must be from 0.0001 to 1 kg/mol";
  }
  if (!(air.adiabatic_index >= 1 && air.adiabatic_index <= 10)) {
    return "its air's adiabatic index must be from 1 to 10";
  }
  return check_curves(air);
}

}  // namespace periapse
