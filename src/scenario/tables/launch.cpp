#include "scenario/tables/launch.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "io/raw_file.hpp"
#include "ksp/editor_craft.hpp"
#include "resources/idleness.hpp"
#include "world/world_state.hpp"

namespace periapse {
namespace {

/// For a home world with no pad: the first dry land on the equator, east from zero longitude. Its
/// altitude is given, so that the craft stands upright and the ground is levelled under it.
Site find_launch_site(const World& world, const Body& home) {
  constexpr int places = 3600;
  if (WorldAccess::state(world).reliefs[home.id.index()].is_smooth()) return {};
  for (int place = 0; place < places; ++place) {
    const double longitude = 2 * pi * place / places;
    const double height = world.ground_height(home.id, {0, longitude});
    if (height >= 0 || !home.terrain.has_ocean) return {0, longitude, height};
  }
  return {0, 0, 1};
}

}  // namespace

Design read_design(const TomlTable& root, const Catalogue& catalogue, Warnings& warnings) {
  Design design = read_craft_file(root, catalogue);
  for (const std::string& cause : causes_of_idleness(design.craft))
    warnings.push_back({cause, root.file()});
  return design;
}

Design read_design(const std::string& path, const Catalogue& catalogue, Warnings& warnings) {
  if (extension_of(path) == ".toml") return read_design(TomlTable::read(path), catalogue, warnings);
  ksp::PartReader reader(catalogue, warnings);
  return ksp::read_craft(ksp::ConfigFile::read(path), reader);
}

void choose_life_support(Craft& craft, const Catalogue& catalogue, std::optional<bool> is_on) {
  if (is_on == true) add_life_support(craft, catalogue);
  if (is_on == false) craft.life_support = nullptr;
}

AddVessel stand_at(const Design& design, const World& world, BodyId body_id, const Site& site) {
  const Body& body = world.system()[body_id];
  const Rotation to_outside = to_body_fixed(body, world.time()).inverse();
  // A rocket's x points east. An aircraft is turned so that its nose does.
  Rotation attitude = Rotation::about({0, 0, site.longitude + pi / 2}) *
                      Rotation::about({pi / 2 - site.latitude, 0, 0}) *
                      Rotation::about({0, 0, design.is_aircraft ? -pi / 2 : 0});
  const Vec3 up = attitude * Vec3{0, 0, 1};
  const GroundSample ground =
      site.altitude || site.splashed
          ? GroundSample{site.altitude.value_or(0), up}
          : WorldAccess::state(world).reliefs[body.id.index()].at(up * body.radius);
  attitude = Rotation::between(up, ground.normal) * attitude;
  const double stance =
      Footprint(design.craft).extent(mass_properties(design.craft).centre, {0, 0, -1});
  const double altitude = ground.height + (site.splashed ? 0 : stance / dot(up, ground.normal));
  return {std::string(truncate(design.craft.name, World::name_limit)), body.id,
          Resting{{site.latitude, site.longitude, altitude}, site.splashed, {0, 0, 1}},
          std::make_shared<const Craft>(design.craft), to_outside * attitude};
}

AddVessel launch(const Design& design, const World& world) {
  const Body& home = world.system()[world.system().home()];
  const std::vector<LevelGround>& sites = home.terrain.level;
  auto site = std::ranges::find(sites, design.is_aircraft ? "runway" : "pad", &LevelGround::name);
  if (site == sites.end()) site = std::ranges::find(sites, "pad", &LevelGround::name);
  return stand_at(
      design, world, home.id,
      site == sites.end() ? find_launch_site(world, home) : Site{site->latitude, site->longitude});
}

}  // namespace periapse
