#include <fmt/format.h>

#include <algorithm>

#include "input.hpp"
#include "json.hpp"
#include "table.hpp"

namespace periapse::cli {
namespace {

void write_body(Json& json, const System& system, const Body& body) {
  json.field("name", body.name);
  json.field("mu", body.mu);
  json.field("radius", body.radius);
  json.field("soi_radius", body.soi_radius);
  json.field("rotation_period", body.rotation_period);
  json.field("atmosphere_depth", body.atmosphere.depth);
  if (!body.parent) return;
  json.field("parent", system[body.parent].name);
  json.field("semi_major_axis", body.orbit.semi_major_axis());
  json.field("eccentricity", body.orbit.eccentricity());
  json.field("period", body.orbit.period());
}

void add_family(Table& table, const System& system, const Body& body, const std::string& indent) {
  const auto if_orbiting = [&](const std::string& text) { return body.parent ? text : ""; };
  table.add({indent + body.name, format_length(body.radius),
             fmt::format("{:.3g} m/s²", body.mu / (body.radius * body.radius)),
             body.atmosphere.depth > 0 ? format_length(body.atmosphere.depth) : "",
             format_duration(body.rotation_period, system.calendar()),
             if_orbiting(format_length(body.orbit.semi_major_axis())),
             if_orbiting(format_duration(body.orbit.period(), system.calendar())),
             if_orbiting(format_length(body.soi_radius))});
  std::vector<BodyId> children = body.children;
  std::ranges::stable_sort(children, {}, [&](BodyId id) { return system[id].orbit.period(); });
  for (const BodyId child : children) add_family(table, system, system[child], indent + "  ");
}

}  // namespace

void bodies_command(const CommonOptions& common) {
  const auto system = with_terrain(open_system(common), common);
  if (common.json) {
    Json::print([&](Json& json) {
      json.objects("bodies", system->bodies(),
                   [&](const Body& body) { write_body(json, *system, body); });
    });
    return;
  }
  Table table({"Body", ">Radius", ">Gravity", ">Air", ">Rotation", ">Semi-major axis", ">Period",
               ">Sphere of influence"});
  add_family(table, *system, (*system)[system->root()], "");
  table.print();
  fmt::print("\nA day is {:g} hours and a year {} days.\n", system->calendar().day / 3600,
             system->calendar().days_per_year);
}

}  // namespace periapse::cli
