// A block of thrusters, for turning and for translation.
#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList rcs_figures(Rcs& it) {
  return {
      {"thrust", &it.thrust, Rule::not_negative}, {"isp", &it.isp},
      {"propellants", &it.propellants},           {"directions", &it.directions, Rule::direction},
      added({"positions", &it.positions}),        added({"fitted_to", &it.fitted_to})};
}

std::optional<Rcs> read_rcs(Config module, Config /*part*/) {
  Rcs rcs{ksp::kilo(module.number("thrusterPower", 1)),
          ksp::read_curve(module, "atmosphereCurve"),
          read_propellants(module),
          {}};
  if (rcs.propellants.empty())
    rcs.propellants.push_back({std::string(module.text("resourceName", "MonoPropellant"))});
  return rcs;
}

template <auto Member>
ModuleField input_field(std::string_view name) {
  return ranged(-1, 1, state_field<Member>({name}));
}

}  // namespace

template <>
Behaviour declare<Rcs>() {
  Behaviour kind = make_kind<Rcs>(rcs_figures, read_rcs);
  kind.game_modules = {"ModuleRCSFX", "ModuleRCS"};
  kind.fields = authority_fields(Stale::thrusters, {"rcsEnabled", "thrustPercentage", "enablePitch",
                                                    "enableYaw", "enableRoll"});
  kind.fields.insert(
      kind.fields.end(),
      {state_field<&Rcs::State::pushes_sideways>({"pushes_sideways", Stale::thrusters, "enableX"}),
       state_field<&Rcs::State::pushes_vertically>(
           {"pushes_vertically", Stale::thrusters, "enableY"}),
       state_field<&Rcs::State::pushes_forward>({"pushes_forward", Stale::thrusters, "enableZ"}),
       state_field<&Rcs::State::follows_throttle>(
           {"follows_throttle", Stale::thrusters, "useThrottle"}),
       state_field<&Rcs::State::is_always_full>({"is_always_full", Stale::thrusters, "fullThrust"}),
       state_field<&Rcs::State::is_held>({"is_held", Stale::thrusters}),
       input_field<&Rcs::State::pitch>("pitch"), input_field<&Rcs::State::yaw>("yaw"),
       input_field<&Rcs::State::roll>("roll"), input_field<&Rcs::State::right>("right"),
       input_field<&Rcs::State::down>("down"), input_field<&Rcs::State::forward>("forward")});
  kind.actions = switch_actions("is_on", "ToggleAction");
  kind.staged_action = "turn_on";
  kind.doubt = [](const PartType& type, ModuleIndex place) {
    const auto& rcs = type.at<Rcs>(place);
    if (rcs.isp.keys.empty() || !(rcs.isp(0) > 0)) return "it needs an isp above 0";
    if (rcs.propellants.empty()) return "it needs propellants";
    return rcs.directions.empty() ? "it needs the directions of its nozzles" : nullptr;
  };
  return kind;
}

}  // namespace periapse
