#include "play/flight_log.hpp"

#include <algorithm>

#include "timing.hpp"

namespace periapse::viewer {

Frame FlightLog::advance(World& world, double duration, double budget) {
  const Time end = world.time() + duration;
  frame_events_.clear();
  controller_times_.assign(world.controller_count(), 0);
  has_hidden_changes_ = false;
  Frame whole;
  for (Stopwatch stopwatch;;) {
    const Time stop = std::min(end, telemetry_.next_time());
    const Frame leg = world.frame({std::max(0.0, stop - world.time()), 1, budget});
    take_in(world, leg, whole);
    budget -= stopwatch.lap();
    whole.is_over_budget = leg.is_over_budget || (stop < end && budget <= 0);
    if (stop == end || whole.is_over_budget) break;
    has_hidden_changes_ = has_hidden_changes_ || !world.changes().empty();
  }
  whole.events = frame_events_;
  whole.times.controllers = controller_times_;
  return whole;
}

void FlightLog::take_in(const World& world, const Frame& leg, Frame& whole) {
  whole.advanced += leg.advanced;
  whole.times.rails += leg.times.rails;
  whole.times.flight += leg.times.flight;
  whole.times.encounters += leg.times.encounters;
  for (std::size_t i = 0; i < leg.times.controllers.size(); ++i)
    controller_times_.at(i) += leg.times.controllers[i];

  const VesselId vessel = telemetry_.vessel();
  const VesselId carrier = world.carrier(vessel);
  for (const Event& event : leg.events) {
    frame_events_.push_back(event);
    if (event.vessel == vessel || event.other == vessel || event.vessel == carrier)
      own_events_.push_back(event);
  }
  // Telemetry foresees when a pilot will wake the vessel, but not when a player will.
  const bool has_woken = world.is_stepping(carrier) && !telemetry_.samples().back().is_stepping;
  if (has_woken || world.time() >= telemetry_.next_time()) telemetry_.observe(world);
}

}  // namespace periapse::viewer
