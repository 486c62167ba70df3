// The stored keys of a system. A new field is one line here.
#pragma once

#include "periapse/system.hpp"

namespace periapse {

void persist(auto& field, Colour& it) {
  field("red", it.red);
  field("green", it.green);
  field("blue", it.blue);
}

void persist(auto& field, KeyCurve::Key& it) {
  field("x", it.x);
  field("y", it.y);
  field("slope_in", it.slope_in);
  field("slope_out", it.slope_out);
}

void persist(auto& field, KeyCurve& it) { field("keys", it.keys); }

void persist(auto& field, Atmosphere& it) {
  field("depth", it.depth);
  field("pressure", it.pressure);
  field("temperature", it.temperature);
  field("warming_by_altitude", it.warming_by_altitude);
  field("latitude_bias", it.latitude_bias);
  field("daily_swing", it.daily_swing);
  field("seasonal_bias", it.seasonal_bias);
  field("seasonal_share", it.seasonal_share);
  field("distance_bias", it.distance_bias);
  field("molar_mass", it.molar_mass);
  field("adiabatic_index", it.adiabatic_index);
  field("has_oxygen", it.has_oxygen);
}

void persist(auto& field, HeightMap& it) {
  field("columns", it.columns);
  field("rows", it.rows);
  field("heights", it.heights);
  field.added("column_offset", it.column_offset);
  field.added("row_offset", it.row_offset);
}

void persist(auto& field, BiomeMap& it) {
  field("columns", it.columns);
  field("rows", it.rows);
  field("biomes", it.biomes);
  field("column_offset", it.column_offset);
  field("row_offset", it.row_offset);
}

void persist(auto& field, Biome& it) {
  field("name", it.name);
  field("colour", it.colour);
  field("lowest", it.lowest);
  field("highest", it.highest);
  field("south", it.south);
  field("north", it.north);
  field("least_slope", it.least_slope);
  field("is_crater", it.is_crater);
  field("latitude", it.latitude);
  field("longitude", it.longitude);
  field("radius", it.radius);
}

void persist(auto& field, LevelGround& it) {
  field("name", it.name);
  field("latitude", it.latitude);
  field("longitude", it.longitude);
  field("altitude", it.altitude);
  field("radius", it.radius);
}

void persist(auto& field, Landmark& it) {
  field("latitude", it.latitude);
  field("longitude", it.longitude);
  field("height", it.height);
  field("radius", it.radius);
}

void persist(auto& field, Landscape::Wave& it) {
  field("length", it.length);
  field("amplitude", it.amplitude);
}

void persist(auto& field, Landscape::Craters& it) {
  field("largest", it.largest);
  field("smallest", it.smallest);
  field("depth", it.depth);
  field("density", it.density);
}

void persist(auto& field, Landscape& it) {
  field("seed", it.seed);
  field("radius", it.radius);
  field("heights", it.heights);
  field("waves", it.waves);
  field("province", it.province);
  field("contrast", it.contrast);
  field("ridges", it.ridges);
  field("craters", it.craters);
  field("landmarks", it.landmarks);
  field("level", it.level);
}

/// Not a host's own model, which `Snapshot::hosted_grounds` names.
void persist(auto& field, Terrain& it) {
  field("map", it.map);
  field("has_ocean", it.has_ocean);
  field("level", it.level);
  field.added("is_solid", it.is_solid);
  field.added("least_ore", it.least_ore);
  field.added("most_ore", it.most_ore);
  field.added("landscape", it.landscape);
  field.added("biomes", it.biomes);
  field.added("biome_map", it.biome_map);
  field.added("sea_density", it.sea_density);
}

void persist(auto& field, Elements& it) {
  field("semi_major_axis", it.semi_major_axis);
  field("eccentricity", it.eccentricity);
  field("inclination", it.inclination);
  field("longitude_of_ascending_node", it.longitude_of_ascending_node);
  field("argument_of_periapsis", it.argument_of_periapsis);
  field("mean_anomaly", it.mean_anomaly);
  field("periapsis", it.periapsis);
}

/// Not where it was read, which would put a user's paths in a file that is passed round.
void persist(auto& field, BodyDefinition& it) {
  field("name", it.name);
  field("mu", it.mu);
  field("radius", it.radius);
  field("soi_radius", it.soi_radius);
  field("rotation_period", it.rotation_period);
  field("initial_rotation", it.initial_rotation);
  field("atmosphere", it.atmosphere);
  field("terrain", it.terrain);
  field("colour", it.colour);
  field("parent", it.parent);
  field("orbit", it.orbit);
  field("epoch", it.epoch);
  field("orbital_period", it.orbital_period);
  field("tidally_locked", it.tidally_locked);
  field("identifier", it.identifier);
  field("save_index", it.save_index);
  field.added("aliases", it.aliases);
}

void persist(auto& field, Calendar& it) {
  field("day", it.day);
  field("days_per_year", it.days_per_year);
}

void persist(auto& field, SystemDefinition& it) {
  field("name", it.name);
  field("bodies", it.bodies);
  field("home", it.home);
  field("calendar", it.calendar);
}

}  // namespace periapse
