// Burns that move an apsis or make a circle, repeated until the orbit has that shape.
#pragma once

#include "pilot/cockpit.hpp"

namespace periapse {

struct Reshaping {
  int burns = 0;
  BodyId body;  // at which the last burn toward a circle was made
};

void persist(auto& field, Reshaping& it) {
  field("attempts", it.burns);
  field.added("body", it.body);
}

/// Flies one tick of a `circularise`, `apoapsis` or `periapsis` step.
Progress reshape_orbit(Cockpit& cockpit, const MissionStep& step, Reshaping& memory);

}  // namespace periapse
