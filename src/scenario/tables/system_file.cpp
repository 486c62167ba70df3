#include "scenario/tables/system_file.hpp"

#include <algorithm>

#include "core/refusal.hpp"
#include "core/suggestion.hpp"
#include "core/text.hpp"
#include "io/built_in.hpp"
#include "scenario/tables/atmosphere_table.hpp"
#include "scenario/tables/terrain_table.hpp"

namespace periapse {
namespace {

constexpr int system_format = 1;
constexpr double gravitational_constant = 6.6743e-11;  // m3/(kg s2), CODATA 2018

void read_orbit(const TomlTable& orbit, BodyDefinition& body) {
  orbit.allow({"semi_major_axis", "eccentricity", "inclination", "longitude_of_ascending_node",
               "argument_of_periapsis", "mean_anomaly", "mean_anomaly_radians", "epoch", "period"});
  Elements& elements = body.orbit;
  if (orbit.has("semi_major_axis") || elements.semi_major_axis == 0) {
    elements.semi_major_axis = orbit.length("semi_major_axis");
    body.orbital_period = 0;
  }
  elements.eccentricity = orbit.number("eccentricity", elements.eccentricity);
  read_orbit_angles(orbit, elements);
  body.epoch = orbit.number("epoch", body.epoch);
  body.orbital_period = orbit.number("period", body.orbital_period);
}

void read_gravity(const TomlTable& table, BodyDefinition& body) {
  if (body.mu > 0 && !table.has("mu") && !table.has("mass") && !table.has("surface_gravity"))
    return;
  const auto key = table.one_of({"mu", "mass", "surface_gravity"});
  const double per_unit = key == "mass" ? gravitational_constant : body.radius * body.radius;
  body.mu = table.number(key) * (key == "mu" ? 1 : per_unit);
}

/// Fills a new body, or edits one of the base system.
void read_body(const TomlTable& table, BodyDefinition& body) {
  const BodyDefinition before = body;
  body.file = table.file();
  body.line = table.line();
  body.parent = table.text("parent", body.parent);
  if (table.has("radius") || body.radius == 0) body.radius = table.length("radius");
  read_gravity(table, body);
  body.rotation_period = table.number("rotation_period", body.rotation_period);
  body.tidally_locked =
      table.flag("tidally_locked", body.tidally_locked && !table.has("rotation_period"));
  body.initial_rotation = table.angle("initial_rotation", body.initial_rotation);
  body.colour = table.colour("colour", body.colour);
  body.identifier = table.text("identifier", body.identifier);
  body.save_index = table.integer("save_index", body.save_index);
  if (table.has("atmosphere")) read_atmosphere(table.table("atmosphere"), body);
  if (table.has("terrain")) read_terrain(table.table("terrain"), body.radius, body.terrain);
  if (table.has("orbit") || (!body.parent.empty() && before.parent.empty())) {
    read_orbit(table.table("orbit"), body);
  }
  const bool moved = body.mu != before.mu || body.parent != before.parent ||
                     body.orbit.semi_major_axis != before.orbit.semi_major_axis;
  body.soi_radius = table.length("soi_radius", moved ? 0 : body.soi_radius);
}

/// A new body that lacks what every body needs was probably meant to edit one of the base.
void check_not_misspelt(const TomlTable& table, std::span<const BodyDefinition> inherited) {
  const bool has_gravity = table.has("mu") || table.has("mass") || table.has("surface_gravity");
  if (table.has("parent") || (has_gravity && table.has("radius"))) return;
  const std::string name = table.text("name");
  if (const std::string hint = suggest_among(name, inherited, &BodyDefinition::name); !hint.empty())
    table.refuse_at("name", "the base has no body " + quote(name) + hint);
}

SystemDefinition read_base(const TomlTable& root) {
  if (!root.has("base")) return {};
  const std::string name = root.text("base");
  const auto base = find_built_in("systems", name);
  if (!base) {
    root.refuse_at("base", quote(name) + " is not a built-in system" +
                               suggest(name, built_in_names("systems")));
  }
  return read_system_file(*base);
}

}  // namespace

void read_orbit_angles(const TomlTable& orbit, Elements& elements) {
  elements.inclination = orbit.angle("inclination", elements.inclination);
  elements.longitude_of_ascending_node =
      orbit.angle("longitude_of_ascending_node", elements.longitude_of_ascending_node);
  elements.argument_of_periapsis =
      orbit.angle("argument_of_periapsis", elements.argument_of_periapsis);
  if (orbit.has("mean_anomaly_radians")) {
    elements.mean_anomaly = orbit.number(orbit.one_of({"mean_anomaly", "mean_anomaly_radians"}));
  }
  elements.mean_anomaly = orbit.angle("mean_anomaly", elements.mean_anomaly);
}

SystemDefinition read_system_file(const TomlTable& root) {
  root.check_format(system_format);
  root.allow({"format", "name", "base", "home", "calendar", "body"});
  SystemDefinition system = read_base(root);
  system.name = root.text("name", system.name);
  system.home = root.text("home", system.home);
  if (root.has("calendar")) {
    const TomlTable calendar = root.table("calendar");
    calendar.allow({"day", "days_per_year"});
    system.calendar = {calendar.duration("day", {}), calendar.integer("days_per_year")};
  }
  const auto inherited = std::ssize(system.bodies);
  for (const TomlTable& table : root.tables("body")) {
    table.allow({"name", "parent", "mu", "mass", "surface_gravity", "radius", "soi_radius",
                 "rotation_period", "tidally_locked", "initial_rotation", "atmosphere", "terrain",
                 "orbit", "colour", "identifier", "save_index"});
    const std::string name = table.text("name");
    const auto last = system.bodies.begin() + inherited;
    const auto edited = std::find_if(system.bodies.begin(), last, [&](const BodyDefinition& body) {
      return equal_ignoring_case(body.name, name);
    });
    if (edited != last) {
      read_body(table, *edited);
      continue;
    }
    check_not_misspelt(table, std::span(system.bodies.begin(), last));
    BodyDefinition body;
    body.name = name;
    body.save_index = static_cast<int>(system.bodies.size());
    read_body(table, body);
    system.bodies.push_back(std::move(body));
  }
  return system;
}

SystemDefinition stock_system() {
  const auto table = find_built_in("systems", "kerbol");
  if (!table) refuse("the built-in system is missing from this build", {});
  return read_system_file(*table);
}

}  // namespace periapse
