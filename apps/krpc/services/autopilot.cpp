// AutoPilot: engaging it, its aim and its errors.
#include "services/autopilot.hpp"

#include <fmt/format.h>

#include "game/steering.hpp"
#include "services/control.hpp"

namespace periapse::krpc {

const Declaration& declaration_of(UpdateMode /*any*/) {
  static constexpr auto modes =
      in_space_center("AutoPilotUpdateMode", "AfterCalls BeforeCalls Manual");
  return modes;
}

namespace {

/// Chooses the aim that a member is about.
using WhichAim = Aim (*)(const Autopilot&);

Aim commanded_aim(const Autopilot& autopilot) { return autopilot.aim; }
Aim current_aim(const Autopilot& autopilot) { return autopilot.tracked_aim(); }

void require_engaged(const Autopilot& autopilot) {
  if (!autopilot.engaged_by) refuse_operation("the autopilot is not engaged");
}

/// The vessel's, in the autopilot's frame.
Rotation present_axes(Game& game, const VesselStatus& vessel) {
  const Autopilot& autopilot = game.state_of(vessel.id).autopilot;
  require_engaged(autopilot);
  return ReferenceFrame(game, autopilot.frame, {}).rotation_of(vessel_axes(vessel));
}

/// In degrees; that of SAS, if it is that which points the vessel.
double error_of(Game& game, const VesselStatus& vessel, const Aim& aim) {
  if (const auto direction =
          game.session.sas(vessel.id).is_on ? game.session.sas_direction(vessel.id) : std::nullopt)
    return to_degrees(
        length(Rotation::between(vessel_axes(vessel) * Vec3{0, 0, 1}, *direction).turn()));
  const Rotation offset = present_axes(game, vessel).inverse() * aim.axes();
  return to_degrees(length(aim.holds_roll() ? offset.turn() : lateral(swing_and_twist(offset))));
}

/// In degrees about the vessel's own axes, so that they stay small near the vertical.
Vec3 errors_by_axis(ThisAutopilot it, const Aim& aim) {
  return swing_and_twist(present_axes(it.game, it).inverse() * aim.axes()) * to_degrees(1);
}

/// In degrees. kRPC 0.5 subtracts one angle from the other.
double error_in(ThisAutopilot it, const Aim& aim, double Bearing::* angle, Axis axis) {
  const Aim present = aim.turned_to(present_axes(it.game, it));
  if (std::isnan(aim.bearing.*angle)) refuse_operation("no target roll has been set");
  if (it.law() == Law::great_circle) return std::abs(errors_by_axis(it, aim).*axis);
  return to_degrees(std::abs(std::remainder(aim.bearing.*angle - present.bearing.*angle, 2 * pi)));
}

template <WhichAim Which, double Bearing::* Angle, Axis About>
void serve_angle(Members& members, std::string_view prefix, std::string_view name) {
  members.get<Float>(fmt::format("{}Target{}", prefix, name),
                     [](ThisAutopilot it) { return to_degrees(Which(it.own).bearing.*Angle); });
  members.get<Float>(fmt::format("{}{}Error", prefix, name),
                     [](ThisAutopilot it) { return error_in(it, Which(it.own), Angle, About); });
}

template <WhichAim Which>
void serve_aim_readings(Members& autopilot, const std::string& prefix) {
  serve_angle<Which, &Bearing::pitch, &Vec3::x>(autopilot, prefix, "Pitch");
  serve_angle<Which, &Bearing::heading, &Vec3::y>(autopilot, prefix, "Heading");
  serve_angle<Which, &Bearing::roll, &Vec3::z>(autopilot, prefix, "Roll");
  autopilot.get(prefix + "TargetDirection",
                [](ThisAutopilot it) { return Which(it.own).axes() * Vec3{0, 0, 1}; });
  autopilot.get(prefix + "TargetRotation", [](ThisAutopilot it) { return Which(it.own).axes(); });
  autopilot.get<Float>(prefix + "Error",
                       [](ThisAutopilot it) { return error_of(it.game, it, Which(it.own)); });
  autopilot.get(prefix + "AttitudeError", [](ThisAutopilot it) {
    const Vec3 error = errors_by_axis(it, Which(it.own));
    return Triple{-error.x, -error.y, -error.z};  // about left-handed axes
  });
}

double finite_radians(double degrees) {
  if (!std::isfinite(degrees)) refuse_argument("an angle must be finite");
  return to_radians(degrees);
}

double roll_radians(double degrees) {
  return std::isnan(degrees) ? Aim::free_roll : finite_radians(degrees);
}

void set_frame(ThisAutopilot it, const RemoteFrame& frame) {
  using Kind = FrameKey::Kind;
  const auto [kind, subject, detail] = frame.key;
  const bool is_of_part = kind >= Kind::part && kind <= Kind::thruster;
  if (is_of_part ? it.game.readings.locate({subject}).vessel == it.id
                 : kind == Kind::vessel && subject == it.id.value)
    refuse_argument("the autopilot's frame cannot turn with the vessel");
  it.own.frame = frame.key;
}

/// For a member that points the nose.
Aim& aim_to_point(ThisAutopilot it) {
  it.own.is_aim_a_rotation = false;
  return it.own.aim;
}

void serve_aiming(Members& autopilot) {
  autopilot.set("TargetPitch", [](ThisAutopilot it, Float degrees) {
    aim_to_point(it).bearing.pitch = finite_radians(degrees);
  });
  autopilot.set("TargetHeading", [](ThisAutopilot it, Float degrees) {
    aim_to_point(it).bearing.heading = finite_radians(degrees);
  });
  autopilot.set("TargetRoll", [](ThisAutopilot it, Float degrees) {
    it.own.aim.bearing.roll = roll_radians(degrees);
  });
  autopilot.method("TargetPitchAndHeading", {"pitch", "heading"},
                   [](ThisAutopilot it, Float pitch, Float heading) {
                     Bearing& bearing = aim_to_point(it).bearing;
                     bearing = {finite_radians(pitch), finite_radians(heading), bearing.roll};
                   });
  autopilot.set("TargetDirection", [](ThisAutopilot it, Vec3 direction) {
    aim_to_point(it).point_along(direction);
    if (it.game.release_of(it.dialect) == Release::v0_6) it.own.aim.bearing.roll = Aim::free_roll;
  });
  autopilot.set("TargetRotation", [](ThisAutopilot it, Rotation axes) {
    it.own.aim = it.own.aim.turned_to(axes);
    it.own.is_aim_a_rotation = true;
  });
  autopilot.get("UpReference",
                [](ThisAutopilot it) { return it.own.aim.up.value_or(Vec3{1, 0, 0}); });
  autopilot.set("UpReference", [](ThisAutopilot it, Vec3 up) {
    it.own.aim = Aim{it.own.aim.bearing, up}.moved_to(it.own.aim.axes());
  });
  autopilot.method("SetDirectionAndUp", {"direction", "up", {"roll", 0.0}},
                   [](ThisAutopilot it, Vec3 direction, Vec3 up, Float roll) {
                     it.own.aim.bearing.roll = roll_radians(roll);
                     aim_to_point(it).point_along(direction);
                     it.own.aim.up = up;
                   });
  autopilot.get("ReferenceFrame", [](ThisAutopilot it) { return FrameRef{it.own.frame}; });
  autopilot.set("ReferenceFrame", &set_frame);
}

/// kRPC changed the way to engage in the release that changed the law, so that tells which of them
/// a script was tuned to, whichever client it is run with.
void engage(ThisAutopilot it, Law law) {
  it.require_parts();
  set_sas(it, false);
  it.own.engaged_by = it.client;
  it.own.law = law;
  it.own.dialect = it.dialect;
  restart(it.own, it.game.now());
}

void set_engaged(ThisAutopilot it, bool is_engaged) {
  if (it.dialect == Dialect::protocol_0) it.game.protocol_0_release = Release::v0_6;
  it.own.engaged_by = {};
  if (is_engaged) engage(it, Law::great_circle);
}

void wait(Call& call, ThisAutopilot it, double timeout) {
  error_of(it.game, it, it.own.aim);
  const Time end = timeout < 0 ? Time::never() : it.game.now() + timeout;
  call.is_done = [&game = it.game, id = it.id, law = it.law(), end] {
    const VesselStatus vessel = game.readings.vessel(id);
    const Autopilot& autopilot = game.state_of(vessel.id).autopilot;
    if (error_of(game, vessel, autopilot.aim) <= autopilot.tuning.stopping_angle_in(law) &&
        length(vessel.spin) <= autopilot.tuning.stopping_spin)
      return true;
    if (game.now() >= end) refuse_operation("the autopilot did not reach its target in time");
    return false;
  };
}

void serve_engaging(Members& autopilot) {
  autopilot.method("Engage", {}, [](ThisAutopilot it) { engage(it, Law::by_axis); });
  autopilot.method("Disengage", {}, [](ThisAutopilot it) { it.own.engaged_by = {}; });
  autopilot.get("Engaged", [](ThisAutopilot it) { return static_cast<bool>(it.own.engaged_by); });
  autopilot.set("Engaged", &set_engaged);
  autopilot.method("Reset", {}, [](Call& call, ThisAutopilot it) {
    it.own = Autopilot::of(it.id);
    call.objects.forget(read_unsigned(call.arguments[0]));
  });
  autopilot.method("Wait", {{"timeout", -1.0}}, &wait);
  autopilot.get("UpdateMode", [](ThisAutopilot it) { return it.own.update_mode; });
  autopilot.set("UpdateMode", [](ThisAutopilot it, UpdateMode mode) { it.own.update_mode = mode; });
  autopilot.method("Update", {}, [](ThisAutopilot it) {
    require_engaged(it.own);
    update_autopilot(it.game, it.id);
  });
}

}  // namespace

/// Only calls on the autopilot can tell whether it ran before them, so it is run by the first.
AutopilotView::AutopilotView(Call& call, VesselId vessel)
    : VesselView(call, vessel), own(kept().autopilot) {
  if (!own.engaged_by || own.update_mode != UpdateMode::before_calls) return;
  try {
    update_autopilot(game, id);
  } catch (const Refusal&) {
    return;  // its frame is gone, which this call may be about to mend
  }
}

Law AutopilotView::law() const {
  if (own.engaged_by) return own.law;
  return game.release_of(dialect) == Release::v0_5 ? Law::by_axis : Law::great_circle;
}

void serve_autopilot(Table& table) {
  Members(table, classes::vessel).get("AutoPilot", [](const RemoteVessel& it) {
    return RemoteAutopilot::Ref{it.id};
  });
  Members autopilot(table, autopilot_class);
  serve_engaging(autopilot);
  serve_sas<RemoteAutopilot, true>(autopilot);
  serve_aiming(autopilot);
  serve_aim_readings<commanded_aim>(autopilot, "");
  serve_aim_readings<current_aim>(autopilot, "Current");
  serve_autopilot_tuning(autopilot);
}

}  // namespace periapse::krpc
