// GJK, stopped at the first separating axis (van den Bergen, Journal of Graphics Tools 4, 1999).
// Any axis gives a true lower bound on the distance, so the simplex only has to suggest good ones,
// and needs no care for degenerate cases.
#include "encounter/separation.hpp"

#include <array>

namespace periapse {
namespace {

constexpr int most_axes = 12;
constexpr double separation_rounding = 1e-6;  // m

/// Up to three points of the difference of the cores, and the point between them that is nearest
/// the origin.
struct Simplex {
  std::array<Vec3, 3> points;
  std::size_t count = 0;
  Vec3 nearest;
  double square = infinity;  // of its distance

  void keep_if_nearer(const std::array<Vec3, 3>& corners, std::size_t size, Vec3 point) {
    if (dot(point, point) < square) *this = {corners, size, point, dot(point, point)};
  }

  void try_edge(Vec3 a, Vec3 b) {
    const Vec3 edge = b - a;
    const double along = -dot(a, edge);
    if (along > 0 && along < dot(edge, edge))
      keep_if_nearer({a, b}, 2, a + edge * (along / dot(edge, edge)));
  }

  void try_face(Vec3 a, Vec3 b, Vec3 c) {
    const Vec3 normal = cross(b - a, c - a);
    if (dot(cross(a, b), normal) > 0 && dot(cross(b, c), normal) > 0 &&
        dot(cross(c, a), normal) > 0)
      keep_if_nearer({a, b, c}, 3, normal * (dot(a, normal) / dot(normal, normal)));
  }

  /// The nearest of the corner, edges and faces that `point` adds.
  [[nodiscard]] Simplex with(Vec3 point) const {
    Simplex next{{point}, 1, point, dot(point, point)};
    for (std::size_t i = 0; i < count; ++i) {
      next.try_edge(point, points[i]);
      for (std::size_t j = 0; j < i; ++j) next.try_face(point, points[i], points[j]);
    }
    return next;
  }
};

}  // namespace

bool are_cores_apart(const PlacedPiece& a, const PlacedPiece& b, double distance, Vec3 travel) {
  // In the first one's frame.
  const Rotation back = a.pose.rotation.inverse();
  const Vec3 origin = back * (b.pose.position - a.pose.position);
  const Mat3 axes = (back * b.pose.rotation).matrix();
  const Mat3 inverse = axes.transposed();
  const Vec3 path = back * travel;
  const double needed = (distance + separation_rounding) * (distance + separation_rounding);
  Simplex simplex;
  Vec3 axis = origin;
  for (int i = 0; i < most_axes; ++i) {
    const Vec3 point = origin + axes * b.piece.support(inverse * -axis) - a.piece.support(axis) +
                       (dot(path, axis) < 0 ? path : Vec3{});
    const double gap = dot(point, axis);
    if (gap > 0 && gap * gap > needed * dot(axis, axis)) return true;
    const Simplex next = simplex.with(point);
    if (next.square <= needed || next.square >= simplex.square) break;
    simplex = next;
    axis = simplex.nearest;
  }
  return false;
}

}  // namespace periapse
