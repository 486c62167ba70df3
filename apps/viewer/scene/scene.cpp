#include "scene/scene.hpp"

#include <algorithm>

namespace periapse::viewer {
namespace {

LineVertex vertex_at(Pixel pixel, double depth) {
  return {static_cast<float>(pixel.x), static_cast<float>(pixel.y), static_cast<float>(depth)};
}

}  // namespace

void Scene::begin(const Observer& own_focus, const Lens& own_lens) {
  focus = own_focus;
  lens = own_lens;
  light = {};
  globes.clear();
  batches.clear();
  places_.clear();
  stars.clear();
  strokes.clear();
}

void Scene::add(const Mesh& mesh, const Pose& pose, const Look& look, Vec3 scale, Layer layer) {
  const auto [place, is_new] = places_.try_emplace({mesh.get(), layer}, batches.size());
  if (is_new) batches.push_back({mesh, layer});
  const auto [x, y, z] = to_floats(pose.rotation.vector);
  const auto [glow, radius, height] = to_floats({look.glow, look.radius, look.height});
  batches[place->second].instances.push_back(
      {to_floats(pose.position - lens.camera.eye),
       {x, y, z, static_cast<float>(pose.rotation.scalar)},
       to_floats(scale),
       look.ink,
       {static_cast<float>(look.finish), glow, radius, height}});
}

void Scene::add_line(Vec3 from, Vec3 to, Ink ink, double width, bool is_on_top) {
  const double cut = 2 * lens.camera.near_plane;
  if (lens.depth(from) > lens.depth(to)) std::swap(from, to);
  if (lens.depth(from) < cut && lens.depth(to) > cut)
    from += (to - from) * ((cut - lens.depth(from)) / (lens.depth(to) - lens.depth(from)));
  const auto start = lens.project(from);
  const auto end = lens.project(to);
  if (!start || !end) return;
  strokes.push_back({vertex_at(*start, is_on_top ? lens.camera.near_plane : lens.depth(from)),
                     vertex_at(*end, is_on_top ? lens.camera.near_plane : lens.depth(to)), ink,
                     static_cast<float>(width)});
}

void Scene::add_dot(Vec3 position, Ink ink, double width, bool is_on_top) {
  const auto pixel = lens.project(position);
  if (!pixel || !lens.shows(*pixel)) return;
  const LineVertex vertex =
      vertex_at(*pixel, is_on_top ? lens.camera.near_plane : lens.depth(position));
  strokes.push_back({vertex, vertex, ink, static_cast<float>(width)});
}

bool Scene::is_eclipsed(Vec3 position) const {
  const Vec3 sight = position - lens.camera.eye;
  return std::ranges::any_of(globes, [&](const Globe& globe) {
    const Vec3 centre = globe.centre - lens.camera.eye;
    const double along = std::clamp(dot(centre, sight) / dot(sight, sight), 0.0, 1.0);
    const double radius = 0.995 * globe.body->radius;
    return length(centre - sight * along) < radius && length(position - globe.centre) > radius;
  });
}

}  // namespace periapse::viewer
