#include "render/uniforms.hpp"

#include <algorithm>

namespace periapse::viewer {

void use_with_camera(const gl::Program& program, const Scene& scene) {
  const Lens& lens = scene.lens;
  program.use();
  program.set("to_view", Mat3{lens.right, lens.up, lens.forward}.transposed());
  program.set("screen", lens.size());
  program.set("focal_length", lens.focal_length);
  program.set("near", lens.camera.near_plane);
}

void use_with_light(const gl::Program& program, const Scene& scene) {
  const Light& light = scene.light;
  const Vec3 eye = scene.lens.camera.eye;
  const Vec3 across = any_perpendicular(light.sun);
  use_with_camera(program, scene);
  program.set("sun", light.sun);
  program.set("sunlight", light.sunlight);
  program.set("zenith", light.zenith);
  program.set("skylight", light.skylight);
  program.set("groundlight", light.groundlight);
  program.set("flame_position", light.flame_position - eye);
  program.set("flame_power", light.flame_power);
  program.set("shadow_centre", -eye);
  program.set("shadow_radius", light.shadow_radius);
  program.set("to_shadow", Mat3{across, cross(light.sun, across), -light.sun}.transposed() *
                               (1 / std::max(light.shadow_radius, 1e-3)));
}

}  // namespace periapse::viewer
