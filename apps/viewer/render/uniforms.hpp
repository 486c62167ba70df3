#pragma once

#include "render/gl.hpp"
#include "scene/scene.hpp"

namespace periapse::viewer {

/// Each puts the program in use, and gives it the uniforms of camera.glsl or of light.glsl too.
void use_with_camera(const gl::Program& program, const Scene& scene);
void use_with_light(const gl::Program& program, const Scene& scene);
/// For air.glsl and surface.glsl. The program must be in use.
void set_body(const gl::Program& program, const Scene& scene, const Globe& globe);

}  // namespace periapse::viewer
