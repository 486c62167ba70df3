// Doors, legs, panels, airbrakes and parachutes, which move kinematically.
#pragma once

#include <span>

#include "periapse/craft.hpp"

namespace periapse {

/// Whether it is on its way somewhere. An armed parachute is only waiting.
inline bool is_moving(const Part& part) { return part.deploying_to && !part.type->parachute; }

/// What a parachute decides by.
struct CanopyConditions {
  double pressure = 0;           // Pa
  double height = 0;             // m above the ground
  double shock_temperature = 0;  // K
  bool has_landed = false;
};

/// Moves each part toward its `deploying_to`. Returns whether any has moved.
bool move_mechanisms(Craft& craft, std::span<const PartIndex> parts,
                     const std::vector<bool>& shielded, const CanopyConditions& conditions,
                     double duration);

}  // namespace periapse
