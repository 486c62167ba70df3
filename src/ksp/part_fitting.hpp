// What the game keeps in its models and not in its configs, derived by rule from a part's cube and
// nodes. data/ksp/exceptions.toml has the parts for which the rules are wrong.
#pragma once

#include "periapse/parts.hpp"

namespace periapse::ksp {

/// The cube of the part as it is built: shut, stowed and bare, but with its legs down. For a part
/// with no cube, one made from its nodes.
DragCube typical_cube(const PartType& type);

/// Nozzles, ports, feet and the inside of a bay.
void derive_places(PartType& type);

/// Simple shapes of our own that fill the part's box about as its silhouettes do.
std::vector<Component> fit_shapes(const PartType& type);

/// A base, and a head that follows the channel `servo`.
std::vector<Component> servo_shapes(const Servo& servo, const AttachNode& bottom,
                                    const AttachNode& top, const DragCube& cube);

/// Tells from the game's names when each cube holds, and drops those of poses that are never used.
/// A tube's cubes get its outline.
void assign_cubes(PartType& type);

/// In m: that of the stack which the node's size stands for.
inline double radius_of(const AttachNode& node) {
  return node.size == 0 ? 0.3125 : 0.625 * node.size;
}

/// To the millimetre.
inline double tidy(double metres) { return std::round(metres * 1000) / 1000; }
inline Vec3 tidy(Vec3 point) { return {tidy(point.x), tidy(point.y), tidy(point.z)}; }

}  // namespace periapse::ksp
