// The heights that a pilot keeps to at a body.
#pragma once

#include "periapse/world.hpp"

namespace periapse {

/// In m: the top of a body's air, or of its ground if that is higher.
double clear_altitude(const World& world, BodyId body);
/// In m: the lowest orbit that clears a body's air and ground with room to spare.
double parking_altitude(const World& world, BodyId body);
/// In m: a periapsis from which the air will take a vessel down.
double entry_altitude(const Body& body);

/// Why a vessel that is already on `orbit` cannot ascend to `inclination`; empty if it can. 0 is
/// the default, and so asks for no plane in particular.
std::string plane_fault(const Conic& orbit, double inclination);

}  // namespace periapse
