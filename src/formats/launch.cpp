#include "formats/launch.hpp"

#include <algorithm>

#include "formats/ksp/saved_parts.hpp"
#include "formats/text_file.hpp"

namespace periapse {
namespace {

constexpr SurfacePoint kerbin_pad{to_radians(-0.0972), to_radians(-74.5577), 72};
constexpr SurfacePoint kerbin_runway{to_radians(-0.0486), to_radians(-74.7244), 69};

}  // namespace

Design read_design(const std::string& path, const Catalogue& catalogue, Warnings& warnings) {
  if (extension_of(path) == ".toml") return read_craft_file(TomlTable::read(path), catalogue);
  ksp::PartReader reader(catalogue, warnings);
  return ksp::read_craft(ksp::ConfigFile::read(path), reader);
}

AddVessel stand_at(const Design& design, const Body& body, Resting site, Time time) {
  const double centre = mass_properties(design.craft).centre.z;
  double lowest = centre;
  for (const Part& part : design.craft.parts) {
    lowest = std::min(lowest, bounds_of(part.type->shapes, {part.deployment}, part.pose).low.z);
  }
  site.point.altitude += centre - lowest;
  // A rocket's x points east. An aircraft is turned so that its nose does.
  const Rotation attitude =
      Rotation::about({0, 0, body.rotation_at(time) + site.point.longitude + pi / 2}) *
      Rotation::about({pi / 2 - site.point.latitude, 0, 0}) *
      Rotation::about({0, 0, design.is_aircraft ? -pi / 2 : 0});
  return {std::string(truncate(design.craft.name, World::name_limit)), body.id, site,
          std::make_shared<const Craft>(design.craft), attitude};
}

AddVessel launch(const Design& design, const World& world) {
  const Body& home = world.system()[world.system().home()];
  const SurfacePoint kerbin_site = design.is_aircraft ? kerbin_runway : kerbin_pad;
  return stand_at(design, home, {home.name == "Kerbin" ? kerbin_site : SurfacePoint{}},
                  world.time());
}

}  // namespace periapse
