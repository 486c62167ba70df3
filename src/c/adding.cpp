// From a vessel's definition to the command that adds it.
#include <filesystem>

#include "c/conversions.hpp"
#include "c/registry.hpp"
#include "core/text.hpp"
#include "io/built_in.hpp"
#include "platform/paths.hpp"
#include "scenario/tables/launch.hpp"

using namespace periapse;
using namespace periapse::c;

namespace {

/// A real file comes before a built-in craft of that name.
Design load_design(const std::string& source, const Catalogue& catalogue, Warnings& warnings) {
  std::error_code ignored;
  if (std::filesystem::is_regular_file(platform::to_path(source), ignored))
    return read_design(source, catalogue, warnings);
  if (const auto table = find_built_in("craft", source)) return read_craft_file(*table, catalogue);
  refuse("there is no such file or built-in craft" + suggest(source, built_in_names("craft")),
         source);
}

AddVessel on_the_surface(const PeriapseVesselDefinition& definition,
                         const std::optional<Design>& design, const World& world,
                         const Body& body) {
  SurfacePoint point = surface_point(definition.latitude, definition.longitude);
  const double ground = world.ground_height(body.id, point);
  const bool splashed = body.terrain.has_ocean && ground < 0;
  if (design)
    return stand_at(*design, world, body.id, {point.latitude, point.longitude, {}, splashed});
  point.altitude = splashed ? 0 : ground;
  return {{}, body.id, Resting{point, splashed}};
}

Conic conic_of(const PeriapseElements& given, const Body& body, Time now) {
  const auto [axis, eccentricity, inclination, node, argument, anomaly] = given;
  return value_or_fail(
      Conic::from_elements(body.mu, {axis, eccentricity, inclination, node, argument, anomaly},
                           now),
      PERIAPSE_REFUSED);
}

AddVessel aloft(const PeriapseVesselDefinition& definition, const std::optional<Design>& design,
                BodyId body, const Placement& placement) {
  if (!design) return {{}, body, placement};
  const Rotation attitude = from_c(definition.attitude);
  require_argument(
      std::abs(std::hypot(length(attitude.vector), attitude.scalar) - 1) < 1e-3,
      "the attitude must be a unit quaternion; start from periapse_default_vessel_definition");
  return {std::string(truncate(design->craft.name, World::name_limit)),
          body,
          placement,
          std::make_shared<const Craft>(design->craft),
          attitude,
          from_c(definition.spin)};
}

AddVessel command_for(const PeriapseVesselDefinition& definition,
                      const std::optional<Design>& design, const HostedWorld& host) {
  const World& world = host.world();
  const BodyId home = world.system().home();
  const Body& body =
      world.system()[definition.body.value == 0 ? home : host.unwrap(definition.body)];
  switch (definition.placement) {
    case PERIAPSE_PLACEMENT_LAUNCH_SITE:
      if (design && body.id == home) return launch(*design, world);
      fail(PERIAPSE_INVALID_ARGUMENT, {"the launch site is for a craft, on the home world"});
    case PERIAPSE_PLACEMENT_SURFACE:
      return on_the_surface(definition, design, world, body);
    case PERIAPSE_PLACEMENT_STATE:
      return aloft(definition, design, body.id, from_c(definition.state));
    case PERIAPSE_PLACEMENT_ELEMENTS:
      return aloft(definition, design, body.id, conic_of(definition.elements, body, world.time()));
    default:
      fail(PERIAPSE_INVALID_ARGUMENT, {"there is no such placement"});
  }
}

}  // namespace

PeriapseVesselDefinition periapse_default_vessel_definition() {
  PeriapseVesselDefinition definition{};
  definition.attitude = to_c(Rotation{});
  return definition;
}

PeriapseResult periapse_world_add_vessel(PeriapseWorldId world,
                                         const PeriapseVesselDefinition* definition,
                                         PeriapseVesselId* vessel) {
  return with_world(world, [&](HostedWorld& host) {
    const PeriapseVesselDefinition& given = required(definition, "definition");
    Warnings warnings;
    std::optional<Design> design;
    if (given.craft != nullptr) design = load_design(given.craft, *host.catalogue, warnings);
    AddVessel command = command_for(given, design, host);
    if (given.name != nullptr) command.name = given.name;
    const VesselId id = value_or_fail(host.world().apply(command), PERIAPSE_REFUSED);
    host.note(warnings);
    if (!host.active()) host.activate(id);
    if (vessel != nullptr) *vessel = host.wrap(id);
  });
}
