#include "scenario/tables/vessel_table.hpp"

#include <fmt/format.h>

#include <filesystem>

#include "celestial/spin.hpp"
#include "core/refusal.hpp"
#include "core/text.hpp"
#include "io/built_in.hpp"
#include "platform/paths.hpp"
#include "scenario/tables/craft_scaling.hpp"
#include "scenario/tables/launch.hpp"
#include "scenario/tables/system_file.hpp"

namespace periapse {
namespace {

constexpr int most_copies = 10'000;
constexpr std::size_t most_parts = 2'000'000;  // in a scenario

/// One of the vessels that a table makes.
struct Copy {
  int index = 0;
  int count = 1;
};

void read_orbit_size(const TomlTable& orbit, const Body& body, Elements& elements) {
  const auto key = orbit.one_of({"altitude", "periapsis_altitude", "semi_major_axis"});
  if (key == "semi_major_axis") {
    if (orbit.has("apoapsis_altitude")) {
      orbit.refuse_at("apoapsis_altitude", "with semi_major_axis, give an eccentricity instead");
    }
    elements.semi_major_axis = orbit.length(key);
    elements.eccentricity = orbit.number("eccentricity", 0);
    return;
  }
  const double periapsis = body.radius + orbit.length(key);
  elements.periapsis = periapsis;
  if (key == "altitude" && !orbit.has("apoapsis_altitude") && !orbit.has("eccentricity")) {
    elements.semi_major_axis = periapsis;
  } else if (orbit.one_of({"apoapsis_altitude", "eccentricity"}) == "eccentricity") {
    elements.eccentricity = orbit.number("eccentricity");
    elements.semi_major_axis =
        elements.eccentricity == 1 ? infinity : periapsis / (1 - elements.eccentricity);
  } else {
    const double apoapsis = body.radius + orbit.length("apoapsis_altitude");
    if (apoapsis < periapsis) orbit.refuse_at(key, "the periapsis is above the apoapsis");
    elements.semi_major_axis = (periapsis + apoapsis) / 2;
  }
}

Conic read_orbit(const TomlTable& orbit, const Body& body, const World& world, Copy copy) {
  orbit.allow({"altitude", "periapsis_altitude", "apoapsis_altitude", "semi_major_axis",
               "eccentricity", "inclination", "longitude_of_ascending_node",
               "argument_of_periapsis", "mean_anomaly", "mean_anomaly_radians", "epoch"});
  Elements elements;
  read_orbit_size(orbit, body, elements);
  read_orbit_angles(orbit, elements);
  elements.mean_anomaly += 2 * pi * copy.index / copy.count;
  const Time epoch(orbit.duration("epoch", world.system().calendar(), world.time().seconds()));
  return value_or_refuse(Conic::from_elements(body.mu, elements, epoch), orbit.file(),
                         orbit.line());
}

/// With no altitude it is on the ground, or afloat on any sea over that.
Resting read_site(const TomlTable& surface, const Body& body, const World& world, Copy copy) {
  surface.allow({"latitude", "longitude", "altitude", "splashed", "height", "spacing"});
  const bool splashed = surface.flag("splashed", false);
  if (splashed && !body.terrain.has_ocean)
    surface.refuse_at("splashed", quote(body.name) + " has no sea");
  const double latitude = surface.angle("latitude");
  const double eastward = copy.index * surface.length("spacing", 100);
  const double parallel = body.radius * elementary::sin_cos(latitude).cos;
  SurfacePoint point{latitude, surface.angle("longitude") + eastward / parallel};
  const double ground = world.ground_height(body.id, point);
  const bool is_afloat = splashed || (body.terrain.has_ocean && ground < 0 &&
                                      !surface.has("altitude") && !surface.has("splashed"));
  point.altitude = surface.length("altitude", is_afloat ? 0 : ground);
  return {point, is_afloat};
}

Placement read_placement(const TomlTable& vessel, const Body& body, const World& world, Copy copy) {
  const auto key = vessel.one_of({"orbit", "position", "surface"});
  if (key == "position") return State{vessel.vector("position"), vessel.vector("velocity")};
  if (vessel.has("velocity")) vessel.refuse_at("velocity", "a velocity goes with a position");
  if (key == "orbit") return read_orbit(vessel.table("orbit"), body, world, copy);
  return read_site(vessel.table("surface"), body, world, copy);
}

/// With a `height`, it starts that far above its place, and turning with the ground.
void raise(AddVessel& command, const TomlTable& surface, const World& world) {
  const auto* const site = std::get_if<Resting>(&command.placement);
  if (site == nullptr || !surface.has("height")) return;
  if (surface.length("height") <= 0) surface.refuse_at("height", "a height must be above 0");
  const Body& body = world.system()[command.body];
  SurfacePoint point = site->point;
  point.altitude += surface.length("height");
  command.placement = Spin(body, world.time()).state_of(to_body_fixed(body, point));
}

SetNodes read_nodes(const TomlTable& vessel, VesselId id, const World& world) {
  SetNodes command{id, {}};
  for (const TomlTable& node : vessel.tables("node")) {
    node.allow({"after", "prograde", "normal", "radial"});
    command.nodes.push_back({world.time() + node.duration("after", world.system().calendar()),
                             node.number("prograde", 0), node.number("normal", 0),
                             node.number("radial", 0)});
  }
  return command;
}

AddVessel place_design(const TomlTable& vessel, const Design& design, const World& world,
                       Copy copy) {
  const Body& body = body_of(vessel, world.system());
  AddVessel command = launch(design, world);
  if (!vessel.has("orbit") && !vessel.has("position") && !vessel.has("surface") &&
      body.id == world.system().home())
    return command;
  const Placement placement = read_placement(vessel, body, world, copy);
  const auto* const site = std::get_if<Resting>(&placement);
  if (site == nullptr) return {command.name, body.id, placement, command.craft};
  const auto [latitude, longitude, altitude] = site->point;
  // One that is given an altitude, or starts aloft, does not lean with the ground.
  const TomlTable surface = vessel.table("surface");
  const bool is_upright = surface.has("altitude") || surface.has("height");
  return stand_at(
      design, world, body.id,
      {latitude, longitude, is_upright ? std::optional(altitude) : std::nullopt, site->splashed});
}

AddVessel place_copy(const TomlTable& vessel, const std::optional<Design>& design,
                     const World& world, Copy copy) {
  const Body& body = body_of(vessel, world.system());
  AddVessel command =
      design ? place_design(vessel, *design, world, copy)
             : AddVessel{vessel.text("name"), body.id, read_placement(vessel, body, world, copy)};
  if (vessel.has("surface")) raise(command, vessel.table("surface"), world);
  command.name = vessel.text("name", command.name);
  if (copy.count > 1) command.name += fmt::format(" {}", copy.index + 1);
  return command;
}

VesselId add_copy(const TomlTable& vessel, const AddVessel& command, World& world) {
  const auto added = world.apply(command);
  if (!added) vessel.refuse_at({}, quote(command.name) + ": " + added.error().message);
  const auto apply = [&](TomlTable::Key key, const Command& more) {
    value_or_refuse(world.apply(more), vessel.file(), vessel.line(key));
  };
  if (vessel.has("node")) apply("node", read_nodes(vessel, *added, world));
  if (vessel.flag("keep_flying", false))
    apply("keep_flying", SetControls{*added, {.keep_flying = true}});
  return *added;
}

int read_count(const TomlTable& vessel) {
  const int count = vessel.integer("count", 1);
  if (count < 1 || count > most_copies)
    vessel.refuse_at(
        "count", fmt::format("a count is from 1 to {}; for more, use a [[swarm]]", most_copies));
  if (count > 1 && !vessel.has("orbit") && !vessel.has("surface"))
    vessel.refuse_at("count",
                     "copies are spread along an orbit or a surface, so give one of those");
  return count;
}

}  // namespace

const Body& body_of(const TomlTable& table, const System& system) {
  return system[value_or_refuse(system.find(table.text("body", system[system.home()].name)),
                                table.file(), table.line("body"))];
}

Design design_of(const TomlTable& vessel, const Catalogue& catalogue, Warnings& warnings) {
  const std::string name = vessel.text("craft");
  if (const auto built_in = find_built_in("craft", name))
    return read_craft_file(*built_in, catalogue);
  const std::string path = vessel.path("craft");
  std::error_code error;
  if (!std::filesystem::exists(platform::to_path(path), error))
    vessel.refuse_at(
        "craft", "there is no craft file " + quote(path) + suggest(name, built_in_names("craft")));
  return read_design(path, catalogue, warnings);
}

const Design& VesselReader::design_for(const TomlTable& vessel) {
  const std::string name = vessel.text("craft");
  if (const auto given = designs_.find(name); given != designs_.end()) return given->second;
  if (!read_.contains(name)) read_.emplace(name, design_of(vessel, catalogue_, scenario_.warnings));
  return read_.at(name);
}

void VesselReader::check(std::span<const TomlTable> tables) {
  std::size_t vessels = 0;
  std::size_t parts = 0;
  for (const TomlTable& vessel : tables) {
    vessel.allow({"name", "craft", "body", "orbit", "position", "velocity", "surface", "node",
                  "count", "keep_flying", "mission", "payload", "scale"});
    const auto count = static_cast<std::size_t>(read_count(vessel));
    vessels += count;
    if (vessel.has("craft")) parts += count * design_for(vessel).craft.parts.size();
    if (vessels > World::vessel_limit)
      vessel.refuse_at({}, fmt::format("a world has at most {} vessels", World::vessel_limit));
    if (parts > most_parts)
      vessel.refuse_at({}, fmt::format("a scenario has at most {} parts", most_parts));
  }
}

void VesselReader::set_apart(const TomlTable& vessel, AddVessel& command) {
  const auto move = spacing_.make_room(command, scenario_.world);
  Warnings& warnings = scenario_.warnings;
  if (!move || (!warnings.empty() && warnings.back().line == vessel.line())) return;
  warnings.push_back(
      {fmt::format("{} would lie inside {}, and is set {} ahead of it", quote(command.name),
                   quote(scenario_.world.vessel(move->obstacle).name),
                   format_length(move->distance)),
       vessel.file(), vessel.line()});
}

std::vector<VesselId> VesselReader::add(const TomlTable& vessel) {
  const int count = read_count(vessel);
  std::optional<Design> design;
  if (vessel.has("craft")) {
    design = design_for(vessel);
    scale_craft(vessel, design->craft);
    choose_life_support(design->craft, catalogue_, life_support_);
  } else if (vessel.has("payload") || vessel.has("scale")) {
    vessel.refuse_at({}, "a payload or a scale is for a vessel with a craft");
  }
  std::vector<VesselId> ids;
  ids.reserve(static_cast<std::size_t>(count));
  for (int index = 0; index < count; ++index) {
    AddVessel command = place_copy(vessel, design, scenario_.world, {index, count});
    set_apart(vessel, command);
    ids.push_back(add_copy(vessel, command, scenario_.world));
  }
  return ids;
}

}  // namespace periapse
