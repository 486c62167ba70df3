// AutoPilot.
#include <fmt/format.h>

#include "game/steering.hpp"
#include "services/control.hpp"

namespace periapse::krpc {
namespace {

constexpr auto autopilot_class =
    in_space_center("AutoPilot",
                    "Holds an attitude by the engine's own control, which tunes itself: the game's "
                    "tuning is only remembered.");

struct AutopilotView : VesselView {
  AutopilotView(Call& call, VesselId vessel) : VesselView(call, vessel), own(kept().autopilot) {}

  Autopilot& own;
};

using RemoteAutopilot = Remote<autopilot_class, AutopilotView>;
using ThisAutopilot = const RemoteAutopilot&;

double angle_between(Vec3 a, Vec3 b) { return std::atan2(length(cross(a, b)), dot(a, b)); }

/// The vessel's, in the autopilot's frame.
Rotation present_axes(Game& game, const VesselStatus& vessel) {
  const Autopilot& autopilot = game.state_of(vessel.id).autopilot;
  if (!autopilot.engaged_by) refuse_operation("the autopilot is not engaged");
  return ReferenceFrame(game, autopilot.frame, {}).rotation_of(vessel_axes(vessel));
}

/// In radians; that of SAS, if it is that which points the vessel.
double error_of(Game& game, const VesselStatus& vessel) {
  constexpr Vec3 nose{0, 0, 1};
  const VesselState& own = game.state_of(vessel.id);
  if (const auto direction =
          game.session.sas(vessel.id).is_on ? game.session.sas_direction(vessel.id) : std::nullopt)
    return angle_between(vessel_axes(vessel) * nose, *direction);
  const Rotation off = present_axes(game, vessel).inverse() * aim_of(own.autopilot);
  return std::isnan(own.autopilot.aim.roll) ? angle_between(nose, off * nose) : length(off.turn());
}

/// In radians. From 0.7, those of pitch and heading are about the vessel's own axes, so that they
/// stay small near the vertical.
double error_in(ThisAutopilot it, double Bearing::* angle) {
  const Rotation axes = present_axes(it.game, it);
  if (it.dialect == Dialect::protocol_1 && angle != &Bearing::roll) {
    constexpr Vec3 nose{0, 0, 1};
    const Vec3 swing = Rotation::between(nose, axes.inverse() * aim_of(it.own) * nose).turn();
    return std::abs(angle == &Bearing::pitch ? swing.x : swing.y);
  }
  if (std::isnan(it.own.aim.*angle)) refuse_operation("no target roll has been set");
  Autopilot present = it.own;
  aim_at(present, axes);
  return std::abs(std::remainder(it.own.aim.*angle - present.aim.*angle, 2 * pi));
}

template <double Bearing::* Angle>
void serve_angle(Members& members, const std::string& name) {
  for (const std::string prefix : {"", "Current"}) {
    members.get<Float>(fmt::format("{}Target{}", prefix, name),
                       [](ThisAutopilot it) { return to_degrees(it.own.aim.*Angle); });
    members.get<Float>(prefix + name + "Error",
                       [](ThisAutopilot it) { return to_degrees(error_in(it, Angle)); });
  }
  members.set("Target" + name, [](ThisAutopilot it, Float degrees) {
    const bool frees_roll = Angle == &Bearing::roll && std::isnan(degrees);
    if (!std::isfinite(degrees) && !frees_roll) refuse_argument("an angle must be finite");
    it.own.aim.*Angle = to_radians(degrees);
  });
}

void set_engaged(ThisAutopilot it, bool is_engaged) {
  it.require_parts();
  it.own.engaged_by = is_engaged ? it.client : ClientId{};
  if (is_engaged) set_sas(it, false);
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

void set_direction(ThisAutopilot it, Vec3 direction) {
  // A script may aim along a velocity that is zero; the aim then stays as it was.
  if (direction == Vec3{}) return;
  const Bearing bearing = bearing_of(Rotation::between({0, 0, 1}, direction));
  it.own.aim = {bearing.pitch, bearing.heading, it.own.aim.roll};
}

void wait(Call& call, ThisAutopilot it, double timeout) {
  error_of(it.game, it);
  const Time end = timeout < 0 ? Time::never() : it.game.now() + timeout;
  call.is_done = [&game = it.game, id = it.id, end] {
    const VesselStatus vessel = game.readings.vessel(id);
    const Autopilot& autopilot = game.state_of(vessel.id).autopilot;
    if (error_of(game, vessel) <= autopilot.stopping_angle &&
        length(vessel.spin) <= autopilot.stopping_spin)
      return true;
    if (game.now() >= end) refuse_operation("the autopilot did not reach its target in time");
    return false;
  };
}

void serve_aim(Members& autopilot) {
  serve_angle<&Bearing::pitch>(autopilot, "Pitch");
  serve_angle<&Bearing::heading>(autopilot, "Heading");
  serve_angle<&Bearing::roll>(autopilot, "Roll");
  for (const std::string prefix : {"", "Current"}) {
    autopilot.get(prefix + "TargetDirection",
                  [](ThisAutopilot it) { return aim_of(it.own) * Vec3{0, 0, 1}; });
    autopilot.get(prefix + "TargetRotation", [](ThisAutopilot it) { return aim_of(it.own); });
    autopilot.get<Float>(prefix + "Error",
                         [](ThisAutopilot it) { return to_degrees(error_of(it.game, it)); });
  }
  autopilot.set("TargetDirection", &set_direction);
  autopilot.set("TargetRotation", [](ThisAutopilot it, Rotation axes) { aim_at(it.own, axes); });
  autopilot.method("TargetPitchAndHeading", {"pitch", "heading"},
                   [](ThisAutopilot it, Float pitch, Float heading) {
                     if (!std::isfinite(pitch + heading))
                       refuse_argument("an angle must be finite");
                     it.own.aim = {to_radians(pitch), to_radians(heading), it.own.aim.roll};
                   });
  autopilot.get("UpReference", [](ThisAutopilot it) { return it.own.up.value_or(Vec3{1, 0, 0}); });
  autopilot.set("UpReference", [](ThisAutopilot it, Vec3 up) { it.own.up = up; });
  autopilot.method("SetDirectionAndUp", {"direction", "up", {"roll", 0.0}},
                   [](ThisAutopilot it, Vec3 direction, Vec3 up, Float roll) {
                     if (std::isinf(roll)) refuse_argument("an angle must be finite");
                     set_direction(it, direction);
                     it.own.up = up;
                     it.own.aim.roll = to_radians(roll);
                   });
  autopilot.get("ReferenceFrame", [](ThisAutopilot it) { return FrameRef{it.own.frame}; });
  autopilot.set("ReferenceFrame", &set_frame);
}

void serve_tuning(Members& autopilot) {
  const auto each = [](double value) { return std::vector<double>(3, value); };
  autopilot.remembered<bool>("AutoTune", 1.0);
  autopilot.remembered<bool>("ShowInfoUI", 0.0);
  autopilot.remembered<Triple>("StoppingTime", each(0.5));
  autopilot.remembered<Triple>("DecelerationTime", each(5));
  autopilot.remembered<Triple>("AttenuationAngle", each(1));
  autopilot.remembered<Triple>("TimeToPeak", each(3));
  autopilot.remembered<Triple>("Overshoot", each(0.01));
  autopilot.remembered<Triple>("MaxAngularVelocity", each(1));
  for (const char* name : {"PitchPIDGains", "RollPIDGains", "YawPIDGains"})
    autopilot.remembered<Triple>(name, each(0));
  autopilot.remembered<double>("RollThreshold", 5.0);
  for (const char* name : {"PitchYawAttenuationAngle", "RollAttenuationAngle"})
    autopilot.remembered<double>(name, 1.0);
  for (const char* name :
       {"RollStartAngle", "RollEngageAngle", "SoftStartTime", "TargetSmoothingTime"})
    autopilot.remembered<double>(name, 0.0);
}

}  // namespace

void serve_autopilot(Table& table) {
  Members(table, classes::vessel).get("AutoPilot", [](const RemoteVessel& it) {
    return RemoteAutopilot::Ref{it.id};
  });
  Members autopilot(table, autopilot_class);
  autopilot.method("Engage", {}, [](ThisAutopilot it) { set_engaged(it, true); });
  autopilot.method("Disengage", {}, [](ThisAutopilot it) { set_engaged(it, false); });
  autopilot.get("Engaged", [](ThisAutopilot it) { return static_cast<bool>(it.own.engaged_by); });
  autopilot.set("Engaged", &set_engaged);
  autopilot.method("Reset", {}, [](ThisAutopilot it) { it.own = Autopilot::of(it.id); });
  autopilot.method("Wait", {{"timeout", -1.0}}, &wait);
  autopilot.get<Float>("StoppingAngleThreshold",
                       [](ThisAutopilot it) { return to_degrees(it.own.stopping_angle); });
  autopilot.set("StoppingAngleThreshold", [](ThisAutopilot it, Float degrees) {
    it.own.stopping_angle = to_radians(degrees);
  });
  autopilot.get<Float>("StoppingVelocityThreshold",
                       [](ThisAutopilot it) { return it.own.stopping_spin; });
  autopilot.set("StoppingVelocityThreshold",
                [](ThisAutopilot it, Float spin) { it.own.stopping_spin = spin; });
  serve_sas<RemoteAutopilot>(autopilot);
  serve_aim(autopilot);
  serve_tuning(autopilot);
}

}  // namespace periapse::krpc
