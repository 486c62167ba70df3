// Lets time pass.
#include "pilot/step.hpp"

namespace periapse {
namespace {

struct WaitMemory {
  int ticks = 0;
};

void persist(auto& field, WaitMemory& it) { field("attempts", it.ticks); }

Progress let_time_pass(Cockpit& /*cockpit*/, const MissionStep& step, WaitMemory& memory) {
  return memory.ticks++ == 0 ? Progress::after(step.duration) : Progress::done({});
}

}  // namespace

StepType wait_step() {
  return make_step({.name = "wait", .required = {"duration"}, .needs_coasting = false},
                   let_time_pass);
}

}  // namespace periapse
