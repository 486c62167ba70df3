// Choosing among strips in open country, by landing on them in copies of the world.
#pragma once

#include <optional>
#include <vector>

#include "pilot/aeroplane/landing_flight.hpp"
#include "pilot/rehearsal.hpp"

namespace periapse::aeroplane {

struct StripChoice {
  Time time;                   // at which to turn toward the strip
  std::optional<Strip> strip;  // none to keep the one that it has
};

/// Rehearses the flight to its own strip, and then to each of the `others` from `time` on, until it
/// stops whole and near its mark. Failing that, it takes the least bad.
Task<StripChoice> try_strips(Rehearsal start, LandingFlight flight, std::vector<Strip> others,
                             Time time);

/// Turns the flight toward the chosen strip, once it is time. The choice is then empty.
void follow_choice(const Cockpit& cockpit, LandingFlight& flight, StripChoice& choice);

void persist(auto& field, StripChoice& it) {
  field("time", it.time);
  field("strip", it.strip);
}

}  // namespace periapse::aeroplane
