#include "encounter/regions.hpp"

#include "core/overloaded.hpp"

namespace periapse {
namespace {

constexpr double caught_share = 0.5;  // of a plume's thrust, at the most; the rest is turned aside

double distance_outside(const Cone& cone, Vec3 point) {
  const double taper = (cone.top_radius - cone.bottom_radius) / cone.height;
  const double radius = (cone.top_radius + cone.bottom_radius) / 2 + taper * point.z;
  return std::max((length({point.x, point.y, 0}) - radius) / length({1, taper, 0}),
                  std::abs(point.z) - cone.height / 2);
}

double distance_outside(const TriangleMesh& mesh, Vec3 point) {
  double distance = -infinity;
  for (const auto& [i, j, k] : mesh.triangles) {
    const Vec3 corner = mesh.vertices[i];
    const Vec3 normal = cross(mesh.vertices[j] - corner, mesh.vertices[k] - corner);
    if (normal != Vec3{}) distance = std::max(distance, dot(normalized(normal), point - corner));
  }
  return distance;
}

/// The distance to the plane of the face that the point is furthest outside.
double signed_distance(const Shape& shape, Vec3 point) {
  return std::visit(Overloaded{
                        [](std::monostate) { return infinity; },
                        [&](const Cylinder& tube) {
                          const double solid =
                              distance_outside({tube.radius, tube.radius, tube.height}, point);
                          const double hollow = tube.inner_radius - length({point.x, point.y, 0});
                          return tube.inner_radius > 0 ? std::max(solid, hollow) : solid;
                        },
                        [&](const Cone& cone) { return distance_outside(cone, point); },
                        [&](const Slab& slab) {
                          return std::max({std::abs(point.x) - slab.size.x / 2,
                                           std::abs(point.y) - slab.size.y / 2,
                                           std::abs(point.z) - slab.size.z / 2});
                        },
                        [&](const Sphere& sphere) { return length(point) - sphere.radius; },
                        [&](const Mesh& mesh) { return distance_outside(*mesh, point); },
                    },
                    shape);
}

}  // namespace

Edge edge_of(const Mover& owner, PartIndex sensor, const State& other, double time) {
  const Part& part = owner.craft->parts[sensor];
  const Vec3 point = owner.pose_at(time).inverse() * (other.position + other.velocity * time);
  // The visitor captures one reference, so that it fits a `std::function` with no allocation.
  struct Search {
    Vec3 point;
    Vec3 centre;
    double distance = infinity;
    double lever = 0;  // m at which spin moves an edge; a sphere's moves only with its middle
  } search{point, owner.centre};
  const auto visit = [&search](const Component& component, const Pose& pose) {
    if (component.role != Role::sensor) return;
    search.distance =
        std::min(search.distance, signed_distance(component.shape, pose.inverse() * search.point));
    const bool is_round = std::holds_alternative<Sphere>(component.shape);
    search.lever =
        std::max(search.lever, length((is_round ? pose.position : search.point) - search.centre));
  };
  for_each_shape(part.type->shapes, part.articulation(), visit, part.pose);
  return {search.distance,
          length(other.velocity - owner.state.velocity) + length(owner.spin) * search.lever};
}

std::optional<double> next_crossing(const Mover& owner, PartIndex sensor, const State& other,
                                    bool is_inside, double from, double until) {
  // A path that grazes the edge is followed in strides of at least this.
  const double least_stride = until / 256;
  double before = from;
  for (double time = from;;) {
    const Edge edge = edge_of(owner, sensor, other, time);
    const double room = edge.room(is_inside);
    if (room < 0) {
      for (int round = 0; round < 30 && time > before; ++round) {
        const double middle = (before + time) / 2;
        (edge_of(owner, sensor, other, middle).room(is_inside) < 0 ? time : before) = middle;
      }
      return time;
    }
    if (room >= edge.speed * (until - time)) return std::nullopt;
    before = time;
    time = std::min(until, time + std::max(room / edge.speed, least_stride));
  }
}

void add_blasts(const Mover& source, const Plume& plume, double thrust, double setting,
                const Mover& target, std::vector<Blast>& blasts) {
  const Pose from = source.pose_at(0);
  const Pose to = target.pose_at(0);
  const Vec3 mouth = from * plume.mouth;
  const Vec3 direction = from.rotation * plume.direction;
  const double span = plume.length * setting;
  if (nearest_pass(mouth - target.state.position, direction, span) >
      target.reach + plume.end_radius)
    return;
  const std::size_t known = blasts.size();
  double caught = 0;
  for (const Piece& piece : target.exterior->pieces) {
    const Vec3 centre = to * piece.pose.position;
    const double size = piece.radius / std::numbers::sqrt2;
    const double along = dot(centre - mouth, direction);
    if (along < 0 || along - size > span) continue;
    const double radius =
        std::lerp(plume.mouth_radius, plume.end_radius, std::min(along, span) / plume.length);
    const Vec3 aside = centre - mouth - direction * along;
    const double overlap =
        std::min(1.0, (radius + size - length(aside)) / (2 * std::min(radius, size)));
    if (!(overlap > 0)) continue;
    const double share = overlap * std::min(1.0, size * size / (radius * radius));
    const Vec3 point = centre - aside * (size / (radius + size));
    blasts.push_back(
        {piece.part, point, direction * (thrust * caught_share * share),
         setting * overlap * plume.mouth_radius * plume.mouth_radius / (radius * radius)});
    caught += share;
  }
  for (Blast& blast : std::span(blasts).subspan(known)) {
    blast.force = blast.force / std::max(caught, 1.0);
    blast.intensity /= std::max(caught, 1.0);
  }
}

}  // namespace periapse
