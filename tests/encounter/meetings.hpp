#pragma once

#include "periapse/records.hpp"
#include "support/flights.hpp"

namespace periapse::testing {

/// A ball 1 m across that weighs 1 t and breaks at 10 m/s, and the same with a port on each end.
inline const std::string meeting_parts = R"(
[[part_type]]
name = "ball"
mass = 1000
crash_tolerance = 10
shapes = [{ sphere.radius = 0.5 }]
[[part_type]]
name = "crate"
base = "ball"
shapes = [{ slab.size = [1, 1, 1] }]
[[part_type]]
name = "collar"
shapes = [{ cylinder = { radius = 0.4, height = 0.2 } }]
nodes = [{ name = "top", position = [0, 0, 0.1] }, { name = "bottom", position = [0, 0, -0.1], direction = [0, 0, -1] }]
docking_port = { size = "test", node = "top", position = [0, 0, 0.1] }
)";

inline Craft lone(const std::string& type, const std::string& more = "") {
  return craft_from("part = [{ type = '" + type + "' }]\n" + meeting_parts + more);
}

/// Its ports' faces are 0.7 m from its centre: part 1 on top, and part 2 below.
inline Craft module_of(double mass) {
  Craft craft =
      craft_from(R"(part = [{ id = "core", type = "crate" }, { type = "collar", above = "core" },
    { type = "collar", below = "core", node = "bottom" }])" +
                 meeting_parts);
  craft.parts[0].dry_mass = mass;
  return craft;
}

inline PartId part_id(const World& world, VesselId id, std::size_t index) {
  return world.vessel(id).craft->parts.at(index).id;
}

struct Totals {
  double mass = 0;
  Vec3 momentum;
  Vec3 angular_momentum;  // about `origin`
  std::size_t parts = 0;
};

inline Totals totals_of(const World& world, const State& origin) {
  Totals totals;
  for (std::size_t i = 0; i < world.vessel_count(); ++i) {
    const VesselStatus vessel = world.vessel(VesselId::at(i));
    if (vessel.craft == nullptr || vessel.situation == Situation::destroyed) continue;
    const MassProperties mass = mass_properties(*vessel.craft).placed({{}, vessel.attitude});
    const State state = vessel.state - origin;
    totals.mass += mass.mass;
    totals.momentum += state.velocity * mass.mass;
    totals.angular_momentum +=
        mass.inertia * vessel.spin + cross(state.position, state.velocity) * mass.mass;
    totals.parts += vessel.craft->parts.size();
  }
  return totals;
}

inline World reloaded(const World& world) {
  return must(load_record_bytes(must(snapshot_bytes(Scenario{world})))).world;
}

}  // namespace periapse::testing
