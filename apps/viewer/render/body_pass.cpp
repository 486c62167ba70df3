#include "render/body_pass.hpp"

#include <algorithm>
#include <cstddef>

#include "render/uniforms.hpp"
#include "scene/sky.hpp"

namespace periapse::viewer {
namespace {

constexpr double lattice_units = 1 << 24;  // in a body's radius; see noise.glsl
constexpr double glare_reach = 12;         // radii of a star's disc
constexpr std::size_t widest_height_map = 2048;
constexpr int heights_unit = 1;

/// From the body's centre, in its own axes; zero if it has no such site.
Vec3 site_position(const Body& body, std::string_view name) {
  const auto site = std::ranges::find(body.terrain.level, name, &LevelGround::name);
  if (site == body.terrain.level.end()) return {};
  return Vec3{std::cos(site->latitude) * std::cos(site->longitude),
              std::cos(site->latitude) * std::sin(site->longitude), std::sin(site->latitude)} *
         (body.radius + site->altitude);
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
  program.set("is_giant", globe.is_giant);
  program.set("has_ocean", body.terrain.has_ocean);
  program.set("has_life", body.terrain.has_ocean && body.atmosphere.has_oxygen);
  program.set("has_clouds", body.terrain.has_ocean && body.atmosphere.depth > 0);
  program.set("has_height_map", body.terrain.map != nullptr);
  program.set("pad_up", normalized(site_position(body, "pad"), {1, 0, 0}));
}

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

void upload_heights(const HeightMap& map, double radius) {
  const std::size_t stride = (std::max(map.columns, map.rows) - 1) / widest_height_map + 1;
  const std::size_t columns = std::max<std::size_t>(map.columns / stride, 1);
  const std::size_t rows = std::max<std::size_t>(map.rows / stride, 1);
  std::vector<float> heights(columns * rows);
  for (std::size_t i = 0; i < heights.size(); ++i)
    heights[i] = static_cast<float>(
        map.heights[(i / columns * map.columns + i % columns) * stride] / radius);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_R32F, static_cast<GLsizei>(columns), static_cast<GLsizei>(rows),
               0, GL_RED, GL_FLOAT, heights.data());
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

}  // namespace

BodyPass::BodyPass() {
  using Vertex = Ground::Vertex;
  const auto triangles = Ground::triangles();
  ground_index_count_ = static_cast<GLsizei>(3 * triangles.size());
  glBindVertexArray(ground_array_);
  gl::upload(GL_ELEMENT_ARRAY_BUFFER, ground_triangles_, triangles, GL_STATIC_DRAW);
  glBindBuffer(GL_ARRAY_BUFFER, ground_vertices_);
  gl::describe(0, sizeof(Vertex),
               {{3, offsetof(Vertex, position)},
                {3, offsetof(Vertex, normal)},
                {1, offsetof(Vertex, height)}});
}

void BodyPass::draw(const Scene& scene, const Ground& ground) {
  std::erase_if(height_maps_, [](const auto& entry) { return entry.first.expired(); });
  // Bodies do not overlap, so the nearer is simply painted over the further.
  glDepthFunc(GL_ALWAYS);
  glEnable(GL_SCISSOR_TEST);
  for (const Globe& globe : scene.globes) draw_globe(scene, globe, globe.body->id != ground.body);
  glDisable(GL_SCISSOR_TEST);
  glDepthFunc(GL_LEQUAL);
  for (const Globe& globe : scene.globes) {
    if (globe.body->id == ground.body) draw_ground(scene, globe, ground);
  }
}

void BodyPass::draw_globe(const Scene& scene, const Globe& globe, bool is_solid) {
  const Body& body = *globe.body;
  const double reach =
      globe.is_star() ? glare_reach * std::max(body.radius, 2 / scene.lens.pixels(1, globe.centre))
                      : body.top_of_air();
  if (!scene.lens.may_see(globe.centre, reach)) return;
  confine_to(scene.lens, globe.centre, reach);
  use_with_camera(globe_program_, scene);
  set_body(globe_program_, scene, globe);
  globe_program_.set("is_star", globe.is_star());
  globe_program_.set("is_solid", is_solid);
  globe_program_.set("heights", heights_unit);
  bind_heights(body);
  glBindVertexArray(nothing_);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

void BodyPass::bind_heights(const Body& body) {
  if (!body.terrain.map) return;
  const auto [entry, is_new] = height_maps_.try_emplace(body.terrain.map);
  glActiveTexture(GL_TEXTURE0 + heights_unit);
  glBindTexture(GL_TEXTURE_2D, entry->second);
  if (is_new) upload_heights(*body.terrain.map, body.radius);
  glActiveTexture(GL_TEXTURE0);
}

void BodyPass::draw_ground(const Scene& scene, const Globe& globe, const Ground& ground) {
  const Body& body = *globe.body;
  if (std::exchange(ground_revision_, ground.revision) != ground.revision)
    gl::upload(GL_ARRAY_BUFFER, ground_vertices_, ground.vertices, GL_DYNAMIC_DRAW);
  const Vec3 units = ground.anchor * (lattice_units / body.radius);
  const Vec3 skewed = units + Vec3{1, 1, 1} * ((units.x + units.y + units.z) / 3);
  const Vec3 whole{std::round(skewed.x), std::round(skewed.y), std::round(skewed.z)};
  const Vec3 runway = site_position(body, "runway");
  use_with_light(ground_program_, scene);
  set_body(ground_program_, scene, globe);
  ground_program_.set(
      "anchor", ground.anchor - globe.turn.inverse() * (scene.lens.camera.eye - globe.centre));
  ground_program_.set_whole("anchor_whole", whole);
  ground_program_.set("anchor_rest", skewed - whole);
  ground_program_.set("pad", site_position(body, "pad") - ground.anchor);
  ground_program_.set("runway", runway - ground.anchor);
  ground_program_.set("has_runway", runway != Vec3{});
  glBindVertexArray(ground_array_);
  glEnable(GL_CULL_FACE);
  glDrawElements(GL_TRIANGLES, ground_index_count_, GL_UNSIGNED_INT, nullptr);
  glDisable(GL_CULL_FACE);
}

}  // namespace periapse::viewer
