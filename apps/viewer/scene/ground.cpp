#include "scene/ground.hpp"

#include <algorithm>

namespace periapse::viewer {
namespace {

constexpr double ceiling = 0.04;  // of the body's radius, above its highest ground

struct Sample {
  Vec3 position;
  double height = 0;
};

Sample sample(const World& world, const Body& body, Vec3 direction) {
  const double height = world.ground_height(body.id, {std::asin(std::clamp(direction.z, -1.0, 1.0)),
                                                      std::atan2(direction.y, direction.x)});
  return {direction * (body.radius + (body.terrain.has_ocean ? std::max(height, 0.0) : height)),
          height};
}

/// The first ring is the middle itself.
std::vector<Sample> sample_rings(const World& world, const Body& body, Vec3 up, double inner,
                                 double outer) {
  const Vec3 east = any_perpendicular(up);
  std::array<Vec3, Ground::spokes> ways;
  for (std::uint32_t i = 0; i < Ground::spokes; ++i)
    ways.at(i) = Rotation::about(up * (2 * pi * i / Ground::spokes)) * east;
  std::vector<Sample> samples;
  samples.reserve(std::size_t{Ground::rings} * Ground::spokes);
  for (std::uint32_t ring = 0; ring < Ground::rings; ++ring) {
    const double angle =
        ring == 0 ? 0 : inner * std::pow(outer / inner, (ring - 1.0) / (Ground::rings - 2));
    const Vec3 rise = up * std::cos(angle);
    const double spread = std::sin(angle);
    for (const Vec3 way : ways) samples.push_back(sample(world, body, rise + way * spread));
  }
  return samples;
}

Vec3 normal_at(std::span<const Sample> samples, std::uint32_t ring, std::uint32_t spoke) {
  const auto at = [&](std::uint32_t own_ring, std::uint32_t own_spoke) {
    return samples[own_ring * Ground::spokes + own_spoke % Ground::spokes].position;
  };
  ring = std::clamp(ring, 1U, Ground::rings - 2);
  return normalized(cross(at(ring + 1, spoke) - at(ring - 1, spoke),
                          at(ring, spoke + 1) - at(ring, spoke + Ground::spokes - 1)));
}

}  // namespace

double surface_height(const World& world, const Body& body, Vec3 position) {
  return world.surface_height(body.id, body.surface_point(position, world.time()));
}

void Ground::follow(const World& world, const Scene& scene) {
  const Body& below = world.system()[scene.focus.body];
  const Vec3 eye = scene.focus.position + scene.lens.camera.eye;
  const double highest = world.highest_ground(below.id);
  const double altitude = length(eye) - below.radius;
  const bool is_star = !below.parent && !below.children.empty();
  if (is_star || altitude > highest + ceiling * below.radius) {
    body = {};
    return;
  }
  const Vec3 up = Rotation::about({0, 0, -below.rotation_at(world.time())}) * normalized(eye);
  const Vec3 foot = sample(world, below, up).position;
  const double height = std::max(10.0, altitude - surface_height(world, below, eye));
  if (body == below.id && length(foot - anchor) < height / 2 && height < 1.2 * eye_height &&
      height > eye_height / 2)
    return;

  body = below.id;
  anchor = foot;
  eye_height = height;
  ++revision;
  const auto horizon = [&](double above) {
    return std::acos(below.radius / (below.radius + above));
  };
  const double outer = 1.2 * (horizon(std::max(altitude, 0.0) + height) + horizon(highest)) + 0.02;
  const auto samples =
      sample_rings(world, below, up, height / 8 / below.radius, std::min(outer, 2.0));
  vertices.resize(samples.size());
  for (std::uint32_t i = 0; i < samples.size(); ++i) {
    vertices[i] = {to_floats(samples[i].position - anchor),
                   to_floats(normal_at(samples, i / spokes, i % spokes)),
                   static_cast<float>(samples[i].height)};
  }
}

std::vector<std::array<std::uint32_t, 3>> Ground::triangles() {
  std::vector<std::array<std::uint32_t, 3>> all;
  all.reserve(std::size_t{2} * rings * spokes);
  for (std::uint32_t here = 0; here < (rings - 1) * spokes; ++here) {
    const std::uint32_t next = here / spokes * spokes + (here + 1) % spokes;
    all.push_back({here, here + spokes, next + spokes});
    all.push_back({here, next + spokes, next});
  }
  return all;
}

}  // namespace periapse::viewer
