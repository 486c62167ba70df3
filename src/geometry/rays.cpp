// The distance along a ray to each shape's surface, in the shape's own frame; infinite for a miss.
#include <algorithm>

#include "periapse/geometry.hpp"

namespace periapse {
namespace {

/// The least root, ahead and accepted, of a t^2 + 2 b t + c.
template <class Accept>
double first_root(double a, double b, double c, const Accept& accept) {
  const double discriminant = b * b - a * c;
  if (discriminant < 0) return infinity;
  const double q = -(b + std::copysign(std::sqrt(discriminant), b));
  double first = infinity;
  for (const double root : {q / a, c / q}) {
    if (root >= 0 && root < first && accept(root)) first = root;
  }
  return first;
}

double to_side(const Ray& ray, const Cone& cone) {
  const auto [start, way] = ray;
  const double slope = (cone.top_radius - cone.bottom_radius) / cone.height;
  const double radius = (cone.top_radius + cone.bottom_radius) / 2 + slope * start.z;
  const double growth = slope * way.z;
  return first_root(way.x * way.x + way.y * way.y - growth * growth,
                    start.x * way.x + start.y * way.y - radius * growth,
                    start.x * start.x + start.y * start.y - radius * radius, [&](double t) {
                      return std::abs(ray.origin.z + t * ray.direction.z) <= cone.height / 2;
                    });
}

double to_ring(const Ray& ray, double height, double inner_radius, double radius) {
  const double t = (height - ray.origin.z) / ray.direction.z;
  const Vec3 point = ray.origin + ray.direction * t;
  const double off_axis = length({point.x, point.y, 0});
  return t >= 0 && off_axis >= inner_radius && off_axis <= radius ? t : infinity;
}

double distance_to(const Ray& /*ray*/, std::monostate /*none*/) { return infinity; }

double distance_to(const Ray& ray, const Cylinder& cylinder) {
  const auto [radius, height, inner] = cylinder;
  return std::min({to_side(ray, {radius, radius, height}),
                   inner > 0 ? to_side(ray, {inner, inner, height}) : infinity,
                   to_ring(ray, height / 2, inner, radius),
                   to_ring(ray, -height / 2, inner, radius)});
}

double distance_to(const Ray& ray, const Cone& cone) {
  return std::min({to_side(ray, cone), to_ring(ray, cone.height / 2, 0, cone.top_radius),
                   to_ring(ray, -cone.height / 2, 0, cone.bottom_radius)});
}

double distance_to(const Ray& ray, const Slab& slab) {
  double enter = -infinity;
  double leave = infinity;
  for (const auto axis : {&Vec3::x, &Vec3::y, &Vec3::z}) {
    const double half = slab.size.*axis / 2;
    const double start = ray.origin.*axis;
    const double rate = ray.direction.*axis;
    if (rate == 0 && std::abs(start) > half) return infinity;
    if (rate == 0) continue;
    enter = std::max(enter, (-std::copysign(half, rate) - start) / rate);
    leave = std::min(leave, (std::copysign(half, rate) - start) / rate);
  }
  if (enter > leave || leave < 0) return infinity;
  return enter >= 0 ? enter : leave;
}

double distance_to(const Ray& ray, const Sphere& sphere) {
  return first_root(1, dot(ray.origin, ray.direction),
                    dot(ray.origin, ray.origin) - sphere.radius * sphere.radius,
                    [](double) { return true; });
}

double distance_to(const Ray& ray, const Mesh& mesh) {
  constexpr double slack = 1e-12;  // so that no ray slips between two triangles
  double first = infinity;
  for (const auto& [i, j, k] : mesh->triangles) {
    const Vec3 corner = mesh->vertices[i];
    const Mat3 edges{mesh->vertices[j] - corner, mesh->vertices[k] - corner, -ray.direction};
    if (dot(edges.x, cross(edges.y, edges.z)) == 0) continue;
    const auto [u, v, t] = edges.solve(ray.origin - corner);
    if (u >= -slack && v >= -slack && u + v <= 1 + slack && t >= 0) first = std::min(first, t);
  }
  return first;
}

}  // namespace

std::optional<RayHit> cast_ray(std::span<const Component> tree, const Ray& ray,
                               const Articulation& articulation,
                               std::initializer_list<Role> roles) {
  RayHit first{infinity};
  for_each_shape(tree, articulation, [&](const Component& component, const Pose& pose) {
    if (std::ranges::find(roles, component.role) == roles.end()) return;
    const Pose back = pose.inverse();
    const Ray local{back * ray.origin, back.rotation * ray.direction};
    const double distance =
        std::visit([&](const auto& shape) { return distance_to(local, shape); }, component.shape);
    if (distance < first.distance) first = {distance, &component};
  });
  return first.component != nullptr ? std::optional(first) : std::nullopt;
}

}  // namespace periapse
