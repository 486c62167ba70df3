#pragma once

#include "periapse/trajectory.hpp"
#include "rails/event_search.hpp"

namespace periapse {

/// As `predict`, going on with a search that has already reached `next`. A world passes its own
/// forecast, and so gets the very steps that it will take itself.
Trajectory predict_from(const System& system, std::span<const Relief> reliefs, const Orbit& orbit,
                        Time start, Forecast next, const Horizon& horizon,
                        std::span<const Node> nodes);

/// The same body, and the conic that `node` leads to. None if that is beyond a conic's limits.
std::optional<Orbit> orbit_after(const System& system, const Orbit& orbit, const Node& node);

}  // namespace periapse
