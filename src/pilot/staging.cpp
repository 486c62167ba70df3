#include "pilot/staging.hpp"

#include <algorithm>

#include "core/elementary.hpp"

namespace periapse {
namespace {

constexpr double stage_interval = 0.3;  // s
constexpr double look_interval = 20;    // s between looks when nothing seems to have changed

void fire(Cockpit& cockpit) {
  cockpit.commands.emplace_back(FireStage{cockpit.vessel.id});
  cockpit.pilot.staging = {.earliest = cockpit.now + stage_interval, .next_look = cockpit.now};
}

/// Burning through the stages is too slow for every tick, so it is done when one may have ended.
bool is_worth_a_look(const Cockpit& cockpit) {
  const StagingMemory& memory = cockpit.pilot.staging;
  return cockpit.now >= memory.earliest &&
         (cockpit.now >= memory.next_look || cockpit.gauges.mass <= memory.end_mass ||
          cockpit.gauges.available_flow < 0.98 * memory.flow);
}

}  // namespace

bool keep_staged(Cockpit& cockpit) {
  StagingMemory& memory = cockpit.pilot.staging;
  if (is_worth_a_look(cockpit)) {
    const Craft& craft = cockpit.craft();
    const std::vector<StageReport> stages = analyse_stages(craft);
    const bool is_under_way = !stages.empty() && stages[0].stage == craft.stages_left;
    const StageReport present = is_under_way ? stages[0] : StageReport{};
    const bool has_more = std::ranges::any_of(stages, [&](const StageReport& stage) {
      return stage.stage < craft.stages_left &&
             stage.vacuum.delta_v + stage.sea_level.delta_v + stage.jets.delta_v > 0;
    });
    const bool burns =
        present.vacuum.burn_time + present.sea_level.burn_time + present.jets.burn_time > 0;
    memory = {cockpit.now, cockpit.now + look_interval, cockpit.gauges.available_flow,
              present.vacuum.burn_time > 0 ? present.end_mass * (1 + 1e-9) : 0, !has_more};
    if (has_more && (!burns || cockpit.acceleration() == 0)) fire(cockpit);
  }
  return !memory.is_exhausted || cockpit.acceleration() > 0;
}

bool has_propeller(const Craft& craft) {
  return std::ranges::any_of(craft.parts, [&](const Part& blade) {
    if (!blade.type->has<Wing>()) return false;
    for (const Part* part = &blade; part->parent; part = &craft.parts[*part->parent]) {
      const PartType& holder = *craft.parts[*part->parent].type;
      if (holder.has<Servo>() && holder.figures<Servo>().kind == ServoKind::rotor) return true;
    }
    return false;
  });
}

double staged_burn_time(const Craft& craft, double delta_v) {
  double time = 0;
  for (const StageReport& stage : analyse_stages(craft)) {
    const StagePerformance& whole = stage.vacuum;
    if (whole.delta_v <= 0) continue;
    const double used = std::min(1.0, delta_v / whole.delta_v);
    const double end_ratio = stage.end_mass / stage.start_mass;
    time += whole.burn_time * (1 - elementary::pow(end_ratio, used)) / (1 - end_ratio);
    delta_v -= whole.delta_v;
    if (delta_v <= 0) break;
  }
  return time;
}

bool shed_stage_below(Cockpit& cockpit, PartIndex keeper) {
  const std::vector<int> drops = drop_stages(cockpit.craft());
  if (std::ranges::max(drops) <= drops[keeper]) return false;
  if (cockpit.now >= cockpit.pilot.staging.earliest) fire(cockpit);
  return true;
}

}  // namespace periapse
