// Advances several worlds at once, on one thread.
#pragma once

#include <span>

#include "periapse/world.hpp"

namespace [[gnu::visibility("default")]] periapse {

struct Advance {
  World* world = nullptr;
  Time target;                         // afterwards, the time that the world has reached
  std::span<const Event> events = {};  // afterwards, as `World::advance_to` returns them
};

/// Gives each world the very bits of `World::advance_to`, but sooner: vessels that are alike are
/// stepped side by side in SIMD lanes, whichever world they are in. No world may be named twice.
/// Eight to sixteen at a time are best, since more leave the processor's cache.
void advance_together(std::span<Advance> advances);

}  // namespace periapse
