// The passing of time.
#pragma once

#include <chrono>
#include <utility>

#include "periapse/together.hpp"
#include "world/world_state.hpp"

namespace periapse {

/// Shares a frame's wall time out among the systems. It never changes what they do.
class Stopwatch {
 public:
  explicit Stopwatch(double budget) : budget_(budget) {}

  /// Adds the time since the last lap to `total`.
  void lap(double& total) {
    const auto now = Clock::now();
    total += std::chrono::duration<double>(now - std::exchange(last_, now)).count();
  }
  /// As of the last lap.
  [[nodiscard]] bool is_spent() const {
    return std::chrono::duration<double>(last_ - start_).count() >= budget_;
  }

  FrameTimes times;

 private:
  using Clock = std::chrono::steady_clock;

  double budget_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_ = start_;
};

/// Runs the rails, the fleet and the controllers in the order of time, up to `target`, or until the
/// stopwatch, if there is one, is spent.
///
/// Everything acts as time leaves an instant: controllers, then alarms, then encounters, and then
/// the fleet steps to the next grid point. What it does there is held back until time arrives. So
/// where an advance stops can change nothing.
void run_until(World& world, Time target, Stopwatch* stopwatch);

/// `run_until` for each, with their fleets stepped side by side.
void run_together(std::span<const Advance> advances);

}  // namespace periapse
