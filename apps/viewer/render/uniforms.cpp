#include "render/uniforms.hpp"

#include <algorithm>

#include "scene/sky.hpp"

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

void set_body(const gl::Program& program, const Scene& scene, const Globe& globe) {
  const Body& body = *globe.body;
  const Rotation to_body = globe.turn.inverse();
  program.set("to_body", to_body.matrix());
  program.set("eye", to_body * (scene.lens.camera.eye - globe.centre) / body.radius);
  program.set("body_sun", to_body * globe.sun);
  program.set("body_radius", body.radius);
  program.set("body_colour", to_linear(body.colour));
  program.set("seed", static_cast<int>(body.id.value));
  program.set("haze", haze_of(body));
  program.set("haze_height", std::max(haze_height(body) / body.radius, 1e-9));
  program.set("air_top", 1 + body.atmosphere.depth / body.radius);
  program.set("has_clouds", body.terrain.has_ocean && body.atmosphere.depth > 0);
}

}  // namespace periapse::viewer
