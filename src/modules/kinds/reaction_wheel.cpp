// Gives torque for charge. As in the game, it never saturates.
#include "core/vectors.hpp"
#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList reaction_wheel_figures(ReactionWheel& it) {
  return {{"torque", &it.torque}, {"charge_rate", &it.charge_rate}};
}

std::optional<ReactionWheel> read_reaction_wheel(Config module, Config /*part*/) {
  return ReactionWheel{
      {ksp::kilo(module.number("PitchTorque", 0)), ksp::kilo(module.number("YawTorque", 0)),
       ksp::kilo(module.number("RollTorque", 0))},
      read_charge_rate(module, "RESOURCE")};
}

/// Its torques, as a diagonal tensor, are turned into the vessel's axes.
void add_wheel_power(const Part& part, ModuleIndex place, PowerBudget& budget,
                     bool /*is_shielded*/) {
  const auto& wheel = part.type->at<ReactionWheel>(place);
  const Authority& authority = part.state<ReactionWheel>(place);
  const Mat3 own = (budget.axes * part.pose.rotation).matrix();
  const Mat3 torque = own * Mat3::diagonal(wheel.torque) * own.transposed();
  budget.wheel_torque +=
      times({torque.x.x, torque.y.y, torque.z.z}, authority.axes()) * authority.share();
  budget.wheel_load += wheel.charge_rate * authority.share();
}

}  // namespace

template <>
Behaviour declare<ReactionWheel>() {
  Behaviour kind = make_kind<ReactionWheel>(reaction_wheel_figures, read_reaction_wheel);
  kind.game_modules = {"ModuleReactionWheel"};
  kind.fields = authority_fields(Stale::power, {"", "authorityLimiter"});
  kind.actions = switch_actions("is_on", "Toggle", "Activate", "Deactivate");
  kind.read_saved = [](Config module, Part& part, ModuleIndex place) {
    part.state<ReactionWheel>(place).is_on = module.text("WheelState") != "Disabled";
  };
  kind.write_saved = [](Config /*module*/, const Part& part, ModuleIndex place) -> ksp::SavedKeys {
    return {{"WheelState", part.state<ReactionWheel>(place).is_on ? "Active" : "Disabled"}};
  };
  kind.add_power = add_wheel_power;
  return kind;
}

}  // namespace periapse
