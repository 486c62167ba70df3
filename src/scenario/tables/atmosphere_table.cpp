#include "scenario/tables/atmosphere_table.hpp"

#include "celestial/air_profile.hpp"
#include "core/text.hpp"

namespace periapse {
namespace {

/// The air of a base system's body keeps its shape.
void set_depth(Atmosphere& air, double depth) {
  if (air.depth > 0 && depth > 0) {
    for (KeyCurve* curve : {&air.pressure, &air.temperature, &air.warming_by_altitude}) {
      *curve = stretched(*curve, depth / air.depth);
    }
  }
  air.depth = depth;
}

void read_curves(const TomlTable& table, Atmosphere& air) {
  const auto read = [&](TomlTable::Key key, KeyCurve& curve) {
    if (table.has(key)) curve = table.curve(key);
  };
  read("pressure", air.pressure);
  read("temperature", air.temperature);
  read("warming_by_altitude", air.warming_by_altitude);
  read("latitude_bias", air.latitude_bias);
  read("daily_swing", air.daily_swing);
  read("seasonal_bias", air.seasonal_bias);
  read("seasonal_share", air.seasonal_share);
  read("distance_bias", air.distance_bias);
}

ScaleHeight read_scale_height(const TomlTable& table, const BodyProperties& body) {
  if (!table.has("scale_height")) {
    return [&body](double altitude) {
      const double distance = body.radius + altitude;
      return balanced_scale_height(body.atmosphere, altitude, body.mu / (distance * distance));
    };
  }
  const double height = table.length("scale_height");
  if (height <= 0) table.refuse_at("scale_height", quote("scale_height") + " must be above 0");
  return [height](double) { return height; };
}

KeyCurve read_simple_pressure(const TomlTable& table, const BodyProperties& body) {
  if (table.has("pressure")) {
    table.refuse_at("pressure", "give a pressure curve, or surface_pressure and scale_height");
  }
  const Atmosphere& air = body.atmosphere;
  const double inherited = air.pressure.keys.empty() ? standard_pressure : air.pressure(0);
  return falling_pressure(table.number("surface_pressure", inherited), air.depth,
                          read_scale_height(table, body));
}

}  // namespace

void read_atmosphere(const TomlTable& table, BodyProperties& body) {
  table.allow({"depth", "surface_pressure", "scale_height", "pressure", "temperature",
               "warming_by_altitude", "latitude_bias", "daily_swing", "seasonal_bias",
               "seasonal_share", "distance_bias", "molar_mass", "adiabatic_index", "oxygen"});
  Atmosphere& air = body.atmosphere;
  if (table.has("depth") || air.depth == 0) set_depth(air, table.length("depth"));
  air.molar_mass = table.number("molar_mass", air.molar_mass);
  air.adiabatic_index = table.number("adiabatic_index", air.adiabatic_index);
  air.has_oxygen = table.flag("oxygen", air.has_oxygen);
  read_curves(table, air);
  if (table.has("surface_pressure") || table.has("scale_height")) {
    air.pressure = read_simple_pressure(table, body);
  }
}

}  // namespace periapse
