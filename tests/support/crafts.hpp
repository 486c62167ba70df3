#pragma once

#include "support/fixtures.hpp"
#include "support/random.hpp"

namespace periapse::testing {

inline const Catalogue& stock_parts() {
  static const auto catalogue = must(load_catalogue());
  return *catalogue;
}

inline Craft craft_at(const std::string& source) {
  const Scenario scenario = must(load_scenario(source));
  return *scenario.world.vessel(scenario.active).craft;
}

inline Craft craft_from(std::string_view toml) { return craft_at(write_file("craft.toml", toml)); }

inline double distance(const Mat3& a, const Mat3& b) {
  return length(a.x - b.x) + length(a.y - b.y) + length(a.z - b.z);
}

inline Rotation random_rotation(Random& random) {
  return Rotation::about(random.direction() * random.uniform(0, pi));
}

/// Parts with round figures. "fuel" weighs 1 kg a unit, and the engine has an Isp of 300 s.
inline const std::string plain_parts = R"(
[[resource]]
name = "fuel"
unit_mass = 1
flow = "crossfeed"
[[part_type]]
name = "block"
mass = 1000
shapes = [{ slab.size = [1, 1, 1] }]
[[part_type]]
name = "pod"
base = "block"
command = {}
[[part_type]]
name = "tank"
base = "block"
tanks = [{ resource = "fuel", amount = 4000 }]
[[part_type]]
name = "motor"
base = "block"
engines = [{ thrust = 100e3, isp = [[0, 300], [1, 240]], propellants = [{ resource = "fuel" }] }]
[[part_type]]
name = "ring"
crossfeed = false
shapes = [{ cylinder = { radius = 0.5, height = 0.1, inner_radius = 0.4 } }]
decoupler = { impulse = 500 }
[[part_type]]
name = "strap"
base = "ring"
decoupler.node = "surface"
)";

}  // namespace periapse::testing
