// Vessel: its mass, and what its engines and controls can do with that.
#include "services/classes.hpp"
#include "services/engines.hpp"
#include "services/rcs.hpp"

namespace periapse::krpc {
namespace {

using ThisVessel = const RemoteVessel&;
using Figure = std::function<double(const EngineFigures&)>;

double sum_of_lit(ThisVessel it, const Figure& figure) {
  double sum = 0;
  for (const EngineFigures& engine : engines_of(it)) sum += engine.is_lit ? figure(engine) : 0;
  return sum;
}

/// Weighted as the game's server does: by full thrust, whether or not an engine has fuel.
double combined_isp(ThisVessel it, const Figure& isp) {
  const double flow = sum_of_lit(it, [&](const EngineFigures& engine) {
    return isp(engine) > 0 ? engine.full_thrust / isp(engine) : 0;
  });
  return flow > 0 ? sum_of_lit(it, &EngineFigures::full_thrust) / flow : 0;
}

double isp_at(ThisVessel it, double pressure) {
  return combined_isp(it, [=](const EngineFigures& engine) { return engine.isp_at(pressure); });
}

double thrust(ThisVessel it) { return sum_of_lit(it, &EngineFigures::thrust); }

double available_thrust(ThisVessel it) { return sum_of_lit(it, &EngineFigures::available); }

double full_thrust(ThisVessel it) { return sum_of_lit(it, &EngineFigures::full_thrust); }

double full_thrust_at(ThisVessel it, double pressure) {
  return sum_of_lit(it,
                    [=](const EngineFigures& engine) { return engine.full_thrust_at(pressure); });
}

double vacuum_thrust(ThisVessel it) { return full_thrust_at(it, 0); }

double available_thrust_at(ThisVessel it, double pressure) {
  return sum_of_lit(
      it, [=](const EngineFigures& engine) { return engine.available_thrust_at(pressure); });
}

template <double (*Force)(ThisVessel)>
void serve_force(Members& members, std::string_view force, std::string_view acceleration) {
  members.get<Float>(force, Force);
  members.get<Float>(acceleration, [](ThisVessel it) { return Force(it) / it.mass(); });
}

template <double (*Force)(ThisVessel, double)>
void serve_force_at(Members& members, std::string_view force, std::string_view acceleration) {
  members.method<Float>(force, {"pressure"}, Force);
  members.method<Float>(acceleration, {"pressure"}, [](ThisVessel it, double pressure) {
    return Force(it, pressure) / it.mass();
  });
}

/// About the vessel's axes.
Mat3 inertia_of(ThisVessel it) { return it.mass_properties().placed({{}, it.to_axes()}).inertia; }

Vec3 moments_of(ThisVessel it) {
  const Mat3 inertia = inertia_of(it);
  return {inertia.x.x, inertia.y.y, inertia.z.z};
}

template <Vec3 ActuatorReadings::* Source>
Bounds even_torque(ThisVessel it) {
  return {-(it.actuators().*Source), it.actuators().*Source};
}

Bounds rcs_torque(ThisVessel it) { return thruster_reach(it).torque; }

/// The sum of these torques.
template <Bounds (*... Sources)(ThisVessel)>
void serve_torque(Members& members, std::string_view torque, std::string_view acceleration) {
  static constexpr auto total = []([[maybe_unused]] ThisVessel it) {
    Bounds sum{{}, {}};
    for (const Bounds& source : std::initializer_list<Bounds>{Sources(it)...})
      sum = {sum.low + source.low, sum.high + source.high};
    return sum;
  };
  members.get(torque, [](ThisVessel it) { return range_of(total(it)); });
  members.get(acceleration, [](ThisVessel it) {
    const Mat3 inertia = Mat3::diagonal(moments_of(it));
    const Bounds sum = total(it);
    return range_of({inertia.solve(sum.low), inertia.solve(sum.high)});
  });
}

void serve_torques(Members& vessel) {
  constexpr auto wheels = &even_torque<&ActuatorReadings::wheel_torque>;
  constexpr auto gimbals = &even_torque<&ActuatorReadings::gimbal_torque>;
  constexpr auto surfaces = &even_torque<&ActuatorReadings::surface_torque>;
  serve_torque<wheels, rcs_torque, gimbals, surfaces>(vessel, "AvailableTorque",
                                                      "AvailableAngularAcceleration");
  serve_torque<wheels>(vessel, "AvailableReactionWheelTorque",
                       "AvailableReactionWheelAngularAcceleration");
  serve_torque<rcs_torque>(vessel, "AvailableRCSTorque", "AvailableRCSAngularAcceleration");
  serve_torque<gimbals>(vessel, "AvailableEngineTorque", "AvailableEngineAngularAcceleration");
  serve_torque<surfaces>(vessel, "AvailableControlSurfaceTorque",
                         "AvailableControlSurfaceAngularAcceleration");
  serve_torque<>(vessel, "AvailableOtherTorque", "AvailableOtherAngularAcceleration");
  vessel.get("AvailableRCSForce", [](ThisVessel it) { return range_of(thruster_reach(it).force); });
  vessel.get("AvailableRCSAcceleration", [](ThisVessel it) {
    const Bounds force = thruster_reach(it).force;
    return range_of({force.low / it.mass(), force.high / it.mass()});
  });
}

}  // namespace

void serve_performance(Table& table) {
  Members vessel(table, classes::vessel);
  vessel.get<Float>("Mass", [](ThisVessel it) {
    double mass = it.mass();
    for (const Part& part : it.parts().parts) mass -= part.type->has<Clamp>() ? part.mass() : 0;
    return mass;
  });
  vessel.get<Float>("DryMass", [](ThisVessel it) {
    double mass = 0;
    for (const Part& part : it.parts().parts) mass += part.type->has<Clamp>() ? 0 : part.dry_mass;
    return mass;
  });
  vessel.get("MomentOfInertia", &moments_of);
  vessel.get("InertiaTensor", [](ThisVessel it) { return tensor_of(inertia_of(it)); });
  serve_force<thrust>(vessel, "Thrust", "Acceleration");
  serve_force<available_thrust>(vessel, "AvailableThrust", "AvailableAcceleration");
  serve_force<full_thrust>(vessel, "MaxThrust", "MaxAcceleration");
  serve_force<vacuum_thrust>(vessel, "MaxVacuumThrust", "MaxVacuumAcceleration");
  serve_force_at<available_thrust_at>(vessel, "AvailableThrustAt", "AvailableAccelerationAt");
  serve_force_at<full_thrust_at>(vessel, "MaxThrustAt", "MaxAccelerationAt");
  vessel.get<Float>("SpecificImpulse",
                    [](ThisVessel it) { return combined_isp(it, &EngineFigures::isp); });
  vessel.get<Float>("VacuumSpecificImpulse", [](ThisVessel it) { return isp_at(it, 0); });
  vessel.get<Float>("KerbinSeaLevelSpecificImpulse", [](ThisVessel it) { return isp_at(it, 1); });
  vessel.method<Float>("SpecificImpulseAt", {"pressure"}, &isp_at);
  serve_torques(vessel);
}

}  // namespace periapse::krpc
