#pragma once

#include <cmath>
#include <cstdint>

#include "periapse/time.hpp"

namespace periapse {

/// A point of the grid, counted from time 0.
using Tick = std::int64_t;

/// The instants at which every flying vessel has its state.
struct Grid {
  int steps_per_second = 50;

  [[nodiscard]] double step() const { return 1.0 / steps_per_second; }

  [[nodiscard]] Time time_of(Tick tick) const {
    const Tick seconds = tick / steps_per_second;
    return Time::sum(static_cast<double>(seconds),
                     static_cast<double>(tick % steps_per_second) / steps_per_second);
  }

  /// The first that is not before `time`.
  [[nodiscard]] Tick next(Time time) const {
    const Tick nearest = nearest_to(time);
    return time_of(nearest) < time ? nearest + 1 : nearest;
  }

  /// `time`, or the grid point within a nanosecond of it: 3.14 s is meant to be on the grid, though
  /// no double is.
  [[nodiscard]] Time snap(Time time) const {
    const Time nearest = time_of(nearest_to(time));
    return std::abs(time - nearest) <= 1e-9 ? nearest : time;
  }

  [[nodiscard]] Tick nearest_to(Time time) const {
    const double steps = time.seconds() * steps_per_second;
    return static_cast<Tick>(steps + std::copysign(0.5, steps));
  }
  [[nodiscard]] Time round_up(Time time) const { return time_of(next(time)); }
};

}  // namespace periapse
