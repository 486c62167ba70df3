#include "io/mesh/polygon.hpp"

#include <algorithm>

namespace periapse {
namespace {

/// The corner of a quad from which to fan: the concave one, or else the first. At a concave corner
/// the angles from the diagonal to the two sides add to over pi, so their cosines add to under 0.
std::uint32_t quad_fan_corner(std::span<const Vec3> quad) {
  for (std::uint32_t i = 0; i < 4; ++i) {
    const auto towards = [&](std::uint32_t step) {
      return normalized(quad[(i + step) % 4] - quad[i]);
    };
    if (dot(towards(2), towards(1) + towards(3)) < 0) return i;
  }
  return 0;
}

/// Twice the area of a triangle in the xy plane; positive if it is anticlockwise.
double signed_area(Vec3 a, Vec3 b, Vec3 c) { return cross(b - a, c - a).z; }

/// Projects along the axis nearest the polygon's normal, so that it runs anticlockwise in xy.
std::vector<Vec3> flatten_polygon(std::span<const Vec3> corners) {
  Vec3 normal;  // Newell's
  for (std::size_t i = 2; i < corners.size(); ++i)
    normal += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
  const Vec3 size{std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)};
  const auto project = [&](Vec3 v) {
    if (size.z >= size.x && size.z >= size.y) return v;
    return size.x > size.y ? Vec3{v.y, v.z, v.x} : Vec3{v.z, v.x, v.y};
  };
  const double side = project(normal).z < 0 ? -1 : 1;
  std::vector<Vec3> flat;
  for (const Vec3 corner : corners) flat.push_back({project(corner).x * side, project(corner).y});
  return flat;
}

/// The corners that are not convex. If any corner lies in an ear, one of these does.
std::vector<Vec3> reflex_corners(std::span<const Vec3> flat) {
  std::vector<Vec3> reflex;
  for (std::size_t i = 0; i < flat.size(); ++i) {
    const Vec3 corner = flat[(i + 1) % flat.size()];
    if (signed_area(flat[i], corner, flat[(i + 2) % flat.size()]) <= 0) reflex.push_back(corner);
  }
  return reflex;
}

/// Whether the corner `b` is convex, with no other in or on its triangle. Corners may coincide,
/// where a cut joins a hole to the outline.
bool is_ear(Vec3 a, Vec3 b, Vec3 c, std::span<const Vec3> reflex) {
  const double area = signed_area(a, b, c);
  if (area <= 0) return area == 0 && dot(a - b, c - b) >= 0;  // a spike or a repeat can go
  return std::ranges::none_of(reflex, [&](Vec3 p) {
    return signed_area(a, b, p) >= 0 && signed_area(b, c, p) >= 0 && signed_area(c, a, p) >= 0 &&
           p != a && p != b && p != c;
  });
}

/// Ear clipping: a simple polygon always has a corner that can be cut off (Meisters, 1975). One
/// that crosses itself may not, and loses a corner anyway, which keeps the surface closed.
bool clip_ears(TriangleMesh& mesh, std::uint32_t first, std::int64_t& budget) {
  const std::vector<Vec3> flat = flatten_polygon(std::span(mesh.vertices).subspan(first));
  const std::vector<Vec3> reflex = reflex_corners(flat);
  const auto count = static_cast<std::uint32_t>(flat.size());
  std::vector<std::uint32_t> next(count);
  for (std::uint32_t i = 0; i < count; ++i) next[i] = (i + 1) % count;

  std::uint32_t a = count - 1;
  for (std::uint32_t left = count, misses = 0; left > 3;) {
    budget -= 1 + std::ssize(reflex);
    if (budget < 0) return false;
    const std::uint32_t b = next[a];
    const std::uint32_t c = next[b];
    if (misses == left || is_ear(flat[a], flat[b], flat[c], reflex)) {
      mesh.triangles.push_back({first + a, first + b, first + c});
      next[a] = c;
      --left;
      misses = 0;
    } else {
      a = b;
      ++misses;
    }
  }
  mesh.triangles.push_back({first + a, first + next[a], first + next[next[a]]});
  return true;
}

}  // namespace

bool triangulate_polygon(TriangleMesh& mesh, std::uint32_t first, std::int64_t& budget) {
  const auto corners = std::span(mesh.vertices).subspan(first);
  if (corners.size() > 4) return clip_ears(mesh, first, budget);
  const auto count = static_cast<std::uint32_t>(corners.size());
  const std::uint32_t hub = count == 4 ? quad_fan_corner(corners) : 0;
  for (std::uint32_t i = hub + 2; i < hub + count; ++i)
    mesh.triangles.push_back({first + hub, first + (i - 1) % count, first + i % count});
  return true;
}

}  // namespace periapse
