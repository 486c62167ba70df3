// Swings the thrust of its part's engines.
#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList gimbal_figures(Gimbal& it) { return {{"range", degrees(it.range)}}; }

std::optional<Gimbal> read_gimbal(Config module, Config /*part*/) {
  return Gimbal{to_radians(module.number("gimbalRange", 0))};
}

}  // namespace

template <>
Behaviour declare<Gimbal>() {
  Behaviour kind = make_kind<Gimbal>(gimbal_figures, read_gimbal);
  kind.game_modules = {"ModuleGimbal"};
  kind.fields = authority_fields(Stale::actuators,
                                 {"", "gimbalLimiter", "enablePitch", "enableYaw", "enableRoll"});
  kind.fields.push_back(ranged(
      -1, 1, state_field<&Gimbal::State::pitch>({.name = "pitch", .access = Access::reading})));
  kind.fields.push_back(
      ranged(-1, 1, state_field<&Gimbal::State::yaw>({.name = "yaw", .access = Access::reading})));
  kind.actions = switch_actions("is_on", "ToggleAction", "FreeAction", "LockAction");
  kind.read_saved = [](Config module, Part& part, ModuleIndex place) {
    part.state<Gimbal>(place).is_on = !module.flag("gimbalLock", false);
  };
  kind.write_saved = [](Config /*module*/, const Part& part, ModuleIndex place) -> ksp::SavedKeys {
    return {{"gimbalLock", !part.state<Gimbal>(place).is_on},
            {"gimbalActive", part.engine_state().ignited}};
  };
  return kind;
}

Authority Part::steering() const {
  if (type->has<Gimbal>()) return state<Gimbal>();
  if (type->has<ReactionWheel>()) return state<ReactionWheel>();
  return state<Wing>();
}

}  // namespace periapse
