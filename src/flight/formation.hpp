// Steps many flights, of one world or of several. Those that are alike and in free flight go side
// by side in SIMD lanes, and the rest one by one. A flight's bits are the same either way.
#pragma once

#include <span>

#include "flight/flight.hpp"

namespace periapse {

struct FlightJob {
  Flight* flight = nullptr;
  const Surroundings* around = nullptr;
  Tick tick = 0;  // at which the flight has its state
  /// The most that it may take, and afterwards those that it took: at least one, and none after a
  /// step with an outcome.
  int steps = 1;
  bool was_packed = false;
};

void step_flights(std::span<FlightJob> jobs);

}  // namespace periapse
