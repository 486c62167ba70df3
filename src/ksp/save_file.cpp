#include "ksp/save_file.hpp"

#include <fmt/format.h>

#include "core/text.hpp"
#include "flight/footing.hpp"
#include "io/game_units.hpp"
#include "ksp/provenance.hpp"
#include "ksp/saved_controls.hpp"
#include "ksp/vessel_parts.hpp"
#include "vessel/part_queries.hpp"

namespace periapse::ksp {
namespace {

/// Kopernicus adds the body's name as IDENT, because its numbers change with the pack.
BodyId read_body(const ConfigNode& orbit, const System& system) {
  constexpr std::string_view advice = "if the save uses a planet pack, give the pack as the system";
  if (const std::string_view name = orbit.text("IDENT"); !name.empty()) {
    for (const std::string_view form : {name, name.substr(name.rfind('/') + 1)}) {
      if (const auto body = system.find(form)) return *body;
    }
    orbit.get("IDENT").origin.refuse(
        fmt::format("it is at unknown body {}; {}", quote(name), advice));
  }
  const ConfigValue& reference = orbit.get("REF");
  const int index = reference.integer();
  for (const Body& body : system.bodies()) {
    if (index >= 0 && system.definition().bodies[body.id.index()].save_index == index)
      return body.id;
  }
  reference.origin.refuse(fmt::format("it is at unknown body number {}; {}", index, advice));
}

Conic read_conic(const ConfigNode& orbit, const Body& body) {
  const Elements elements{.semi_major_axis = orbit.get("SMA").number(),
                          .eccentricity = orbit.get("ECC").number(),
                          .inclination = to_radians(orbit.get("INC").number()),
                          .longitude_of_ascending_node = to_radians(orbit.get("LAN").number()),
                          .argument_of_periapsis = to_radians(orbit.get("LPE").number()),
                          .mean_anomaly = orbit.get("MNA").number()};
  const auto conic = Conic::from_elements(body.mu, elements, Time(orbit.get("EPH").number()));
  if (!conic) orbit.origin.refuse("its orbit is unusable: " + conic.error().message);
  return *conic;
}

/// The flags outrank `sit`, which goes stale. The orbit of a grounded vessel is junk.
std::optional<Resting> read_resting(const ConfigNode& vessel) {
  const std::string situation = to_lower(vessel.text("sit"));
  const bool landed = vessel.flag("landed", situation == "landed" || situation == "prelaunch");
  const bool splashed = vessel.flag("splashed", situation == "splashed");
  if (!landed && !splashed) return std::nullopt;
  // A normal is not worth losing a vessel over.
  const auto normal = catch_refusal([&] { return read_vector(vessel.get("nrm")); });
  return Resting{{to_radians(vessel.get("lat").number()), to_radians(vessel.get("lon").number()),
                  vessel.get("alt").number()},
                 splashed && (!landed || situation == "splashed"),
                 normal ? *normal : Vec3{}};
}

const ConfigNode& find_flight_state(const ConfigNode& root) {
  const ConfigNode* game = root.child("GAME");
  if (game == nullptr) root.origin.refuse("this is not a KSP save: it has no GAME node");
  const ConfigNode* flight = game->child("FLIGHTSTATE");
  if (flight == nullptr) game->origin.refuse("the save's GAME node has no FLIGHTSTATE");
  return *flight;
}

/// dV is radial, normal, prograde.
SetNodes read_plan(const ConfigNode& plan, VesselId id) {
  SetNodes command{id, {}};
  for (const ConfigNode* node : plan.children_named("MANEUVER")) {
    const std::vector<double> change = node->get("dV").numbers(3);
    command.nodes.push_back({Time(node->get("UT").number()), change[2], change[1], change[0]});
  }
  return command;
}

VesselId apply_or_refuse(World& world, const Command& command, const ConfigNode& source) {
  const auto result = world.apply(command);
  if (!result) source.origin.refuse(result.error().message);
  return *result;
}

void place_by_root(AddVessel& command, const World& world) {
  auto* const resting = std::get_if<Resting>(&command.placement);
  if (resting == nullptr || !command.craft) return;
  const Body& body = world.system()[command.body];
  const Vec3 root = body.surface_state(resting->point, world.time()).position;
  const Vec3 arm = command.attitude * mass_properties(*command.craft).centre;
  resting->point = body.surface_point(root + arm, world.time());
}

/// Some wreckage is marked as both landed and splashed. At the surface of a deep sea, it floats.
void float_if_adrift(AddVessel& command, const ConfigNode& vessel, const World& world) {
  constexpr double shallows = 10;  // m
  auto* const resting = std::get_if<Resting>(&command.placement);
  if (resting != nullptr && vessel.flag("splashed", false) &&
      resting->point.altitude > -shallows / 2 && world.system()[command.body].terrain.has_ocean &&
      world.ground_height(command.body, resting->point) < -shallows)
    resting->splashed = true;
}

/// Pads, runways and flats are level in the game too, and stay so.
void find_footing(AddVessel& command, const World& world) {
  constexpr double tallest_stance = 30;  // m
  auto* const resting = std::get_if<Resting>(&command.placement);
  if (resting == nullptr || resting->splashed || !command.craft || has_clamp(*command.craft))
    return;
  const Body& body = world.system()[command.body];
  const Vec3 up = command.attitude.inverse() *
                  normalized(body.surface_state(resting->point, world.time()).position);
  const Vec3 recorded = normalized(resting->ground_normal, up);
  const GroundPoint ground = world.ground_at(command.body, resting->point);
  const bool is_on_level_site = ground.slope == 0 && length(recorded - up) < to_radians(2) &&
                                std::abs(resting->point.altitude - ground.height) < tallest_stance;
  if (!is_on_level_site) resting->ground_normal = stable_footing(*command.craft, up, recorded);
}

/// Null if it is left out.
VesselId add_saved_vessel(const ConfigNode& vessel, Scenario& scenario, PartReader& parts,
                          bool has_life_support) {
  World& world = scenario.world;
  const std::string name = "vessel " + quote(vessel.text("name"));
  const std::shared_ptr<Craft> craft = read_vessel_parts(vessel, parts);
  if (craft) craft->groups = read_groups(vessel);
  if (craft && has_life_support) add_life_support(*craft, parts.catalogue());
  VesselId id;
  tolerate(name, scenario.warnings, [&] {
    AddVessel command = read_saved_vessel(vessel, world.system());
    command.name = truncate(parts.catalogue().translate(command.name), World::name_limit);
    command.craft = craft;
    // It is given in the axes that turn with the body, and is not worth losing a vessel over.
    if (const auto turn = catch_refusal([&] { return read_rotation(vessel.get("rot")); })) {
      command.attitude =
          Rotation::about({0, 0, world.system()[command.body].rotation_at(world.time())}) * *turn;
    }
    if (vessel.flag(placed_by_root, false)) place_by_root(command, world);
    float_if_adrift(command, vessel, world);
    find_footing(command, world);
    id = apply_or_refuse(world, command, vessel);
  });
  const ConfigNode* plan = vessel.child("FLIGHTPLAN");
  if (id && plan != nullptr && !plan->children.empty()) {
    tolerate("the flight plan of " + name, scenario.warnings,
             [&] { apply_or_refuse(world, read_plan(*plan, id), *plan); });
  }
  return id;
}

void set_saved_controls(const ConfigNode& node, VesselId id, Scenario& scenario) {
  World& world = scenario.world;
  const VesselStatus vessel = world.vessel(id);
  if (vessel.craft == nullptr) return;
  tolerate("the controls of vessel " + quote(vessel.name), scenario.warnings, [&] {
    const Controls controls = read_controls(node, vessel, world.vessel(scenario.active));
    apply_or_refuse(world, SetControls{id, controls}, node);
  });
}

std::optional<Career> read_career(const ConfigNode& game) {
  const std::string_view mode = game.text("Mode");
  if (mode != "CAREER" && mode != "SCIENCE_SANDBOX") return std::nullopt;
  const auto earned = [&](std::string_view name, std::string_view key) {
    for (const ConfigNode* scenario : game.children_named("SCENARIO")) {
      if (scenario->text("name") != name) continue;
      // No flight depends on it, so it is not worth losing a save over.
      if (const auto amount = catch_refusal([&] { return scenario->number(key, 0); }))
        return *amount;
    }
    return 0.0;
  };
  const double science = earned("ResearchAndDevelopment", "sci");
  if (mode != "CAREER") return Career{science};
  return Career{science, earned("Funding", "funds"), earned("Reputation", "rep")};
}

}  // namespace

AddVessel read_saved_vessel(const ConfigNode& vessel, const System& system) {
  const ConfigNode* orbit = vessel.child("ORBIT");
  if (orbit == nullptr) vessel.origin.refuse("it has no ORBIT");
  const BodyId body = read_body(*orbit, system);
  const std::string name(truncate(vessel.text("name"), World::name_limit));
  if (const auto resting = read_resting(vessel)) return {name, body, *resting};
  return {name, body, read_conic(*orbit, system[body])};
}

Scenario read_save(const std::string& path, const LoadOptions& options) {
  ExactText text;
  const ConfigFile file = ConfigFile::parse(read_text(path, ConfigFile::size_limit, &text), path);
  const ConfigNode& flight = find_flight_state(file.root());
  const ConfigValue& clock = flight.get("UT");
  if (std::abs(clock.number()) > Time::limit) clock.origin.refuse("UT is past the limit of 1e13 s");
  Scenario scenario{
      World(options.system, Time(clock.number()), options.executor, options.steps_per_second)};

  PartReader parts(*options.catalogue, scenario.warnings, read_roster(*file.root().child("GAME")));
  const auto vessels = flight.children_named("VESSEL");
  const int active = flight.integer("activeVessel", 0);
  std::vector<std::pair<const ConfigNode*, VesselId>> loaded;
  std::vector<std::size_t> places;
  for (int index = 0; const ConfigNode* vessel : vessels) {
    const VesselId added =
        add_saved_vessel(*vessel, scenario, parts, options.life_support.value_or(false));
    if (added) loaded.emplace_back(vessel, added);
    if (added) places.push_back(static_cast<std::size_t>(index));
    if (added && (index == active || !scenario.active)) scenario.active = added;
    ++index;
  }
  if (vessels.empty()) flight.origin.refuse("the save has no vessels");
  if (!scenario.active) {
    Error error = scenario.warnings.back();
    error.message =
        fmt::format("none of the save's {} vessels loads; {}", vessels.size(), error.message);
    throw Refusal(error);
  }
  for (const auto& [node, id] : loaded) set_saved_controls(*node, id, scenario);
  scenario.career = read_career(*file.root().child("GAME"));
  keep_provenance(scenario, std::move(text), std::move(places));
  return scenario;
}

}  // namespace periapse::ksp
