// Walking a tree of components, and the box round it.
#include <algorithm>

#include "core/overloaded.hpp"
#include "periapse/geometry.hpp"

namespace periapse {
namespace {

Pose posed(const Component& component, const Articulation& articulation) {
  if (!component.joint) return component.pose;
  const std::array values = {articulation.deployment, articulation.pitch, articulation.yaw,
                             articulation.servo};
  const double value = values.at(static_cast<std::size_t>(component.joint->channel));
  return component.pose *
         Pose{component.joint->slide * value, Rotation::about(component.joint->turn * value)};
}

void include_around(Bounds& bounds, Vec3 centre, Vec3 reach) {
  bounds.include(centre - reach);
  bounds.include(centre + reach);
}

void include_disc(Bounds& bounds, const Pose& pose, double height, double radius) {
  const Mat3 axes = pose.rotation.matrix();
  const Vec3 reach{length({axes.x.x, axes.y.x, 0}), length({axes.x.y, axes.y.y, 0}),
                   length({axes.x.z, axes.y.z, 0})};
  include_around(bounds, pose * Vec3{0, 0, height}, reach * radius);
}

void include_shape(Bounds& bounds, const Shape& shape, const Pose& pose) {
  const auto include_cone = [&](const Cone& cone) {
    include_disc(bounds, pose, -cone.height / 2, cone.bottom_radius);
    include_disc(bounds, pose, cone.height / 2, cone.top_radius);
  };
  std::visit(Overloaded{
                 [](std::monostate) {},
                 [&](const Cylinder& cylinder) {
                   include_cone({cylinder.radius, cylinder.radius, cylinder.height});
                 },
                 include_cone,
                 [&](const Slab& slab) {
                   const auto [x, y, z] = slab.size / 2;
                   for (const Vec3 corner : {Vec3{x, y, z}, {-x, y, z}, {x, -y, z}, {-x, -y, z}}) {
                     include_around(bounds, pose.position, pose.rotation * corner);
                   }
                 },
                 [&](const Sphere& sphere) {
                   include_around(bounds, pose.position, Vec3{1, 1, 1} * sphere.radius);
                 },
                 [&](const Mesh& mesh) {
                   for (const Vec3 vertex : mesh->vertices) bounds.include(pose * vertex);
                 },
             },
             shape);
}

}  // namespace

void for_each_shape(std::span<const Component> tree, const Articulation& articulation,
                    const ComponentVisitor& visit, const Pose& origin) {
  for (const Component& component : tree) {
    const Pose pose = origin * posed(component, articulation);
    if (!std::holds_alternative<std::monostate>(component.shape)) visit(component, pose);
    for_each_shape(component.children, articulation, visit, pose);
  }
}

bool has_joint(std::span<const Component> tree, Channel channel) {
  return std::ranges::any_of(tree, [&](const Component& component) {
    return (component.joint && component.joint->channel == channel) ||
           has_joint(component.children, channel);
  });
}

void Bounds::include(Vec3 point) {
  low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
  high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
}

Bounds bounds_of(std::span<const Component> tree, const Articulation& articulation,
                 const Pose& origin) {
  Bounds bounds;
  const auto include = [&](const Component& component, const Pose& pose) {
    if (component.role == Role::solid) include_shape(bounds, component.shape, pose);
  };
  for_each_shape(tree, articulation, include, origin);
  return bounds;
}

}  // namespace periapse
