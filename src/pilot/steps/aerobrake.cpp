#include "pilot/step.hpp"

namespace periapse {
namespace {

Progress aerobrake(Cockpit& /*cockpit*/, const MissionStep& /*step*/, NoMemory& /*memory*/) {
  return Progress::failed("unwritten");
}

}  // namespace

StepType aerobrake_step() { return make_step({"aerobrake", {}, {"altitude"}}, aerobrake); }

}  // namespace periapse
