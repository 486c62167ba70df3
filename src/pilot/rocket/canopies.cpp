#include "pilot/rocket/canopies.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "pilot/rocket/landing_plan.hpp"
#include "vessel/crew.hpp"

namespace periapse {
namespace {

Air air_over_peaks(const Cockpit& cockpit) {
  constexpr double clearance = 2000;  // m
  return cockpit.body.atmosphere.air_at(cockpit.world.highest_ground(cockpit.body.id) + clearance);
}

void set_canopy(Cockpit& cockpit, const Part& part, const char* field, double value) {
  cockpit.commands.emplace_back(SetField{cockpit.vessel.id, part.id, "parachute", field, value});
}

void uncover_all(Cockpit& cockpit) {
  for (const Part& part : cockpit.craft().parts) {
    if (!part.shell.empty()) cockpit.commands.emplace_back(Deploy{cockpit.vessel.id, part.id});
  }
  if (!is_group_on(cockpit.craft(), "bays"))
    cockpit.commands.emplace_back(TriggerGroup{cockpit.vessel.id, "bays", true});
}

}  // namespace

bool is_packed(const Part& part) {
  return part.type->has<Parachute>() && !part.state<Parachute>().is_spent;
}

bool has_open_canopy(const Craft& craft) {
  return std::ranges::any_of(craft.parts, [](const Part& part) {
    return part.type->has<Parachute>() && part.deployment() > 0;
  });
}

bool is_air_thin(const Cockpit& cockpit) {
  constexpr double thin = 0.08;  // kg/m3
  return air_over_peaks(cockpit).density < thin;
}

void arm_parachutes(Cockpit& cockpit, int use) {
  constexpr double least_pressure = 1013.25;  // Pa, as low as the game's setting goes
  const double pressure = std::max(air_over_peaks(cockpit).pressure / 2, least_pressure);
  const Craft& craft = cockpit.craft();
  const std::vector<int> drops = drop_stages(craft);
  const std::vector<bool> shielded = cockpit.world.shielded_parts(cockpit.vessel.id);
  bool is_one_covered = false;
  for (std::size_t i = 0; i < drops.size(); ++i) {
    const Part& part = craft.parts[i];
    const bool is_wanted = use == all_canopies || (use == spare_canopies && drops[i] >= 0);
    if (!is_packed(part) || !is_wanted || part.state<Parachute>().is_armed) continue;
    is_one_covered = is_one_covered || shielded[i];
    if (shielded[i]) continue;
    if (pressure < part.state<Parachute>().opening_pressure)
      set_canopy(cockpit, part, "opening_pressure", pressure);
    set_canopy(cockpit, part, "is_armed", 1);
  }
  if (is_one_covered && cockpit.gauges.mach < 1.5) uncover_all(cockpit);
}

void repack_parachutes(Cockpit& cockpit) {
  if (!can_repack(cockpit.craft())) return;
  const std::size_t before = cockpit.commands.size();
  for (const Part& part : cockpit.craft().parts) {
    if (part.state<Parachute>().is_spent)
      cockpit.commands.emplace_back(
          PerformAction{cockpit.vessel.id, part.id, "parachute", "repack"});
  }
  if (const std::size_t count = cockpit.commands.size() - before; count > 0)
    cockpit.remark(fmt::format("has its crew repack {} parachute{}", count, count > 1 ? "s" : ""));
}

void disarm_parachutes(Cockpit& cockpit) {
  for (const Part& part : cockpit.craft().parts) {
    if (part.state<Parachute>().is_armed) set_canopy(cockpit, part, "is_armed", 0);
  }
}

}  // namespace periapse
