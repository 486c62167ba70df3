#pragma once

#include <string>

#include "periapse/world.hpp"

namespace periapse {

/// How the vessel was lost; empty if there is still one to fly.
std::string loss_of(const World& world, VesselId id);

}  // namespace periapse
