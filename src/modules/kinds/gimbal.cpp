// Swings the thrust of its part's engines.
#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList gimbal_figures(Gimbal& it) { return {{"range", degrees(it.range)}}; }

std::optional<Gimbal> read_gimbal(Config module, Config /*part*/) {
  return Gimbal{to_radians(module.number("gimbalRange", 0))};
}

const char* refusal_to_swing(const Part& part, ModuleIndex place, double /*value*/,
                             bool /*is_shielded*/) {
  return part.state<Gimbal>(place).is_held ? nullptr
                                           : "the controls swing a gimbal that is not held";
}

void hold_gimbal(Part& part, ModuleIndex place, double value) {
  Gimbal::State& state = part.state<Gimbal>(place);
  state.is_held = value > 0;
  state.pitch = state.yaw = 0;
}

}  // namespace

template <>
Behaviour declare<Gimbal>() {
  Behaviour kind = make_kind<Gimbal>(gimbal_figures, read_gimbal);
  kind.game_modules = {"ModuleGimbal"};
  kind.fields = authority_fields(Stale::actuators,
                                 {"", "gimbalLimiter", "enablePitch", "enableYaw", "enableRoll"});
  kind.fields.insert(
      kind.fields.end(),
      {ranged(-1, 1,
              state_field<&Gimbal::State::pitch>({.name = "pitch", .refusal = refusal_to_swing})),
       ranged(-1, 1,
              state_field<&Gimbal::State::yaw>({.name = "yaw", .refusal = refusal_to_swing})),
       state_field<&Gimbal::State::is_held>(
           {.name = "is_held", .stale = Stale::actuators, .set = hold_gimbal})});
  kind.actions = switch_actions("is_on", "ToggleAction", "FreeAction", "LockAction");
  kind.actions.insert(kind.actions.end(), {{"toggle_pitch", "pitches", {}, {"TogglePitchAction"}},
                                           {"toggle_yaw", "yaws", {}, {"ToggleYawAction"}},
                                           {"toggle_roll", "rolls", {}, {"ToggleRollAction"}}});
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
