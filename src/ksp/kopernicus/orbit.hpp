// Where a pack's bodies go, and whatever else of theirs depends on their parents.
#pragma once

#include <span>

#include "ksp/kopernicus/body.hpp"

namespace periapse::ksp {

struct OrbitRules {
  double epoch = 0;                 // s; added to that of each orbit
  bool recomputes_spheres = false;  // each sphere of influence is Laplace's, whatever is given
};

/// Reads each `Orbit` and `PostSpawnOrbit`. Then `parent` is a body's name, and each rotation
/// period is sidereal.
void read_kopernicus_orbits(std::span<PackBody> bodies, const OrbitRules& rules,
                            const SystemDefinition& stock);

/// In s.
double period_of(const BodyDefinition& body, const BodyDefinition& parent);

}  // namespace periapse::ksp
