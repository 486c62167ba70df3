#include "pilot/step.hpp"

namespace periapse {
namespace {

Progress drive(Cockpit& /*cockpit*/, const MissionStep& /*step*/, NoMemory& /*memory*/) {
  return Progress::failed("unwritten");
}

}  // namespace

StepType drive_step() { return make_step({"drive", {"at"}, {"speed"}}, drive); }

}  // namespace periapse
