#include "ksp/kopernicus/air.hpp"

#include <algorithm>

#include "celestial/air_profile.hpp"
#include "io/game_units.hpp"
#include "ksp/kopernicus/body.hpp"

namespace periapse::ksp {
namespace {

constexpr double kilopascal = 1000;

void replace(KeyCurve& inherited, KeyCurve given) {
  if (!given.keys.empty()) inherited = std::move(given);
}

/// A normalised curve runs over shares of the depth. If its values never pass 1, they are shares
/// too, of the figure at sea level.
KeyCurve read_profile(const ConfigNode& node, const std::string& name, double depth,
                      double at_sea_level) {
  KeyCurve curve = read_curve(node, name);
  if (!node.flag(name + "IsNormalized", false)) return curve;
  const bool shares = std::ranges::all_of(curve.keys, [](const auto& key) { return key.y <= 1; });
  return stretched(std::move(curve), depth, shares ? at_sea_level : 1);
}

/// With no curve, the air cools steadily: by default, to nothing at its top.
void read_temperature(const ConfigNode& node, Atmosphere& air) {
  const double inherited = air.temperature.keys.empty() ? usual_temperature : air.temperature(0);
  const double at_sea_level = node.number("temperatureSeaLevel", inherited);
  replace(air.temperature, read_profile(node, "temperatureCurve", air.depth, at_sea_level));
  if (!air.temperature.keys.empty()) return;
  const double lapse = node.number("temperatureLapseRate", at_sea_level / air.depth);
  const double top = lapse > 0 ? std::min(air.depth, at_sea_level / lapse) : air.depth;
  air.temperature =
      KeyCurve::from_rows({{0, at_sea_level}, {top, std::max(at_sea_level - lapse * top, 0.0)}});
}

/// With no curve, the air bears its own weight, under the gravity of the surface.
void read_pressure(const ConfigNode& node, double gravity, Atmosphere& air) {
  const double inherited = air.pressure.keys.empty() ? standard_pressure : air.pressure(0);
  const double at_sea_level = node.number("staticPressureASL", inherited / kilopascal);
  replace(air.pressure,
          stretched(read_profile(node, "pressureCurve", air.depth, at_sea_level), 1, kilopascal));
  if (!air.pressure.keys.empty()) return;
  air.pressure = falling_pressure(at_sea_level * kilopascal, air.depth, [&](double altitude) {
    return balanced_scale_height(air, altitude, gravity);
  });
}

void read_warming(const ConfigNode& node, Atmosphere& air) {
  replace(air.warming_by_altitude, read_curve(node, "temperatureSunMultCurve"));
  replace(air.latitude_bias, read_curve(node, "temperatureLatitudeBiasCurve"));
  replace(air.daily_swing, read_curve(node, "temperatureLatitudeSunMultCurve"));
  replace(air.seasonal_bias, read_curve(node, "temperatureAxialSunBiasCurve"));
  replace(air.seasonal_share, read_curve(node, "temperatureAxialSunMultCurve"));
  replace(air.distance_bias, read_curve(node, "temperatureEccentricityBiasCurve"));
}

}  // namespace

void read_kopernicus_air(const ConfigNode& node, BodyProperties& body) {
  Atmosphere& air = body.atmosphere;
  for (const std::string_view key : {"atmosphereDepth", "altitude", "maxAltitude"}) {
    air.depth = node.number(key, air.depth);
  }
  if (!node.flag("enabled", true)) air = {};
  if (air.depth <= 0) return;
  check_range(node, "atmosphereMolarMass", 1e-4, 1);
  check_range(node, "adiabaticIndex", 1, 10);
  air.molar_mass = node.number("atmosphereMolarMass", air.molar_mass);
  air.adiabatic_index = node.number("adiabaticIndex", air.adiabatic_index);
  air.has_oxygen = node.flag("oxygen", air.has_oxygen);
  read_temperature(node, air);
  read_pressure(node, body.mu / (body.radius * body.radius), air);
  read_warming(node, air);
}

}  // namespace periapse::ksp
