// Triggers an action group.
#include "pilot/step.hpp"

namespace periapse {
namespace {

Progress trigger_group(Cockpit& cockpit, const MissionStep& step, NoMemory& /*memory*/) {
  cockpit.commands.emplace_back(TriggerGroup{cockpit.vessel.id, step.group});
  return Progress::done({});
}

}  // namespace

StepType trigger_step() {
  return make_step({.name = "trigger", .required = {"group"}, .needs_coasting = false},
                   trigger_group);
}

}  // namespace periapse
