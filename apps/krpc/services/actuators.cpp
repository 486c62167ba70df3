// RCS, ReactionWheel, ControlSurface and Intake.
#include "services/actuators.hpp"

#include <algorithm>

#include "services/engines.hpp"

namespace periapse::krpc {
namespace {

constexpr auto rcs_class =
    in_space_center("RCS", "A block of thrusters. Thrusts are those of one nozzle.");
constexpr auto wheel_class = in_space_center("ReactionWheel", "It runs on the vessel's charge.");
constexpr auto surface_class = in_space_center("ControlSurface", "A flap, a fin or an airbrake.");
constexpr auto intake_class = in_space_center("Intake", "It is always open.");

Rcs rcs_of(const Part& part) { return part.type->rcs.value_or(Rcs{}); }

double isp_of(const VesselView& vessel, const Part& part) {
  return rcs_of(part).isp(vessel.air().pressure / atmosphere);
}

double full_thrust(const VesselView& vessel, const Part& part) {
  return rcs_of(part).thrust * isp_of(vessel, part) / rcs_of(part).isp(0);
}

bool has_fuel(const VesselView& vessel, PartIndex index) {
  return std::ranges::count(vessel.actuators().fuelled_thrusters, index) > 0;
}

/// Each side of the box grows by the part of `push` that points its way.
void widen(Bounds& reach, Vec3 push) {
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z})
    (push.*axis > 0 ? reach.high : reach.low).*axis += push.*axis;
}

template <class Self, Authority Part::* Which>
void serve_axes(Members& members) {
  serve_switch<Self, Which, &Authority::pitches>(members, "PitchEnabled");
  serve_switch<Self, Which, &Authority::yaws>(members, "YawEnabled");
  serve_switch<Self, Which, &Authority::rolls>(members, "RollEnabled");
}

void serve_rcs(Table& table) {
  using Self = Remote<rcs_class, PartView>;
  using It = const Self&;
  Members rcs = serve_fitting<rcs_class, has<&PartType::rcs>>(table, "RCS", "RCS");
  rcs.get("Active", [](It it) { return it.vessel.controls().rcs && it.part.thrusters.is_on; });
  serve_switch<Self, &Part::thrusters, &Authority::is_on>(rcs, "Enabled");
  serve_axes<Self, &Part::thrusters>(rcs);
  serve_limit<Self, &Part::thrusters>(rcs, "ThrustLimit");
  rcs.get("HasFuel", [](It it) { return has_fuel(it.vessel, it.index); });
  rcs.get<Float>("MaxThrust", [](It it) { return full_thrust(it.vessel, it.part); });
  rcs.get<Float>("MaxVacuumThrust", [](It it) { return rcs_of(it.part).thrust; });
  rcs.get<Float>("AvailableThrust", [](It it) {
    return has_fuel(it.vessel, it.index) ? full_thrust(it.vessel, it.part) * it.part.thrusters.limit
                                         : 0;
  });
  rcs.get<Float>("SpecificImpulse", [](It it) { return isp_of(it.vessel, it.part); });
  rcs.get<Float>("VacuumSpecificImpulse", [](It it) { return rcs_of(it.part).isp(0); });
  rcs.get<Float>("KerbinSeaLevelSpecificImpulse", [](It it) { return rcs_of(it.part).isp(1); });
  rcs.get("Propellants", [](It it) { return names_of(rcs_of(it.part).propellants); });
  rcs.get("PropellantRatios", [](It it) { return ratios_of(rcs_of(it.part).propellants); });
  rcs.get("Thrusters", [](It it) {
    return details_of<RemoteThruster::Ref>(it.part, it.type.engines.size(),
                                           rcs_of(it.part).directions.size());
  });
  rcs.get("AvailableForce", [](It it) {
    const Bounds force = thruster_reach(it.vessel, it.index).force;
    return AxisRange{{force.high, force.low}};
  });
  rcs.get("AvailableTorque", [](It it) {
    const Bounds torque = thruster_reach(it.vessel, it.index).torque;
    return AxisRange{{torque.high, torque.low}};
  });
}

void serve_wheels(Table& table) {
  using Self = Remote<wheel_class, PartView>;
  static constexpr auto torque_of = [](const Self& it) {
    return it.type.reaction_wheel.value_or(ReactionWheel{}).torque;
  };
  Members wheel = serve_fitting<wheel_class, has<&PartType::reaction_wheel>>(table, "ReactionWheel",
                                                                             "ReactionWheels");
  serve_switch<Self, &Part::steering, &Authority::is_on>(wheel, "Active");
  serve_limit<Self, &Part::steering>(wheel, "AuthorityLimiter");
  wheel.get("Broken", [](const Self& /*it*/) { return false; });
  wheel.get("MaxTorque", [](const Self& it) { return both_ways(torque_of(it)); });
  wheel.get("AvailableTorque",
            [](const Self& it) { return both_ways(torque_of(it) * it.part.steering.share()); });
}

void serve_surfaces(Table& table) {
  using Self = Remote<surface_class, PartView>;
  Members surface =
      serve_fitting<surface_class, has_flap>(table, "ControlSurface", "ControlSurfaces");
  serve_axes<Self, &Part::steering>(surface);
  serve_limit<Self, &Part::steering>(surface, "AuthorityLimiter");
  surface.get("Deployed", [](const Self& it) { return is_out(it.part); });
  surface.set("Deployed", [](const Self& it, bool deployed) { deploy(it, deployed); });
}

void serve_intakes(Table& table) {
  using Self = Remote<intake_class, PartView>;
  Members intake = serve_fitting<intake_class, has<&PartType::intake>>(table, "Intake", "Intakes");
  intake.get("Open", [](const Self& /*it*/) { return true; });
  intake.get<Float>("Area", [](const Self& it) { return it.type.intake.value_or(Intake{}).area; });
}

}  // namespace

std::vector<std::string> names_of(std::span<const Propellant> propellants) {
  std::vector<std::string> names;
  for (const Propellant& propellant : propellants) names.push_back(propellant.resource);
  return names;
}

std::map<std::string, Float> ratios_of(std::span<const Propellant> propellants) {
  std::map<std::string, Float> ratios;
  for (const Propellant& propellant : propellants)
    ratios.emplace(propellant.resource,
                   propellant.ratio / std::ranges::max(propellants, {}, &Propellant::ratio).ratio);
  return ratios;
}

ThrusterReach thruster_reach(const VesselView& vessel, std::optional<PartIndex> only) {
  ThrusterReach reach;
  if (!vessel.controls().rcs) return reach;
  const Craft& craft = vessel.parts();
  const Rotation to_axes = craft.parts[craft.control].pose.rotation.inverse();
  for (const PartIndex index : vessel.actuators().fuelled_thrusters) {
    if (only.value_or(index) != index) continue;
    const Part& part = craft.parts[index];
    const Vec3 arm = to_axes * (part.pose.position - vessel.mass_properties().centre);
    const double thrust = full_thrust(vessel, part) * part.thrusters.share();
    for (const Rcs rcs = rcs_of(part); const Vec3 direction : rcs.directions) {
      const Vec3 force = to_axes * part.pose.rotation * normalized(direction) * thrust;
      widen(reach.force, force);
      widen(reach.torque, cross(arm, force));
    }
  }
  return reach;
}

void serve_actuators(Table& table) {
  serve_rcs(table);
  serve_wheels(table);
  serve_surfaces(table);
  serve_intakes(table);
}

}  // namespace periapse::krpc
