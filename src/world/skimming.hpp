// An orbit that only skims the top of the air would be stepped for years, to next to no effect. So
// it stays on rails, and now and then pays at its periapsis for the passes that it has made.
#pragma once

#include <optional>

#include "world/world_state.hpp"

namespace periapse {

struct Skim {
  Time due;         // on the grid, or never
  double loss = 0;  // m/s that the air has taken by then, since the vessel was parked
};

/// For a vessel with parts on rails; none if its orbit misses the air, or must be flown through it.
std::optional<Skim> skim_of(const WorldState& world, VesselId id);

/// In m/s: what a vessel that is not flying has lost to the air so far, and has not yet paid.
double drag_owed(const WorldState& world, VesselId id);

}  // namespace periapse
