#pragma once

#include "world/world_state.hpp"

namespace periapse {

/// When the rails would bring a vessel with parts down to where it must fly, rounded up to the
/// grid. A time later than the present may only be when to ask again.
Time floor_time(const WorldState& world, VesselId id);

}  // namespace periapse
