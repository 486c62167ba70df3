// Thruster, and an engine's gimbal.
#include <algorithm>

#include "periapse/portable_math.hpp"
#include "services/engines.hpp"

namespace periapse::krpc {
namespace {

using OnEngine = const RemoteEngine&;
using ThisThruster = const RemoteThruster&;

void require_gimbal(const PartView& it) {
  if (!it.type.has<Gimbal>()) refuse_operation("the engine is not gimballed");
}

/// An engine's line of thrust, in the vessel's axes.
struct ThrustLine {
  Rotation to_axes;  // from the part's frame
  Vec3 arm;          // m from the centre of mass
  Vec3 along;

  explicit ThrustLine(const PartView& it)
      : to_axes(it.vessel.to_axes() * it.part.pose.rotation),
        arm(it.vessel.to_axes() *
            (it.part.pose * it.part.engine().position - it.vessel.mass_properties().centre)),
        along(to_axes * it.part.engine().direction) {}

  /// The axis about which the gimbal swings to turn the vessel about `axis`. Its length is the
  /// lever.
  [[nodiscard]] Vec3 hinge_for(Vec3 axis) const { return cross(along, cross(axis, arm)); }
};

constexpr std::array<Vec3, 3> control_axes = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

/// At the thrust that it is giving.
AxisRange gimbal_torque(OnEngine it) {
  const ThrustLine line(it);
  const double range = it.type.figures<Gimbal>().range * it.part.state<Gimbal>().share();
  const double force = sum(it, &EngineFigures::thrust) * portable::sin_cos(range).sin;
  const auto about = [&](std::size_t i) {
    return force * length(line.hinge_for(control_axes.at(i)));
  };
  return both_ways({about(0), about(1), about(2)});
}

/// Unit, in the part's frame: about what a full input on each axis swings it. An engine on an axis
/// has no hinge for it.
Mat3 hinges_of(const PartView& it) {
  constexpr double least_lever = 0.01;  // m
  const ThrustLine line(it);
  const auto hinge = [&](std::size_t i) {
    const Vec3 own = line.to_axes.inverse() * line.hinge_for(control_axes.at(i));
    return length(own) > least_lever ? normalized(own) : Vec3{};
  };
  return {hinge(0), hinge(1), hinge(2)};
}

/// In its range, about the part's axes.
Vec3 swing_of(const Part& part) {
  const Gimbal::State gimbal = part.state<Gimbal>();
  return gimbal.is_on ? Vec3{gimbal.pitch, gimbal.yaw, 0} : Vec3{};
}

/// In its range, as inputs of pitch, yaw and roll.
Vec3 actuation_of(const PartView& it) {
  require_gimbal(it);
  const auto [pitch, yaw, roll] = hinges_of(it);
  const Vec3 swing = swing_of(it.part);
  return {dot(pitch, swing), dot(yaw, swing), dot(roll, swing)};
}

void actuate(OnEngine it, Vec3 demand) {
  require_gimbal(it);
  ActuatorOverride* own = find_override(it.game, it.part.id, Gimbal::kind_name);
  if (own == nullptr) return;
  own->demand = as_input(demand);
  const auto [pitch, yaw, roll] = hinges_of(it);
  const Vec3 swing = as_input(pitch * own->demand.x + yaw * own->demand.y + roll * own->demand.z) *
                     it.part.state<Gimbal>().limit;
  write_field(it, "gimbal", "pitch", swing.x);
  write_field(it, "gimbal", "yaw", swing.y);
}

void serve_gimbal(Members& engine) {
  static constexpr Setting limit{"gimbal", "limit", 1, require_gimbal};
  engine.get("Gimballed", [](OnEngine it) { return it.type.has<Gimbal>(); });
  engine.get<Float>("GimbalRange", [](OnEngine it) {
    return it.part.state<Gimbal>().is_on ? to_degrees(it.type.figures<Gimbal>().range) : 0;
  });
  serve_flag<RemoteEngine>(engine, "GimbalLocked", {"gimbal", "is_on", -1, require_gimbal});
  engine.get<Float>("GimbalLimit",
                    [](OnEngine it) { return it.part.state<Gimbal>().is_on ? limit.read(it) : 0; });
  engine.set("GimbalLimit", [](OnEngine it, Float share) { limit.write(it, share); });
  engine.get("AvailableTorque", &gimbal_torque);
  engine.get("GimbalOverride", [](OnEngine it) {
    require_gimbal(it);
    return it.part.state<Gimbal>().is_held;
  });
  engine.set("GimbalOverride", [](OnEngine it, bool is_on) {
    require_gimbal(it);
    if (is_on)
      return begin_override(it.game, it.vessel.client, it.part, Gimbal::kind_name,
                            {{{}, {}, "gimbal", "is_held", 1}});
    end_override(it.game, it.part.id, Gimbal::kind_name);
    write_field(it, "gimbal", "is_held", 0);  // as a loaded game may have it
  });
  engine.get("GimbalActuation", [](OnEngine it) {
    const ActuatorOverride* own = find_override(it.game, it.part.id, Gimbal::kind_name);
    return own != nullptr ? own->demand : actuation_of(it);
  });
  engine.set("GimbalActuation", &actuate);
}

bool is_of_engine(ThisThruster it) { return it.detail < it.type.places<Engine>().size(); }

ReferenceFrame frame_at_rest(ThisThruster it) {
  return it.frame(FrameKey::Kind::thruster, it.detail);
}

Vec3 nozzle_position(ThisThruster it, const RemoteFrame& frame) {
  return frame.position_of(frame_at_rest(it).origin);
}

Vec3 swung_direction(ThisThruster it, const RemoteFrame& frame) {
  const Vec3 swing =
      is_of_engine(it) ? swing_of(it.part) * it.type.figures<Gimbal>().range : Vec3{};
  const Vec3 turn = it.vessel.attitude * it.part.pose.rotation * swing;
  return frame.direction_of(Rotation::about(turn) * frame_at_rest(it).axes * Vec3{0, 0, 1});
}

double nozzle_thrust(ThisThruster it) {
  const ActuatorReadings& all = it.vessel.actuators();
  if (!is_of_engine(it)) {
    const auto own = std::ranges::find_if(all.nozzles, [&](const NozzleReading& nozzle) {
      return nozzle.part == it.index &&
             nozzle.number + it.type.places<Engine>().size() == it.detail;
    });
    return own == all.nozzles.end() ? 0 : own->thrust;
  }
  const auto first = std::ranges::find(all.engines, it.index, &EngineReading::part);
  if (!it.type.engines_are_modes) return first[it.detail].thrust;
  return it.detail == it.part.engine_mode() ? first->thrust : 0;
}

}  // namespace

void serve_thrusters(Table& table) {
  Members engine(table, engine_class);
  serve_gimbal(engine);
  Members thruster(table, thruster_class);
  thruster.get("Part", [](ThisThruster it) { return PartRef{it.part.id}; });
  thruster.get("Gimballed",
               [](ThisThruster it) { return it.type.has<Gimbal>() && is_of_engine(it); });
  thruster
      .get("ThrustReferenceFrame", [](ThisThruster it) { return FrameRef{frame_at_rest(it).key}; })
      .note("That of the gimbal at rest.");
  thruster.get<Float>("Thrust", &nozzle_thrust);
  for (const char* name : {"ThrustPosition", "InitialThrustPosition"})
    thruster.method(name, {in_frame}, &nozzle_position);
  thruster.method("ThrustDirection", {in_frame}, &swung_direction);
  thruster.method("InitialThrustDirection", {in_frame},
                  [](ThisThruster it, const RemoteFrame& frame) {
                    return frame.direction_of(frame_at_rest(it).axes * Vec3{0, 0, 1});
                  });
  thruster.method("GimbalPosition", {in_frame}, [](ThisThruster it, const RemoteFrame& frame) {
    require_gimbal(it);
    return nozzle_position(it, frame);
  });
  thruster.get("GimbalAngle", [](ThisThruster it) {
    return actuation_of(it) * to_degrees(it.type.figures<Gimbal>().range);
  });
}

}  // namespace periapse::krpc
