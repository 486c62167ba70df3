// What happens next to something that coasts. The simulation and the map's prediction both call
// these two functions, and nothing else, so they cannot disagree.
#pragma once

#include <optional>
#include <span>

#include "celestial/ground/relief.hpp"
#include "periapse/events.hpp"
#include "periapse/system.hpp"

namespace periapse {

/// The next event, or with no kind, "nothing happens before `time`: search again from there".
struct Forecast {
  Time time = Time::never();
  BodyId body = {};
  std::optional<EventKind> kind = {};
};

/// Does a bounded amount of work, and depends on its arguments alone. Where it stops never depends
/// on a frame or a horizon, so every warp rate replays the same steps. `reliefs` is by body.
Forecast search_next_event(const System& system, std::span<const Relief> reliefs,
                           const Orbit& orbit, Time from);

/// The orbit after the forecast event: a new patch after a crossing, otherwise the same one.
Orbit orbit_after(const System& system, const Orbit& orbit, const Forecast& forecast);

}  // namespace periapse
