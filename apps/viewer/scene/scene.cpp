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
  const double cut = 2 * lens.camera.near;
  if (lens.depth(from) > lens.depth(to)) std::swap(from, to);
  if (lens.depth(from) < cut && lens.depth(to) > cut)
    from += (to - from) * ((cut - lens.depth(from)) / (lens.depth(to) - lens.depth(from)));
  const auto start = lens.project(from);
  const auto end = lens.project(to);
  if (!start || !end) return;
  strokes.push_back({vertex_at(*start, is_on_top ? lens.camera.near : lens.depth(from)),
                     vertex_at(*end, is_on_top ? lens.camera.near : lens.depth(to)), ink,
                     static_cast<float>(width)});
}

void Scene::add_dot(Vec3 position, Ink ink, double width, bool is_on_top) {
  const auto pixel = lens.project(position);
  if (!pixel || !lens.shows(*pixel)) return;
  const LineVertex vertex = vertex_at(*pixel, is_on_top ? lens.camera.near : lens.depth(position));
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

Colour blend(Colour from, Colour to, double share) {
  const auto mix = [&](double a, double b) {
    return static_cast<std::uint8_t>(std::lerp(a, b, std::clamp(share, 0.0, 1.0)));
  };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

Colour spectrum(double share) {
  constexpr std::array<Colour, 5> stops = {
      {{66, 110, 230}, {52, 196, 214}, {110, 214, 96}, {250, 206, 62}, {240, 66, 52}}};
  const double place = share > 0 ? std::min(share, 1.0) * 4 : 0;
  const auto stop = static_cast<std::size_t>(std::min(place, 3.0));
  return blend(stops.at(stop), stops.at(stop + 1), place - static_cast<double>(stop));
}

Vec3 to_linear(Colour colour) {
  const auto decode = [](double value) { return std::pow(value / 255, 2.2); };
  return {decode(colour.red), decode(colour.green), decode(colour.blue)};
}

}  // namespace periapse::viewer
