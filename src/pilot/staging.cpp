#include "pilot/staging.hpp"

#include <algorithm>

#include "core/elementary.hpp"
#include "periapse/aerodynamics.hpp"
#include "vessel/joints.hpp"
#include "vessel/part_queries.hpp"

namespace periapse {
namespace {

constexpr double stage_interval = 0.3;  // s
constexpr double look_interval = 20;    // s between looks when nothing seems to have changed

/// One of the pieces that a stage cuts loose.
struct Piece {
  double mass = 0;
  bool has_command = false;
  bool has_served = false;  // it has an engine that is or will be lit, a dry tank or a clamp

  void add(const Part& part, int stage) {
    const auto is_dry = [](const Tank& tank) { return tank.amount < 1e-3 * tank.capacity; };
    mass += part.mass();
    has_command = has_command || part.type->has<CommandModule>();
    has_served = has_served || is_ignited(part) || part.type->has<Clamp>() ||
                 (part.type->has<Engine>() && part.stage == stage) ||
                 (!part.type->has<CommandModule>() && std::ranges::any_of(part.tanks, is_dry));
  }
};

bool frees_payload(const Cockpit& cockpit) {
  constexpr double least_share = 0.02;  // of the vessel's mass; what is lighter is a fitting
  const Craft& craft = cockpit.craft();
  const int stage = craft.stages_left - 1;
  const std::vector<int> drops = drop_stages(craft);
  std::vector<Piece> pieces;
  for (const auto [part, from] : walk(craft, craft.control)) {
    if (drops[part] != stage) continue;
    if (drops[from] != stage) pieces.emplace_back();
    pieces.back().add(craft.parts[part], stage);
  }
  return std::ranges::any_of(pieces, [&](const Piece& piece) {
    return !piece.has_served &&
           (piece.has_command || piece.mass > least_share * cockpit.gauges.mass);
  });
}

/// Whether the next stage would take away all the parachutes that are armed.
bool drops_canopies(const Craft& craft) {
  const std::vector<int> drops = drop_stages(craft);
  bool drops_one = false;
  for (PartIndex i = 0; i < drops.size(); ++i) {
    if (!craft.parts[i].state<Parachute>().is_armed) continue;
    if (drops[i] != craft.stages_left - 1) return false;
    drops_one = true;
  }
  return drops_one;
}

/// The engines and decouplers of the next stage that a fairing or a bay encloses.
std::vector<PartIndex> enclosed_in_next_stage(const Craft& craft,
                                              const std::vector<bool>& shielded) {
  std::vector<PartIndex> enclosed;
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    if (shielded[i] && part.stage == craft.stages_left - 1 &&
        (part.type->has<Engine>() || is_staged_to_release(part)))
      enclosed.push_back(i);
  }
  return enclosed;
}

/// Sheds the fairings that the next stage would fire within, and opens the bays. Returns false
/// while it must wait for the doors.
bool uncover_next_stage(Cockpit& cockpit) {
  const Craft& craft = cockpit.craft();
  if (enclosed_in_next_stage(craft, cockpit.world.shielded_parts(cockpit.vessel.id)).empty())
    return true;
  Craft bare = craft;
  for (Part& part : bare.parts) part.shell.clear();
  const std::vector<PartIndex> in_bays = enclosed_in_next_stage(craft, shielded_parts(bare));
  const auto is_released = [&](PartIndex i) { return is_staged_to_release(craft.parts[i]); };
  if (std::ranges::any_of(in_bays, is_released)) {
    const auto is_opening = [](const Part& part) { return part.is_moving(); };
    if (!is_group_on(craft, "bays")) {
      cockpit.commands.emplace_back(TriggerGroup{cockpit.vessel.id, "bays", true});
      return false;
    }
    if (std::ranges::any_of(craft.parts, is_opening)) return false;
  }
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    if (!has_shell(craft.parts[i])) continue;
    bare.parts[i].shell = craft.parts[i].shell;
    if (enclosed_in_next_stage(craft, shielded_parts(bare)) != in_bays)
      cockpit.commands.emplace_back(Deploy{cockpit.vessel.id, craft.parts[i].id});
    bare.parts[i].shell.clear();
  }
  return true;
}

/// A landing arms the parachutes that it wants, so those that the stage arms are made safe again.
void fire(Cockpit& cockpit) {
  cockpit.pilot.staging = {.earliest = cockpit.now + stage_interval, .next_look = cockpit.now};
  if (!uncover_next_stage(cockpit)) return;
  cockpit.commands.emplace_back(FireStage{cockpit.vessel.id});
  const Craft& craft = cockpit.craft();
  const int stage = craft.stages_left - 1;
  const std::vector<int> drops = drop_stages(craft);
  for (PartIndex i = 0; i < drops.size(); ++i) {
    const Part& part = craft.parts[i];
    const Parachute::State canopy = part.state<Parachute>();
    if (part.stage == stage && drops[i] != stage && part.type->has<Parachute>() &&
        !canopy.is_armed && !canopy.is_spent)
      cockpit.commands.emplace_back(
          SetField{cockpit.vessel.id, part.id, "parachute", "is_armed", 0});
  }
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
    const bool has_more =
        !drops_canopies(craft) && std::ranges::any_of(stages, [&](const StageReport& stage) {
          return stage.stage < craft.stages_left &&
                 stage.vacuum.delta_v + stage.sea_level.delta_v + stage.jets.delta_v > 0;
        });
    const bool burns =
        present.vacuum.burn_time + present.sea_level.burn_time + present.jets.burn_time > 0;
    memory = {cockpit.now, cockpit.now + look_interval, cockpit.gauges.available_flow,
              present.vacuum.burn_time > 0 ? present.end_mass * (1 + 1e-9) : 0, !has_more};
    if (has_more && (cockpit.acceleration() == 0 || (!burns && !frees_payload(cockpit))))
      fire(cockpit);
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
  return staged_burn_time(analyse_stages(craft), delta_v);
}

double staged_burn_time(std::span<const StageReport> stages, double delta_v) {
  double time = 0;
  for (const StageReport& stage : stages) {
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

double delta_v_left(const Craft& craft, int stages_left) {
  double sum = 0;
  for (const StageReport& stage : analyse_stages(craft))
    sum += stage.stage <= stages_left ? stage.vacuum.delta_v : 0;
  return sum;
}

bool stage_down_to(Cockpit& cockpit, int stages_left) {
  if (cockpit.craft().stages_left <= std::max(stages_left, 0)) return false;
  if (cockpit.now >= cockpit.pilot.staging.earliest) fire(cockpit);
  return true;
}

}  // namespace periapse
