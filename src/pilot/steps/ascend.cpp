// From the ground to a circular orbit, on wings or as a rocket.
#include <utility>

#include "pilot/aeroplane/aeroplane.hpp"
#include "pilot/planning_job.hpp"
#include "pilot/rocket/ascent_search.hpp"
#include "pilot/rocket/sequel.hpp"

namespace periapse {
namespace {

struct AscendMemory {
  bool has_begun = false;
  std::optional<WingedAscent> winged;
  PlanningJob<AscentChoice> search;
  AscentMemory rocket;
};

void persist(auto& field, AscendMemory& it) {
  persist(field, it.rocket);
  field.added("has_begun", it.has_begun);
  field.added("winged", it.winged);
  field.added("search", it.search);
}

void begin_ascent(Cockpit& cockpit, const MissionStep& step, AscendMemory& memory) {
  if (ascends_on_wings(cockpit)) {
    memory.winged.emplace();
  } else if (wants_ascent_search(cockpit, step)) {
    memory.search.start(cockpit, search_ascent(Rehearsal(cockpit), step, Sequel(cockpit).delta_v));
  }
}

Progress ascend(Cockpit& cockpit, const MissionStep& step, AscendMemory& memory) {
  if (!std::exchange(memory.has_begun, true) && memory.rocket.phase == lifting)
    begin_ascent(cockpit, step, memory);
  if (memory.winged) return ascend_on_wings(cockpit, step, *memory.winged);
  if (memory.search.is_running()) {
    const std::optional<AscentChoice> choice = memory.search.poll();
    if (!choice) return Progress::after(PlanningJob<AscentChoice>::interval);
    if (!choice->remark.empty()) cockpit.remark(choice->remark);
    memory.rocket.plan = choice->plan;
    cockpit.memory.since = std::max(choice->start, cockpit.now);
    if (choice->start > cockpit.now) return Progress::after(choice->start - cockpit.now);
  }
  return fly_ascent(cockpit, step, memory.rocket);
}

}  // namespace

StepType ascend_step() {
  StepType type{.name = "ascend",
                .optional = {"altitude", "inclination", "target", "optimise"},
                .needs_coasting = false};
  for (const ProfileKey& key : profile_keys()) type.optional.push_back(key.name);
  return make_step(std::move(type), ascend);
}

}  // namespace periapse
