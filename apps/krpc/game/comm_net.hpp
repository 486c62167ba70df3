// The game's CommNet, with a tracking station at its highest level.
#pragma once

#include "periapse/world.hpp"

namespace periapse::krpc {

class Game;

struct CommLink {
  VesselId from;
  VesselId to;  // null for home
  double strength = 0;
};

enum class ControlSource : std::uint8_t { kerbal, probe, none };

/// Whether it is whole, and out if it folds.
bool has_working_antenna(const Part& part);
/// In m. They add up to the strongest times (sum / strongest) to the mean of their exponents.
double combined_power(const Craft& craft, bool only_relays = false);

/// The path home whose links' strengths have the greatest product; empty if there is none.
std::vector<CommLink> control_path(Game& game, VesselId vessel);

/// A pod needs its crew, and a probe core its charge.
ControlSource control_source(const Craft& craft);

}  // namespace periapse::krpc
