// The bodies, the stars, and the light that they give.
#pragma once

#include "scene/scene.hpp"

namespace periapse::viewer {

void add_sky(Scene& scene, const World& world);

/// The optical depth of a body's air toward the zenith, in red, green and blue.
Vec3 haze_of(const Body& body);
/// In m: the height over which that haze thins by e.
inline double haze_height(const Body& body) { return body.atmosphere.depth / 12; }

}  // namespace periapse::viewer
