#pragma once

#include "periapse/world.hpp"

namespace periapse::bench {

/// Adds copies of the base of `colony`, in a row on the Mun. The world must be at its start.
void add_bases(World& world, std::size_t count);

}  // namespace periapse::bench
