#include "encounter/convex.hpp"

#include <BulletCollision/CollisionShapes/btConvexInternalShape.h>
#include <BulletCollision/NarrowPhaseCollision/btGjkEpa2.h>

#include <algorithm>

#include "core/overloaded.hpp"
#include "encounter/separation.hpp"
#include "flight/bullet_vectors.hpp"

namespace periapse {
namespace {

constexpr double usual_margin = 0.02;  // m
constexpr double deepest_gap = 2 * usual_margin;
constexpr double least_core_gap = 1e-6;  // m
constexpr int tube_walls = 12;
constexpr double face_tilt = 0.02;  // rad within which a face counts as flat on

double margin_for(double thickness) { return std::min(usual_margin, thickness / 4); }

Piece cone_piece(PartIndex part, const Cone& cone, const Pose& pose) {
  const double widest = std::max(cone.bottom_radius, cone.top_radius);
  const double margin = margin_for(std::min(cone.height, widest));
  return {part, pose,
          Cone{std::max(0.0, cone.bottom_radius - margin), std::max(0.0, cone.top_radius - margin),
               cone.height - 2 * margin},
          margin, length({widest, cone.height / 2, 0})};
}

Piece slab_piece(PartIndex part, Vec3 size, const Pose& pose) {
  const double margin = margin_for(std::min({size.x, size.y, size.z}));
  return {part, pose, Slab{size - Vec3{2, 2, 2} * margin}, margin, length(size) / 2};
}

Piece mesh_piece(PartIndex part, const TriangleMesh& mesh, const Pose& pose) {
  Bounds box;
  for (const Vec3 vertex : mesh.vertices) box.include(vertex);
  const Vec3 size = box.size();
  const double margin = margin_for(std::min({size.x, size.y, size.z}));
  const auto shrunk = [&](double offset, double side) {
    return side > 0 ? offset * (1 - 2 * margin / side) : 0;
  };
  auto core = std::make_shared<TriangleMesh>();
  core->vertices.reserve(mesh.vertices.size());
  for (const Vec3 vertex : mesh.vertices) {
    const auto [x, y, z] = vertex - box.centre();
    core->vertices.push_back({shrunk(x, size.x), shrunk(y, size.y), shrunk(z, size.z)});
  }
  return {part, pose * Pose{box.centre()}, Mesh(std::move(core)), margin, length(size) / 2};
}

void add_walls(std::vector<Piece>& pieces, PartIndex part, const Cylinder& tube, const Pose& pose) {
  const Vec3 size{tube.radius - tube.inner_radius, 2 * pi * tube.radius / tube_walls, tube.height};
  for (int i = 0; i < tube_walls; ++i) {
    const Pose turn{{}, Rotation::about({0, 0, 2 * pi * i / tube_walls})};
    pieces.push_back(slab_piece(part, size, pose * turn * Pose{{tube.radius - size.x / 2, 0, 0}}));
  }
}

Vec3 support_of_mesh(const TriangleMesh& mesh, Vec3 direction) {
  return std::ranges::max(mesh.vertices, {}, [&](Vec3 vertex) { return dot(vertex, direction); });
}

Vec3 support_of_core(const Piece& piece, Vec3 direction) {
  if (const auto* cone = std::get_if<Cone>(&piece.core)) {
    const double across = length({direction.x, direction.y, 0});
    const bool is_top =
        (cone->top_radius - cone->bottom_radius) * across + cone->height * direction.z > 0;
    const double scale =
        across > 0 ? (is_top ? cone->top_radius : cone->bottom_radius) / across : 0;
    return {direction.x * scale, direction.y * scale, (is_top ? cone->height : -cone->height) / 2};
  }
  if (const auto* slab = std::get_if<Slab>(&piece.core)) {
    return Vec3{std::copysign(slab->size.x, direction.x), std::copysign(slab->size.y, direction.y),
                std::copysign(slab->size.z, direction.z)} /
           2;
  }
  return support_of_mesh(*std::get<Mesh>(piece.core), direction);
}

Vec3 support_of(const PlacedPiece& placed, Vec3 direction) {
  return placed.pose * support_of_core(placed.piece, placed.pose.rotation.inverse() * direction);
}

/// A core as Bullet sees it, already placed. Bullet's own shapes share a table as they are built.
class BulletCore final : public btConvexInternalShape {
 public:
  explicit BulletCore(const PlacedPiece& placed) : placed_(placed) {
    m_shapeType = CUSTOM_CONVEX_SHAPE_TYPE;
  }

  /// GJK calls it some forty times for a gap, and unflattened it mostly passes vectors about.
  [[nodiscard, gnu::flatten]] btVector3 localGetSupportingVertexWithoutMargin(
      const btVector3& direction) const override {
    return to_bullet(support_of(placed_, from_bullet(direction)));
  }
  void batchedUnitVectorGetSupportingVertexWithoutMargin(const btVector3* directions,
                                                         btVector3* points,
                                                         int count) const override {
    std::transform(directions, directions + count, points, [this](const btVector3& direction) {
      return localGetSupportingVertexWithoutMargin(direction);
    });
  }
  void calculateLocalInertia(btScalar /*mass*/, btVector3& inertia) const override {
    inertia.setZero();
  }
  [[nodiscard]] const char* getName() const override { return "core"; }

 private:
  const PlacedPiece& placed_;
};

struct Span {
  double low;
  double high;
};

/// How far, along `side`, the feature runs with which a piece faces `outward`.
Span feature_span(const PlacedPiece& placed, Vec3 outward, Vec3 side) {
  return {dot(support_of(placed, outward - side * face_tilt), side),
          dot(support_of(placed, outward + side * face_tilt), side)};
}

}  // namespace

Vec3 Piece::support(Vec3 direction) const { return support_of_core(*this, direction); }

void add_pieces(std::vector<Piece>& pieces, PartIndex part, const Shape& shape, const Pose& pose,
                bool is_hollow) {
  std::visit(
      Overloaded{
          [](std::monostate) {},
          [&](const Cylinder& tube) {
            if (is_hollow && tube.inner_radius > 0) return add_walls(pieces, part, tube, pose);
            pieces.push_back(cone_piece(part, {tube.radius, tube.radius, tube.height}, pose));
          },
          [&](const Cone& cone) { pieces.push_back(cone_piece(part, cone, pose)); },
          [&](const Slab& slab) { pieces.push_back(slab_piece(part, slab.size, pose)); },
          [&](const Sphere& sphere) {
            pieces.push_back({part, pose, Slab{}, sphere.radius, sphere.radius});
          },
          [&](const Mesh& mesh) {
            if (!mesh->vertices.empty()) pieces.push_back(mesh_piece(part, *mesh, pose));
          },
      },
      shape);
}

std::optional<Gap> gap_between(const PlacedPiece& a, const PlacedPiece& b) {
  const BulletCore first(a);
  const BulletCore second(b);
  const Vec3 guess = a.pose.position - b.pose.position;
  btGjkEpaSolver2::sResults result;
  const btTransform& identity = btTransform::getIdentity();
  if (!btGjkEpaSolver2::Distance(&first, identity, &second, identity, to_bullet(guess), result))
    return std::nullopt;
  const double distance = result.distance - a.piece.margin - b.piece.margin;
  if (result.distance < least_core_gap || distance < -deepest_gap) return std::nullopt;
  const Vec3 normal = from_bullet(result.normal);
  return Gap{distance, normal, from_bullet(result.witnesses[0]) - normal * a.piece.margin};
}

bool is_sunken(const PlacedPiece& a, const PlacedPiece& b) {
  const double least = std::max(least_core_gap, a.piece.margin + b.piece.margin - deepest_gap);
  return !are_cores_apart(a, b, least) && !gap_between(a, b);
}

std::size_t spread_contact(const PlacedPiece& a, const PlacedPiece& b, const Gap& gap,
                           std::array<Vec3, 4>& points) {
  const Vec3 normal = gap.normal;
  const Vec3 axis = (a.piece.radius < b.piece.radius ? a : b).pose.rotation * Vec3{0, 0, 1};
  const Vec3 along = std::abs(dot(axis, normal)) < 0.9
                         ? normalized(axis - normal * dot(axis, normal))
                         : any_perpendicular(normal);
  const std::array sides = {along, cross(normal, along)};
  std::array<Span, 2> shared{};
  std::array<bool, 2> is_face = {true, true};
  for (std::size_t i = 0; i < 2; ++i) {
    const Span ours = feature_span(a, -normal, sides[i]);
    const Span theirs = feature_span(b, normal, sides[i]);
    is_face = {is_face[0] && ours.high - ours.low > 4 * face_tilt * a.piece.radius,
               is_face[1] && theirs.high - theirs.low > 4 * face_tilt * b.piece.radius};
    shared[i] = {std::max(ours.low, theirs.low), std::min(ours.high, theirs.high)};
  }
  if ((!is_face[0] && !is_face[1]) || shared[0].low > shared[0].high ||
      shared[1].low > shared[1].high) {
    points[0] = gap.point;
    return 1;
  }
  const Vec3 middle = normal * dot(gap.point, normal) +
                      sides[0] * ((shared[0].low + shared[0].high) / 2) +
                      sides[1] * ((shared[1].low + shared[1].high) / 2);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const auto [low, high] = shared[i / 2];
    points[i] = middle + sides[i / 2] * ((i % 2 == 0 ? high - low : low - high) / 2);
  }
  return points.size();
}

}  // namespace periapse
