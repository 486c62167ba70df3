// Small burns that bring a coasting vessel to a place at a time.
#pragma once

#include <optional>

#include "periapse/conic.hpp"

namespace periapse {

struct Homing {
  Vec3 change;  // m/s
  Conic path;   // after the burn
};

/// The burn at `time` that leads to `goal` at `arrival`. Half a revolution before, no small burn
/// moves that place sideways, nor a whole one before, upward; that share of a miss is left for
/// later.
std::optional<Homing> home_in(const Conic& path, Time time, Vec3 goal, Time arrival);

}  // namespace periapse
