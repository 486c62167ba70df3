#include "world/switches.hpp"

#include "vessel/joints.hpp"

namespace periapse {

std::string deploy(Part& part, bool deployed, bool is_shielded) {
  const PartType& type = *part.type;
  if (type.fairing) {
    if (deployed) activate(part);
    return deployed ? "" : "a fairing's shell cannot be put back";
  }
  if (!type.is_deployable()) return "the part has nothing to deploy";
  if (deployed && is_shielded) return "the part cannot deploy while it is shielded";
  if (!type.parachute) {
    const double goal = deployed ? 1 : 0;
    part.deploying_to = part.deployment == goal ? std::nullopt : std::optional(goal);
    return {};
  }
  if (part.spent) return "the parachute is spent";
  part.spent = !deployed && part.deployment > 0;
  part.deployment = deployed ? part.deployment : 0;
  part.deploying_to = deployed ? std::optional(1.0) : std::nullopt;
  return {};
}

void set_ignited(Part& part, bool ignited) {
  if (ignited || part.type->engines[0].kind != EngineKind::solid) part.ignited = ignited;
  if (!part.ignited) part.spool = 0;
}

Switch target_of(const Action& action, const PartType& type) {
  if (action.target != Switch::main) return action.target;
  if (type.decoupler || type.clamp) return Switch::release;
  return type.engines.empty() ? Switch::deployment : Switch::ignition;
}

void perform(const Action& action, Part& part, bool is_shielded) {
  const PartType& type = *part.type;
  const auto next = [&](bool present) { return action.setting.value_or(!present); };
  switch (target_of(action, type)) {
    case Switch::deployment:
      deploy(part, next(part.is_deployed()), is_shielded);
      return;
    case Switch::ignition:
      if (!type.engines.empty()) set_ignited(part, next(part.ignited));
      return;
    case Switch::engine_mode:
      if (type.engines_are_modes && !type.engines.empty())
        part.engine_mode = (part.engine_mode + 1) % type.engines.size();
      return;
    case Switch::steering:
      part.steering.is_on = next(part.steering.is_on);
      return;
    case Switch::thrusters:
      part.thrusters.is_on = next(part.thrusters.is_on);
      return;
    case Switch::crossfeed:
      part.crossfeed = next(part.crossfeed);
      return;
    default:
      return;
  }
}

}  // namespace periapse
