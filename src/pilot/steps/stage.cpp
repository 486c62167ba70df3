// Fires the next stage.
#include "pilot/step.hpp"

namespace periapse {
namespace {

Progress fire_next_stage(Cockpit& cockpit, const MissionStep& /*step*/, NoMemory& /*memory*/) {
  if (cockpit.craft().stages_left <= 0) return Progress::failed("no stage is left to fire");
  cockpit.commands.emplace_back(FireStage{cockpit.vessel.id});
  return Progress::done({});
}

}  // namespace

StepType stage_step() {
  return make_step({.name = "stage", .needs_coasting = false}, fire_next_stage);
}

}  // namespace periapse
