// RCS.
#include "services/rcs.hpp"

#include <algorithm>

#include "services/actuators.hpp"
#include "services/engines.hpp"

namespace periapse::krpc {
namespace {

constexpr auto rcs_class =
    in_space_center("RCS", "A block of thrusters. Thrusts are those of one nozzle.");

Rcs rcs_of(const Part& part) { return part.type->figures<Rcs>(); }

double isp_of(const VesselView& vessel, const Part& part) {
  return rcs_of(part).isp(vessel.air().pressure / standard_pressure);
}

double full_rcs_thrust(const VesselView& vessel, const Part& part) {
  return rcs_of(part).thrust * isp_of(vessel, part) / rcs_of(part).isp(0);
}

bool has_rcs_fuel(const VesselView& vessel, PartIndex index) {
  return std::ranges::count(vessel.actuators().fuelled_thrusters, index) > 0;
}

/// Each side of the box grows by the part of `push` that points its way.
void widen(Bounds& reach, Vec3 push) {
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    // It must be named: GCC applies `.*` to a copy of a conditional's result.
    Vec3& side = push.*axis > 0 ? reach.high : reach.low;
    side.*axis += push.*axis;
  }
}

}  // namespace

ThrusterReach thruster_reach(const VesselView& vessel, std::optional<PartIndex> only) {
  ThrusterReach reach;
  if (!vessel.controls().rcs) return reach;
  const Craft& craft = vessel.parts();
  const Rotation to_axes = vessel.to_axes();
  for (const PartIndex index : vessel.actuators().fuelled_thrusters) {
    if (only.value_or(index) != index) continue;
    const Part& part = craft.parts[index];
    const Vec3 arm = to_axes * (part.pose.position - vessel.mass_properties().centre);
    const double thrust = full_rcs_thrust(vessel, part) * part.state<Rcs>().share();
    const Vec3 answers = part.state<Rcs>().axes();
    for (const Rcs rcs = rcs_of(part); const Vec3 direction : rcs.directions) {
      const Vec3 force = to_axes * part.pose.rotation * normalized(direction) * thrust;
      widen(reach.force, force);
      const Vec3 torque = cross(arm, force);
      widen(reach.torque, {torque.x * answers.x, torque.y * answers.y, torque.z * answers.z});
    }
  }
  return reach;
}

void serve_rcs(Table& table) {
  using Self = Remote<rcs_class, PartView>;
  using It = const Self&;
  Members rcs = serve_fitting<rcs_class, has<Rcs>>(table, "RCS", "RCS");
  rcs.get("Active", [](It it) { return it.vessel.controls().rcs && it.part.state<Rcs>().is_on; });
  serve_switch<Self, Rcs, &Authority::is_on>(rcs, "Enabled");
  serve_axes<Self, Rcs>(rcs);
  serve_limit<Self, Rcs>(rcs, "ThrustLimit");
  rcs.get("HasFuel", [](It it) { return has_rcs_fuel(it.vessel, it.index); });
  rcs.get<Float>("MaxThrust", [](It it) { return full_rcs_thrust(it.vessel, it.part); });
  rcs.get<Float>("MaxVacuumThrust", [](It it) { return rcs_of(it.part).thrust; });
  rcs.get<Float>("AvailableThrust", [](It it) {
    return has_rcs_fuel(it.vessel, it.index)
               ? full_rcs_thrust(it.vessel, it.part) * it.part.state<Rcs>().limit
               : 0;
  });
  rcs.get<Float>("SpecificImpulse", [](It it) { return isp_of(it.vessel, it.part); });
  rcs.get<Float>("VacuumSpecificImpulse", [](It it) { return rcs_of(it.part).isp(0); });
  rcs.get<Float>("KerbinSeaLevelSpecificImpulse", [](It it) { return rcs_of(it.part).isp(1); });
  rcs.get("Propellants", [](It it) { return names_of(rcs_of(it.part).propellants); });
  rcs.get("PropellantRatios", [](It it) { return ratios_of(rcs_of(it.part).propellants); });
  rcs.get("Thrusters", [](It it) {
    return details_of<RemoteThruster::Ref>(it.part, it.type.places<Engine>().size(),
                                           rcs_of(it.part).directions.size());
  });
  rcs.get("AvailableForce",
          [](It it) { return range_of(thruster_reach(it.vessel, it.index).force); });
  rcs.get("AvailableTorque",
          [](It it) { return range_of(thruster_reach(it.vessel, it.index).torque); });
}

}  // namespace periapse::krpc
