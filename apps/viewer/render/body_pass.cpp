#include "render/body_pass.hpp"

#include <algorithm>
#include <utility>

#include "render/uniforms.hpp"

namespace periapse::viewer {
namespace {

constexpr double glare_reach = 12;  // radii of a star's disc

/// Limits drawing to a box of pixels that holds a sphere.
void confine_to(const Lens& lens, Vec3 centre, double radius) {
  const double depth = lens.depth(centre);
  const auto span_along = [&](Vec3 axis, int extent) {
    if (depth <= 1.01 * radius) return std::pair(0, extent);
    const double aside = dot(centre - lens.camera.eye, axis);
    const auto pixel = [&](double slope) {
      return static_cast<int>(
          std::clamp(extent / 2.0 + slope * lens.focal_length, -2.0, extent + 2.0));
    };
    const double low =
        std::min((aside - radius) / (depth - radius), (aside - radius) / (depth + radius));
    const double high =
        std::max((aside + radius) / (depth - radius), (aside + radius) / (depth + radius));
    return std::pair(pixel(low) - 1, pixel(high) - pixel(low) + 3);
  };
  const auto [left, width] = span_along(lens.right, lens.camera.width);
  const auto [bottom, height] = span_along(lens.up, lens.camera.height);
  glScissor(left, bottom, width, height);
}

}  // namespace

void BodyPass::draw(const Scene& scene, const Ground& ground) {
  ground_.sweep();
  // Bodies do not overlap, so the nearer is simply painted over the further.
  for (const Globe& globe : scene.globes) {
    if (!globe.is_meshed || globe.body->atmosphere.depth > 0) draw_globe(scene, globe);
    ground_.draw(scene, globe, ground.pieces(globe.body->id));
  }
}

void BodyPass::draw_globe(const Scene& scene, const Globe& globe) {
  const Body& body = *globe.body;
  const double reach =
      globe.is_star() ? glare_reach * std::max(body.radius, 2 / scene.lens.pixels(1, globe.centre))
                      : body.top_of_air();
  if (!scene.lens.may_see(globe.centre, reach)) return;
  confine_to(scene.lens, globe.centre, reach);
  use_with_camera(globe_program_, scene);
  set_body(globe_program_, scene, globe);
  globe_program_.set("is_star", globe.is_star());
  globe_program_.set("is_giant", globe.is_giant);
  globe_program_.set("is_meshed", globe.is_meshed);
  globe_program_.set("floor_radius", 1 + globe.lowest / body.radius);
  glBindVertexArray(nothing_);
  glEnable(GL_SCISSOR_TEST);
  glDepthFunc(GL_ALWAYS);
  glDepthMask(globe.is_meshed ? GL_FALSE : GL_TRUE);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glDepthMask(GL_TRUE);
  glDepthFunc(GL_LEQUAL);
  glDisable(GL_SCISSOR_TEST);
}

}  // namespace periapse::viewer
