#include "flight/footprint.hpp"

#include <algorithm>

#include "core/elementary.hpp"
#include "core/overloaded.hpp"
#include "vessel/part_queries.hpp"

namespace periapse {
namespace {

constexpr int rim_points = 12;

void add_rim(std::vector<Knob>& knobs, const Pose& pose, double height, double radius) {
  static const auto circle = [] {
    std::array<elementary::SinCos, rim_points> points;
    for (int i = 0; auto& point : points) point = elementary::sin_cos(2 * pi * i++ / rim_points);
    return points;
  }();
  for (const auto [sin, cos] : std::span(circle).first(radius > 0 ? rim_points : 1))
    knobs.push_back({pose * Vec3{radius * cos, radius * sin, height}});
}

/// The furthest vertex toward each face, edge and corner of a cube.
void add_extremes(std::vector<Knob>& knobs, const Pose& pose, std::span<const Vec3> vertices) {
  if (vertices.size() <= 26) {
    for (const Vec3 vertex : vertices) knobs.push_back({pose * vertex});
    return;
  }
  for (const double x : {-1, 0, 1}) {
    for (const double y : {-1, 0, 1}) {
      for (const double z : {-1, 0, 1}) {
        const auto along = [&](Vec3 vertex) { return dot(vertex, {x, y, z}); };
        knobs.push_back({pose * std::ranges::max(vertices, {}, along)});
      }
    }
  }
}

void add_shape(std::vector<Knob>& knobs, const Shape& shape, const Pose& pose) {
  const auto add_cone = [&](const Cone& cone) {
    add_rim(knobs, pose, -cone.height / 2, cone.bottom_radius);
    add_rim(knobs, pose, cone.height / 2, cone.top_radius);
  };
  std::visit(Overloaded{
                 [](std::monostate) {},
                 [&](const Cylinder& tube) { add_cone({tube.radius, tube.radius, tube.height}); },
                 add_cone,
                 [&](const Slab& slab) {
                   const auto [x, y, z] = slab.size / 2;
                   for (const Vec3 corner : {Vec3{x, y, z}, {-x, y, z}, {x, -y, z}, {-x, -y, z}})
                     knobs.insert(knobs.end(), {{pose * corner}, {pose * -corner}});
                 },
                 [&](const Sphere& sphere) { knobs.push_back({pose.position, sphere.radius}); },
                 [&](const Mesh& mesh) { add_extremes(knobs, pose, mesh->vertices); },
             },
             shape);
}

/// One that retracts comes out from its part's origin.
Knob knob_of(const Part& part, const Wheel& wheel) {
  const double out = wheel.retracts ? part.deployment() : 1;
  const double radius = wheel.is_leg ? 0 : wheel.radius;
  return {part.pose * ((wheel.contact + Vec3{0, 0, radius}) * out), radius * out};
}

void add_hull(std::vector<Knob>& knobs, const Part& part) {
  const auto add = [&](const Component& component, const Pose& pose) {
    if (component.role == Role::solid) add_shape(knobs, component.shape, pose);
  };
  for_each_shape(part.type->shapes, stance_of(part), add, part.pose);
  const double floor = shell_floor(part);
  for (const auto [height, radius] : part.shell) add_rim(knobs, part.pose, floor + height, radius);
}

Knob bounds_round(std::span<const Knob> knobs) {
  Bounds box;
  for (const Knob& knob : knobs) box.include(knob.centre);
  Knob bounds{box.centre()};
  for (const Knob& knob : knobs)
    bounds.radius = std::max(bounds.radius, length(knob.centre - bounds.centre) + knob.radius);
  return bounds;
}

}  // namespace

Footprint::Footprint(const Craft& craft) {
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    const auto& wheel = part.type->figures<Wheel>();
    Patch patch{.part = i, .bounds = {}, .first = knobs.size()};
    if (part.type->has<Wheel>() && (!wheel.retracts || part.deployment() > 0)) {
      knobs.push_back(knob_of(part, wheel));
      patch.is_sprung = true;
      ++sprung_count;
    } else if (!part.type->has<Wheel>() && !part.type->has<Link>()) {
      add_hull(knobs, part);
    }
    // Whatever it is, a vessel must stand on something.
    if (knobs.empty() && i + 1 == craft.parts.size()) knobs.push_back({part.pose.position, 0.1});
    patch.count = knobs.size() - patch.first;
    patch.bounds = bounds_round(knobs_of(patch));
    if (patch.count > 0) patches.push_back(patch);
  }
}

double Footprint::extent(Vec3 point, Vec3 direction) const {
  double most = -infinity;
  for (const Knob& knob : knobs)
    most = std::max(most, dot(knob.centre - point, direction) + knob.radius);
  return most;
}

double Footprint::clearance(const Pose& pose, const Relief& relief, double body_radius) const {
  double least = infinity;
  for (const Patch& patch : patches) {
    const Vec3 centre = pose * patch.bounds.centre;
    const GroundSample ground = relief.at(centre);
    const double above =
        (length(centre) - body_radius - ground.height) * dot(ground.normal, normalized(centre));
    const Vec3 normal = pose.rotation.inverse() * ground.normal;
    for (const Knob& knob : knobs_of(patch))
      least = std::min(least, above + dot(knob.centre - patch.bounds.centre, normal) - knob.radius);
  }
  return least;
}

double reach_of(const Craft& craft, Vec3 point) {
  double reach = 0;
  for (const Part& part : craft.parts) {
    double own = part.type->reach;
    for (const auto [height, radius] : part.shell)
      own = std::max(own, 1 + length({height, radius, 0}));
    reach = std::max(reach, length(part.pose.position - point) + own);
  }
  return reach;
}

}  // namespace periapse
