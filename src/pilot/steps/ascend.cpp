// From the ground to a circular orbit, on wings or as a rocket.
#include "pilot/aeroplane/aeroplane.hpp"
#include "pilot/rocket/ascent.hpp"
#include "pilot/step.hpp"

namespace periapse {
namespace {

struct AscendMemory {
  bool has_begun = false;
  std::optional<WingedAscent> winged;
  AscentMemory rocket;
};

void persist(auto& field, AscendMemory& it) {
  persist(field, it.rocket);
  field.added("has_begun", it.has_begun);
  field.added("winged", it.winged);
}

Progress ascend(Cockpit& cockpit, const MissionStep& step, AscendMemory& memory) {
  if (!std::exchange(memory.has_begun, true) && memory.rocket.phase == lifting &&
      ascends_on_wings(cockpit))
    memory.winged.emplace();
  if (memory.winged) return ascend_on_wings(cockpit, step, *memory.winged);
  return fly_ascent(cockpit, step, memory.rocket);
}

}  // namespace

StepType ascend_step() {
  return make_step({.name = "ascend",
                    .optional = {"altitude", "inclination", "target", "optimise"},
                    .needs_coasting = false},
                   ascend);
}

}  // namespace periapse
