#include "flight/mechanisms.hpp"

#include <algorithm>

namespace periapse {
namespace {

constexpr double stroke_time = 2;  // s; the game keeps each part's in its model
constexpr double half_open = 0.5;
constexpr double safe_share = 0.6;  // of a canopy's greatest temperature, below which it will open

void move_door(Part& part, double goal, double duration) {
  const double stroke = duration / stroke_time;
  const bool arrives = std::abs(goal - part.deployment) <= stroke * (1 + 1e-9);
  part.deployment =
      arrives ? goal : part.deployment + std::copysign(stroke, goal - part.deployment);
  if (arrives) part.deploying_to.reset();
}

void move_canopy(Part& part, const Parachute& parachute, const CanopyConditions& conditions,
                 double duration) {
  if (part.deployment == 0) {
    const bool is_safe = conditions.shock_temperature < safe_share * parachute.maximum_temperature;
    const bool has_air =
        conditions.pressure > 0 && conditions.pressure >= parachute.opening_pressure;
    if (!is_safe || !has_air || conditions.has_landed) return;
  } else if (conditions.has_landed ||
             conditions.shock_temperature > parachute.maximum_temperature) {
    part.deployment = 0;
    part.deploying_to.reset();
    part.spent = true;
    return;
  }
  if (part.deployment < half_open) {
    part.deployment =
        std::min(half_open, part.deployment + half_open * parachute.half_opening_rate * duration);
  } else if (part.deployment > half_open || conditions.height < parachute.opening_altitude) {
    part.deployment =
        std::min(1.0, part.deployment + half_open * parachute.opening_rate * duration);
  }
}

}  // namespace

bool move_mechanisms(Craft& craft, std::span<const PartIndex> parts,
                     const std::vector<bool>& shielded, const CanopyConditions& conditions,
                     double duration) {
  bool moved = false;
  for (const PartIndex index : parts) {
    Part& part = craft.parts[index];
    if (!part.deploying_to) continue;
    const double before = part.deployment;
    if (const auto& parachute = part.type->parachute) {
      if (!shielded[index]) move_canopy(part, *parachute, conditions, duration);
    } else {
      move_door(part, *part.deploying_to, duration);
    }
    moved = moved || part.deployment != before;
  }
  return moved;
}

}  // namespace periapse
