// The heights that a pilot keeps to at a body.
#pragma once

#include "periapse/world.hpp"

namespace periapse {

/// In m: the top of a body's air, or of its ground if that is higher.
double clear_altitude(const World& world, BodyId body);
/// In m: the lowest orbit that clears a body's air and ground with room to spare.
double parking_altitude(const World& world, BodyId body);

/// Whether an apsis at `altitude` counts as the one that was `wanted`: within 2 km and 1%.
bool is_near_altitude(double altitude, double wanted);

/// In rad.
double inclination_of(const Conic& orbit);
/// Whether an orbit is within 2° of `inclination`. Any is, if none is asked for.
bool has_inclination(const Conic& orbit, std::optional<double> inclination);
/// Whether an orbit within 2° of `inclination` passes over `latitude`.
bool passes_over(std::optional<double> inclination, double latitude);

/// Why a vessel that is already on `orbit` cannot ascend to `inclination`; empty if it can.
std::string plane_fault(const Conic& orbit, std::optional<double> inclination);

}  // namespace periapse
