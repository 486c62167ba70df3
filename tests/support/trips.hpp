// Flying a scenario's active vessel on a trip, and seeing where it ends.
#pragma once

#include <cmath>

#include "support/flights.hpp"

namespace periapse::testing {

inline Scenario scenario_of(const std::string& toml) {
  return must(load_scenario(write_file("trip.toml", toml)));
}

inline void seat_pilot(Scenario& scenario, const Itinerary& trip) {
  scenario.pilot = scenario.world.add_controller(std::make_unique<Pilot>(
      scenario.active, must(plan_mission(scenario.world, scenario.active, trip))));
}

/// Flies the scenario's pilot to its verdict. Empty if that is a success.
inline std::string failure_of(Scenario& scenario) {
  return fly_out(scenario.world, scenario.pilot).verdict().value_or(Verdict{false, "none"}).reason;
}

inline std::string failure_of(Scenario& scenario, const Itinerary& trip) {
  seat_pilot(scenario, trip);
  return failure_of(scenario);
}

/// In m from the active vessel, by the haversine formula.
inline double distance_to(const Scenario& scenario, double latitude, double longitude) {
  const VesselStatus vessel = scenario.world.vessel(scenario.active);
  const double north = std::sin((vessel.surface.latitude - latitude) / 2);
  const double east = std::sin((vessel.surface.longitude - longitude) / 2);
  const double haversine =
      north * north + std::cos(latitude) * std::cos(vessel.surface.latitude) * east * east;
  return 2 * scenario.world.system()[vessel.body].radius * std::asin(std::sqrt(haversine));
}

}  // namespace periapse::testing
