#include "formats/scenario_file.hpp"

#include <filesystem>

#include "core/text.hpp"
#include "formats/built_in.hpp"
#include "formats/launch.hpp"
#include "formats/mission_file.hpp"
#include "formats/refusal.hpp"
#include "formats/system_file.hpp"

namespace periapse {
namespace {

constexpr int format_version = 1;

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

Conic read_orbit(const TomlTable& orbit, const Body& body, const World& world) {
  orbit.allow({"altitude", "periapsis_altitude", "apoapsis_altitude", "semi_major_axis",
               "eccentricity", "inclination", "longitude_of_ascending_node",
               "argument_of_periapsis", "mean_anomaly", "mean_anomaly_radians", "epoch"});
  Elements elements;
  read_orbit_size(orbit, body, elements);
  read_orbit_angles(orbit, elements);
  const Time epoch(orbit.duration("epoch", world.system().calendar(), world.time().seconds()));
  return value_or_refuse(Conic::from_elements(body.mu, elements, epoch), orbit.file(),
                         orbit.line());
}

Placement read_placement(const TomlTable& vessel, const Body& body, const World& world) {
  const auto key = vessel.one_of({"orbit", "position", "surface"});
  if (key == "position") return State{vessel.vector("position"), vessel.vector("velocity")};
  if (vessel.has("velocity")) vessel.refuse_at("velocity", "a velocity goes with a position");
  if (key == "orbit") return read_orbit(vessel.table("orbit"), body, world);
  const TomlTable surface = vessel.table("surface");
  surface.allow({"latitude", "longitude", "altitude", "splashed"});
  return Resting{
      {surface.angle("latitude"), surface.angle("longitude"), surface.length("altitude", 0)},
      surface.flag("splashed", false)};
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

/// A built-in name, or a path from the scenario's own folder.
Design design_of(const TomlTable& vessel, const Catalogue& catalogue, Warnings& warnings) {
  const std::string name = vessel.text("craft");
  if (const auto built_in = find_built_in("craft", name))
    return read_craft_file(*built_in, catalogue);
  const std::string path = std::filesystem::path(vessel.file()).parent_path() / name;
  std::error_code error;
  if (!std::filesystem::exists(path, error))
    vessel.refuse_at("craft", "there is no craft file " + quote(path));
  return read_design(path, catalogue, warnings);
}

AddVessel read_addition(const TomlTable& vessel, const Catalogue& catalogue, Scenario& scenario) {
  const World& world = scenario.world;
  const System& system = world.system();
  const Body& body =
      system[value_or_refuse(system.find(vessel.text("body", system[system.home()].name)),
                             vessel.file(), vessel.line("body"))];
  if (!vessel.has("craft"))
    return {vessel.text("name"), body.id, read_placement(vessel, body, world)};

  const Design design = design_of(vessel, catalogue, scenario.warnings);
  AddVessel command = launch(design, world);
  if (vessel.has("orbit") || vessel.has("position") || vessel.has("surface") ||
      body.id != system.home()) {
    const Placement placement = read_placement(vessel, body, world);
    const auto* const site = std::get_if<Resting>(&placement);
    if (site == nullptr) {
      command = {command.name, body.id, placement, command.craft};
    } else {
      const auto [latitude, longitude, altitude] = site->point;
      const bool has_altitude = vessel.table("surface").has("altitude");
      command = stand_at(design, world, body.id,
                         {latitude, longitude,
                          has_altitude ? std::optional(altitude) : std::nullopt, site->splashed});
    }
  }
  command.name = vessel.text("name", command.name);
  return command;
}

void read_vessel(const TomlTable& vessel, const Catalogue& catalogue, Scenario& scenario) {
  vessel.allow({"name", "craft", "body", "orbit", "position", "velocity", "surface", "node"});
  World& world = scenario.world;
  const AddVessel command = read_addition(vessel, catalogue, scenario);
  const auto added = world.apply(command);
  if (!added) vessel.refuse_at({}, quote(command.name) + ": " + added.error().message);
  if (vessel.has("node")) {
    value_or_refuse(world.apply(read_nodes(vessel, *added, world)), vessel.file(),
                    vessel.line("node"));
  }
}

double read_time(const TomlTable& root, TomlTable::Key key, const Calendar& calendar) {
  const double seconds = root.duration(key, calendar, 0);
  if (seconds < 0 || seconds > Time::limit) {
    root.refuse_at(key, quote(key) + " must be from 0 to 1e13 s");
  }
  return seconds;
}

}  // namespace

Scenario read_scenario_file(const TomlTable& root, const LoadOptions& options) {
  root.check_format(format_version);
  root.allow({"format", "system", "start", "duration", "active", "vessel", "mission"});
  const Calendar& calendar = options.system->calendar();
  Scenario scenario{World(options.system, Time(read_time(root, "start", calendar)),
                          options.executor, options.steps_per_second)};
  if (root.has("duration")) scenario.duration = read_time(root, "duration", calendar);
  for (const TomlTable& vessel : root.tables("vessel"))
    read_vessel(vessel, *options.catalogue, scenario);
  if (scenario.world.vessel_count() == 0) root.refuse_at({}, "the scenario has no [[vessel]]");
  scenario.active = root.has("active") ? value_or_refuse(scenario.world.find(root.text("active")),
                                                         root.file(), root.line("active"))
                                       : VesselId::at(0);
  if (root.has("mission")) {
    scenario.pilot = scenario.world.add_controller(std::make_unique<Pilot>(
        scenario.active, read_mission(root.table("mission"), scenario.world, scenario.active)));
  }
  return scenario;
}

}  // namespace periapse
