// The one cube that a part has now, of the several that its type may have.
#pragma once

#include "periapse/craft.hpp"

namespace periapse {

/// The outward direction of a cube's face.
constexpr Vec3 face_normal(std::size_t face) {
  const double sign = face % 2 == 0 ? 1 : -1;
  return {face / 2 == 0 ? sign : 0, face / 2 == 1 ? sign : 0, face / 2 == 2 ? sign : 0};
}

/// Its variant's, blended by its deployment, and with a fairing's shell. `outline` is filled in.
DragCube cube_of(const Part& part, bool shrouded);
/// That of its type and variant in any pose, with no shell.
DragCube cube_at(const Part& part, double deployment, bool shrouded);

/// For each part, with the shrouds that the craft's joints call for.
std::vector<DragCube> cubes_of(const Craft& craft);

/// In m3. The box, times the share of it that each silhouette fills: exact for slabs and cylinders.
double displacement_of(const DragCube& cube);

}  // namespace periapse
