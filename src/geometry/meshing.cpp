#include "geometry/meshing.hpp"

#include <algorithm>
#include <array>

#include "core/elementary.hpp"
#include "core/overloaded.hpp"

namespace periapse {
namespace {

Mesh revolve_closed(double bottom_radius, double top_radius, double inner_radius, double height,
                    std::uint32_t segments) {
  std::vector<ProfilePoint> profile = {{inner_radius, -height / 2},
                                       {bottom_radius, -height / 2},
                                       {top_radius, height / 2},
                                       {inner_radius, height / 2}};
  if (inner_radius > 0) profile.push_back(profile.front());
  return revolve(profile, segments);
}

Mesh sphere_mesh(double radius, std::uint32_t segments) {
  const std::uint32_t bands = (segments + 1) / 2;
  std::vector<ProfilePoint> profile;
  for (std::uint32_t i = 0; i <= bands; ++i) {
    const auto [sin, cos] = elementary::sin_cos(pi * i / bands);
    profile.push_back({i == bands ? 0 : radius * sin, -radius * cos});
  }
  return revolve(profile, segments, true);
}

}  // namespace

Mesh revolve(std::span<const ProfilePoint> profile, std::uint32_t segments, bool smooth) {
  TriangleMesh mesh;
  for (std::size_t band = 1; band < profile.size(); ++band) {
    const ProfilePoint from = profile[band - 1];
    const ProfilePoint to = profile[band];
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::uint32_t i = 0; i < segments; ++i) {
      const auto [sin, cos] = elementary::sin_cos(2 * pi * i / segments);
      const Vec3 facing =
          Vec3{cos, sin, 0} * (to.height - from.height) + Vec3{0, 0, from.radius - to.radius};
      for (const ProfilePoint point : {from, to}) {
        mesh.vertices.push_back({point.radius * cos, point.radius * sin, point.height});
        mesh.normals.push_back(normalized(smooth ? mesh.vertices.back() : facing));
      }
      const std::uint32_t here = first + 2 * i;
      const std::uint32_t next = first + 2 * ((i + 1) % segments);
      if (from.radius > 0) mesh.triangles.push_back({here, next, next + 1});
      if (to.radius > 0) mesh.triangles.push_back({here, next + 1, here + 1});
    }
  }
  return std::make_shared<const TriangleMesh>(std::move(mesh));
}

Mesh extrude(std::span<const Vec3> outline, Vec3 sweep) {
  if (dot(cross(outline[1] - outline[0], outline[2] - outline[0]), sweep) < 0) sweep = -sweep;
  const auto count = static_cast<std::uint32_t>(outline.size());
  TriangleMesh mesh;
  for (std::uint32_t i = 0; i < count; ++i) {
    mesh.vertices.insert(mesh.vertices.end(), {outline[i] - sweep / 2, outline[i] + sweep / 2});
    const std::uint32_t here = 2 * i;
    const std::uint32_t next = 2 * ((i + 1) % count);
    mesh.triangles.insert(mesh.triangles.end(),
                          {{here, next, next + 1}, {here, next + 1, here + 1}});
    if (i > 0 && next > 0)
      mesh.triangles.insert(mesh.triangles.end(), {{0, next, here}, {1, here + 1, next + 1}});
  }
  return std::make_shared<const TriangleMesh>(std::move(mesh));
}

Mesh triangulate(const Shape& shape, std::uint32_t segments) {
  segments = std::clamp(segments, 3U, 4096U);
  return std::visit(
      Overloaded{
          [](std::monostate) { return Mesh(); },
          [&](const Cylinder& tube) {
            return revolve_closed(tube.radius, tube.radius, tube.inner_radius, tube.height,
                                  segments);
          },
          [&](const Cone& cone) {
            return revolve_closed(cone.bottom_radius, cone.top_radius, 0, cone.height, segments);
          },
          [](const Slab& slab) {
            const auto [x, y, z] = slab.size / 2;
            return extrude(std::array<Vec3, 4>{{{-x, -y, 0}, {x, -y, 0}, {x, y, 0}, {-x, y, 0}}},
                           {0, 0, 2 * z});
          },
          [&](const Sphere& sphere) { return sphere_mesh(sphere.radius, segments); },
          [](const Mesh& mesh) { return mesh; },
      },
      shape);
}

}  // namespace periapse
