// Shapes of our own for the parts that move others. Their sizes come from their nodes and cubes.
#include <algorithm>

#include "ksp/part_fitting.hpp"

namespace periapse::ksp {
namespace {

constexpr Colour base_colour{96, 102, 114};
constexpr Colour head_colour{232, 176, 56};

Component block(Shape shape, Vec3 position, Colour colour, Rotation rotation = {}) {
  return {.shape = std::move(shape), .pose = {tidy(position), rotation}, .colour = colour};
}

/// A plate that runs from the pivot to a node, and ends in a pad for it.
std::vector<Component> leaf(const AttachNode& node, Vec3 axis, double width, Colour colour) {
  const double depth = dot(node.position, node.direction);
  const Vec3 along = node.position - node.direction * depth;
  const Vec3 across = cross(axis, node.direction);
  const Rotation rotation =
      Rotation::from_axes({across, cross(node.direction, across), node.direction});
  if (length(along) > depth)
    return {block(Slab{tidy(Vec3{2 * length(along), width, 0.8 * depth})},
                  along + node.direction * (0.6 * depth), colour, rotation)};
  return {
      block(Slab{tidy(Vec3{0.7 * depth, 0.7 * width, depth})}, node.position / 2, colour, rotation),
      block(Cylinder{tidy(0.4 * width), tidy(0.15 * depth)}, node.position * 0.925, colour,
            rotation)};
}

}  // namespace

std::vector<Component> servo_shapes(const Servo& servo, const AttachNode& bottom,
                                    const AttachNode& top, const DragCube& cube) {
  std::vector<Component> base;
  Component head{.joint = Joint{Channel::servo, servo.axis}};
  const double radius = tidy(std::min(cube.size.x, cube.size.y) / 2);
  const double height = top.position.z - bottom.position.z;
  const auto drum = [&](double share, double from, double to, Colour colour) {
    return block(Cylinder{tidy(share * radius), tidy(std::max(to - from, 0.01))},
                 {0, 0, (from + to) / 2}, colour);
  };
  if (servo.kind == ServoKind::hinge) {
    const double width = std::abs(dot(cube.size, servo.axis));
    base = leaf(bottom, servo.axis, width, base_colour);
    base.push_back(block(
        Cylinder{tidy(std::max(0.5 * dot(bottom.position, bottom.direction), 0.01)), tidy(width)},
        {}, base_colour, Rotation::between({0, 0, 1}, servo.axis)));
    head.children = leaf(top, servo.axis, 0.9 * width, head_colour);
  } else if (servo.kind == ServoKind::piston) {
    // The rod is in lengths, each of which slides its share of the stroke.
    const int lengths = static_cast<int>(
        std::clamp(std::ceil((servo.high - servo.low) / (0.85 * height)), 1.0, 4.0));
    base = {drum(1, bottom.position.z, top.position.z - 0.1 * height, base_colour)};
    for (int i = 1; i <= lengths; ++i) {
      Component& rod = (i < lengths ? base : head.children)
                           .emplace_back(drum(0.9 - 0.13 * i, bottom.position.z + 0.05 * height,
                                              top.position.z - 0.05 * height, {200, 204, 212}));
      if (i < lengths) rod.joint = Joint{Channel::servo, {}, servo.axis * i / lengths};
    }
    head.joint = Joint{Channel::servo, {}, servo.axis};
    head.children.push_back(drum(1, top.position.z - 0.08 * height, top.position.z, head_colour));
  } else {
    const double middle = bottom.position.z + 0.55 * height;
    base = {drum(1, bottom.position.z, middle, base_colour)};
    head.children = {drum(0.85, middle, top.position.z, head_colour),
                     block(Slab{tidy(Vec3{1.9 * radius, 0.2 * radius + 0.01, 0.3 * height + 0.01})},
                           {0, 0, (middle + top.position.z) / 2}, base_colour)};
  }
  base.push_back(std::move(head));
  return base;
}

}  // namespace periapse::ksp
