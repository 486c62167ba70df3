// Meshes made from outlines.
#pragma once

#include "periapse/geometry.hpp"

namespace periapse {

struct ProfilePoint {
  double radius = 0;
  double height = 0;
};

/// Sweeps a profile, which runs upward on its outer side, round z. Its corners stay sharp unless
/// `smooth`, which suits only a sphere about the origin.
Mesh revolve(std::span<const ProfilePoint> profile, std::uint32_t segments, bool smooth = false);

/// A convex outline swept from half of `sweep` before it to half beyond.
Mesh extrude(std::span<const Vec3> outline, Vec3 sweep);

}  // namespace periapse
