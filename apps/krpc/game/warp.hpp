// Time warp, by the game's factors. It sets only how far the world goes in a tick: the physics are
// the same at any rate.
#pragma once

#include <array>

namespace periapse::krpc {

class Game;

inline constexpr std::array<double, 8> rails_rates = {1, 5, 10, 50, 100, 1000, 10'000, 100'000};
inline constexpr int highest_physics_factor = 3;

struct Pace {
  double steps = 1;  // of flight, in one tick: a whole number, and so also the rate
  int factor = 0;
  bool is_on_rails = false;
};

/// For the active vessel, where it is.
int highest_rails_factor(Game& game);

/// Lowers the factor to what is allowed now, and returns the pace of the coming tick.
Pace settle_warp(Game& game);

}  // namespace periapse::krpc
