// Leg and Wheel.
#include <algorithm>

#include "services/folding.hpp"

namespace periapse::krpc {
namespace {

constexpr auto leg_class = in_space_center("Leg", "A landing leg.");
constexpr auto wheel_class =
    in_space_center("Wheel", "A wheel or landing gear. Only a crash breaks it.");
constexpr auto leg_states = in_space_center("LegState", deploying);
constexpr auto wheel_states = in_space_center("WheelState", deploying);

constexpr auto motor_states =
    in_space_center("MotorState", "Idle Running Disabled Inoperable NotEnoughResources");
enum class MotorState : std::uint8_t { idle, running, disabled, inoperable, not_enough_resources };
const Declaration& declaration_of(MotorState /*any*/) { return motor_states; }

using RemoteWheel = Remote<wheel_class, PartView>;
using ThisWheel = const RemoteWheel&;

bool is_grounded(const PartView& it) {
  return std::ranges::count(contact_points(it.game.world(), it.vessel.id), it.part.id,
                            &ContactPoint::part) > 0;
}

template <double Wheel::* Figure>
bool has_figure(ThisWheel it) {
  return it.type.figures<Wheel>().*Figure > 0;
}

void require_brakes(const PartView& it) {
  if (it.type.figures<Wheel>().brake_torque == 0) refuse_operation("the wheel has no brakes");
}
void require_motor(const PartView& it) {
  if (it.type.figures<Wheel>().motor_torque == 0) refuse_operation("the wheel is not powered");
}
void require_steering(const PartView& it) {
  if (it.type.figures<Wheel>().steering_range == 0) refuse_operation("the wheel is not steerable");
}
void require_suspension(const PartView& it) {
  if (it.type.figures<Wheel>().travel == 0) refuse_operation("the wheel has no suspension");
}

MotorState motor_state(ThisWheel it) {
  require_motor(it);
  const Wheel::State state = it.part.state<Wheel>();
  if (state.is_damaged) return MotorState::inoperable;
  if (!state.is_driven) return MotorState::disabled;
  if (it.vessel.controls().wheel_throttle == 0) return MotorState::idle;
  return it.vessel.instruments().charge > 0 ? MotorState::running
                                            : MotorState::not_enough_resources;
}

void serve_motor(Members& wheel) {
  wheel.get("Powered", &has_figure<&Wheel::motor_torque>);
  serve_flag<RemoteWheel>(wheel, "MotorEnabled", {"wheel", "is_driven", 1, require_motor});
  serve_flag<RemoteWheel>(wheel, "MotorInverted", {"wheel", "is_motor_inverted", 1, require_motor});
  serve_flag<RemoteWheel>(wheel, "TractionControlEnabled",
                          {"wheel", "tunes_motor", 1, require_motor});
  serve_number<RemoteWheel>(wheel, "DriveLimiter", {"wheel", "motor_slider", 100, require_motor});
  wheel.remembered<Float>("TractionControl", 1.0);
  wheel.get("MotorState", &motor_state);
  wheel.get<Float>("MotorOutput", [](ThisWheel it) {
    const double share =
        it.part.state<Wheel>().motor * std::abs(it.vessel.controls().wheel_throttle);
    return motor_state(it) == MotorState::running ? it.type.figures<Wheel>().motor_torque * share
                                                  : 0;
  });
}

void serve_wheel_steering(Members& wheel) {
  static constexpr auto lock = [](ThisWheel it) {
    return Setting{"wheel", "steering", to_degrees(it.type.figures<Wheel>().steering_range),
                   require_steering};
  };
  wheel.get("Steerable", &has_figure<&Wheel::steering_range>);
  serve_flag<RemoteWheel>(wheel, "SteeringEnabled", {"wheel", "steers", 1, require_steering});
  serve_flag<RemoteWheel>(wheel, "SteeringInverted",
                          {"wheel", "is_steering_inverted", 1, require_steering});
  wheel.get<Float>("SteeringAngleLimit", [](ThisWheel it) { return lock(it).read(it); });
  wheel.set("SteeringAngleLimit", [](ThisWheel it, Float degrees) { lock(it).write(it, degrees); });
  wheel.remembered<Float>("SteeringResponseTime", 1.0);
  wheel
      .get("SteeringAngleAuto",
           [](Call& call, ThisWheel it) {
             require_steering(it);
             const std::string* chosen =
                 call.objects.recall(read_unsigned(call.arguments[0]), "SteeringAngleAuto");
             return chosen == nullptr || read_unsigned(*chosen) != 0;
           })
      .note("Remembered. The lock always narrows with speed.");
  wheel.set("SteeringAngleAuto", [](Call& call, ThisWheel it, bool /*is_on*/) {
    require_steering(it);
    call.objects.remember(read_unsigned(call.arguments[0]), "SteeringAngleAuto", call.arguments[1]);
  });
}

}  // namespace

void serve_wheels(Table& table) {
  serve_folding<leg_class, leg_states, has_leg>(table, "Legs")
      .get("IsGrounded", [](const Remote<leg_class, PartView>& it) { return is_grounded(it); });
  Members wheel = serve_folding<wheel_class, wheel_states, has_wheel>(table, "Wheels");
  wheel.get("Grounded", [](ThisWheel it) { return is_grounded(it); });
  wheel.get<Float>("Radius", [](ThisWheel it) { return it.type.figures<Wheel>().radius; });
  wheel.get("Broken", [](ThisWheel it) { return it.part.state<Wheel>().is_damaged; });
  wheel.get("Repairable", [](ThisWheel it) {
    return std::ranges::count(it.type.game_modules, "ModuleWheelDamage") > 0;
  });
  wheel.get("HasBrakes", &has_figure<&Wheel::brake_torque>);
  serve_number<RemoteWheel>(wheel, "Brakes", {"wheel", "brake", 100, require_brakes});
  serve_flag<RemoteWheel>(wheel, "AutoFrictionControl", {"wheel", "tunes_friction"});
  serve_number<RemoteWheel>(wheel, "ManualFrictionControl", {"wheel", "friction_slider"});
  wheel.get("HasSuspension", &has_figure<&Wheel::travel>);
  serve_reading<RemoteWheel>(wheel, "SuspensionSpringStrength",
                             {"wheel", "spring_slider", 1, require_suspension});
  serve_reading<RemoteWheel>(wheel, "SuspensionDamperStrength",
                             {"wheel", "damper_slider", 1, require_suspension});
  serve_motor(wheel);
  serve_wheel_steering(wheel);
}

}  // namespace periapse::krpc
