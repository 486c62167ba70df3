#include "pilot/rocket/sequel.hpp"

#include <span>

namespace periapse {
namespace {

/// In m/s, from the speed of a circle at the ground. To leave or be captured takes about what
/// escape does, √2 - 1 of it, and a little more for the way between.
double cost_of_step(const MissionStep& step, const Body& body) {
  constexpr double cruise = 90;  // m/s
  const double speed = std::sqrt(body.mu / body.radius);
  const bool has_air = body.atmosphere.depth > 0;
  switch (step.kind) {
    case StepKind::ascend:
      return (has_air ? 1.45 : 1.1) * speed;
    case StepKind::land:
      return has_air ? 0 : 1.2 * speed;
    case StepKind::transfer:
    case StepKind::circularise:
      return 0.36 * speed + cruise;
    default:
      return 0;
  }
}

}  // namespace

Sequel::Sequel(const Cockpit& cockpit) {
  const System& system = cockpit.world.system();
  const std::span steps = std::span(cockpit.pilot.mission.steps).subspan(cockpit.pilot.step);
  const Body* body = &cockpit.body;
  bool is_down = steps[0].kind == StepKind::land;
  for (const MissionStep& step : steps.subspan(1)) {
    if (!is_down) delta_v += cost_of_step(step, *body);
    if (step.kind == StepKind::transfer && system.contains(step.body)) body = &system[step.body];
    is_down = is_down && step.kind != StepKind::ascend;
    ascends = ascends || step.kind == StepKind::ascend;
    lands_in_air = lands_in_air || (step.kind == StepKind::land && body->atmosphere.depth > 0);
  }
}

}  // namespace periapse
