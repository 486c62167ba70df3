#include <algorithm>

#include "core/elementary.hpp"
#include "geometry/meshing.hpp"
#include "ksp/part_fitting.hpp"

namespace periapse::ksp {
namespace {

constexpr Colour white{226, 228, 232};
constexpr Colour grey{150, 154, 162};
constexpr Colour dark{70, 73, 80};
constexpr Colour flame{255, 176, 84};

using Shapes = std::vector<Component>;

/// A cube, seen along one axis.
struct Outline {
  const DragCube& cube;

  /// How much of the box's face across `axis` the silhouette covers.
  [[nodiscard]] double fill(std::size_t axis) const {
    const auto [x, y, z] = cube.size;
    return std::min(1.0, cube.area[2 * axis] / std::array{y * z, x * z, x * y}.at(axis));
  }

  [[nodiscard]] bool is_round(std::size_t axis) const {
    const std::array sides = {cube.size.x, cube.size.y, cube.size.z};
    const double ratio = sides.at((axis + 1) % 3) / sides.at((axis + 2) % 3);
    return ratio > 0.8 && ratio < 1.25 && fill(axis) < 0.9;
  }

  [[nodiscard]] double radius() const {
    return tidy(std::max(0.005, std::min(cube.size.x, cube.size.y) / 2));
  }
  [[nodiscard]] double height() const { return tidy(cube.size.z); }
  [[nodiscard]] Vec3 centre() const { return tidy(cube.centre); }
};

Component piece(Shape shape, Vec3 position, Colour colour, Vec3 turn = {}) {
  return {
      .shape = std::move(shape), .pose = {tidy(position), Rotation::about(turn)}, .colour = colour};
}

/// The size of the widest stack node that faces up, or down; -1 if none does.
int end_size(const PartType& type, double side) {
  int size = -1;
  for (const AttachNode& node : type.nodes) {
    if (node.name != surface_node && side * node.direction.z > 0.5)
      size = std::max(size, node.size);
  }
  return size;
}

/// A tube, a cylinder, or a frustum that narrows toward its smaller node or more streamlined end.
Component solid_of_revolution(const PartType& type, const Outline& outline, Colour colour) {
  const int top = end_size(type, 1);
  const int bottom = end_size(type, -1);
  const bool in_stack = top >= 0 && bottom >= 0;
  const double radius = outline.radius();
  const double side = std::min(outline.fill(0), outline.fill(1));
  if (in_stack && outline.fill(2) < 0.55 && side > 0.6) {
    const double inner = std::sqrt(std::max(0.0, radius * radius - outline.cube.area[4] / pi));
    return piece(Cylinder{radius, outline.height(), tidy(std::min(inner, 0.97 * radius))},
                 outline.centre(), colour);
  }
  const double lean =
      top != bottom ? bottom - top : outline.cube.coefficient[5] - outline.cube.coefficient[4];
  if (side > 0.88 || std::abs(lean) < 0.06)
    return piece(Cylinder{radius, outline.height()}, outline.centre(), colour);
  const double narrow = tidy(radius * std::max(0.0, 2 * side - 1));
  return piece(
      lean > 0 ? Cone{radius, narrow, outline.height()} : Cone{narrow, radius, outline.height()},
      outline.centre(), colour);
}

Component body_of(const PartType& type, const Outline& outline, Colour colour) {
  const Vec3 size = tidy(outline.cube.size);
  const auto is_disc = [&](std::size_t axis) {
    return outline.is_round(axis) && std::abs(outline.fill(axis) - pi / 4) < 0.04;
  };
  if (is_disc(0) && is_disc(1) && is_disc(2) &&
      std::abs(outline.cube.coefficient[4] - 2.0 / 3) < 0.08) {
    return piece(Sphere{outline.radius()}, outline.centre(), colour);
  }
  if (outline.is_round(2)) return solid_of_revolution(type, outline, colour);
  if (is_disc(0))
    return piece(Cylinder{tidy(size.z / 2), size.x}, outline.centre(), colour, {0, pi / 2, 0});
  if (is_disc(1))
    return piece(Cylinder{tidy(size.z / 2), size.y}, outline.centre(), colour, {pi / 2, 0, 0});
  if (type.node("top") == nullptr && type.node("bottom") == nullptr)
    return piece(Slab{size}, outline.centre(), colour);
  // A fuselage that is wider than it is deep.
  const double x = size.x / 2;
  const double y = size.y / 2;
  const double flat = tidy(x * std::clamp(2 * outline.fill(2) - 1, 0.2, 0.9));
  const std::array<Vec3, 6> section = {
      {{x, 0, 0}, {flat, y, 0}, {-flat, y, 0}, {-x, 0, 0}, {-flat, -y, 0}, {flat, -y, 0}}};
  return piece(extrude(section, {0, 0, size.z}), outline.centre(), colour);
}

/// A plate whose leading edge sweeps back from the root just enough to give the cube's area.
Shapes wing_shapes(const PartType& type, const Wing& wing, const Outline& outline) {
  const auto [span, thickness, chord] = tidy(outline.cube.size);
  const AttachNode* skin = type.node(surface_node);
  const double root =
      skin != nullptr && skin->position.x < outline.cube.centre.x ? -span / 2 : span / 2;
  const double tip_chord = tidy(chord * std::clamp(2 * outline.fill(1) - 1, 0.05, 1.0));
  const std::array<Vec3, 4> plan = {{{root, 0, -chord / 2},
                                     {-root, 0, -chord / 2},
                                     {-root, 0, tip_chord - chord / 2},
                                     {root, 0, chord / 2}}};
  Component plate = piece(outline.fill(1) > 0.93 ? Shape(Slab{{span, thickness, chord}})
                                                 : extrude(plan, {0, thickness, 0}),
                          outline.centre(), white);
  if (wing.range > 0) plate.joint = Joint{Channel::pitch, {wing.range, 0, 0}};
  return {plate};
}

/// A body, and under it a bell that hangs from its gimbal, with the plume below that.
Shapes engine_shapes(const PartType& type, const Outline& outline) {
  const Engine& engine = type.figures<Engine>();
  const AttachNode* top = type.node("top");
  const bool has_tank =
      std::ranges::any_of(type.tanks, [](const Tank& tank) { return tank.amount > 50; });
  const double radius =
      top != nullptr && has_tank ? std::min(outline.radius(), radius_of(*top)) : outline.radius();
  const bool is_jet = engine.kind == EngineKind::air_breathing;
  const double bell =
      tidy(std::min(outline.height() * (is_jet ? 0.35 : 0.6), (has_tank ? 1.2 : 2.4) * radius));
  const double mouth = tidy(radius * (is_jet ? 0.55 : 0.8));
  const Vec3 throat = engine.position + Vec3{0, 0, bell};

  Component plume = piece(Cone{3 * mouth, mouth, 12 * mouth}, {0, 0, -bell - 6 * mouth}, flame);
  plume.role = Role::exhaust;
  plume.luminosity = 1;
  Component mount{.pose = {tidy(throat)}};
  mount.children = {
      piece(Cone{mouth, tidy(radius * (is_jet ? 0.95 : 0.3)), bell}, {0, 0, -bell / 2}, dark),
      plume};
  if (type.has<Gimbal>()) {
    const Component inner{.joint = Joint{Channel::yaw, {0, type.figures<Gimbal>().range, 0}},
                          .children = mount.children};
    mount.joint = Joint{Channel::pitch, {type.figures<Gimbal>().range, 0, 0}};
    mount.children = {inner};
  }
  const double rest = tidy(std::max(outline.height() - bell, 0.01));
  const Shape body = has_tank || is_jet || engine.kind == EngineKind::solid
                         ? Shape(Cylinder{radius, rest})
                         : Cone{tidy(0.45 * radius), radius, rest};
  return {piece(body, throat + Vec3{0, 0, rest / 2}, has_tank ? white : grey), mount};
}

/// A strut from the host to a foot or a tyre. One that retracts folds up from its hinge.
Shapes wheel_shapes(const PartType& type, const Wheel& wheel, const Outline& outline) {
  const AttachNode* skin = type.node(surface_node);
  const Vec3 hinge = tidy(
      skin != nullptr ? skin->position : outline.cube.centre + Vec3{0, 0, outline.cube.size.z / 2});
  const double radius =
      tidy(std::clamp(wheel.radius, 0.05, std::max(0.05, outline.cube.size.z / 2)));
  const Vec3 reach = wheel.contact - hinge + Vec3{0, 0, wheel.is_leg ? 0.03 : radius};
  const Vec3 fold = wheel.is_leg ? Rotation::between(reach, {0, 0, 1}).turn() : Vec3{pi / 2, 0, 0};
  Component leg{.pose = {hinge}};
  leg.children = {
      piece(Cylinder{tidy(0.03 + 0.03 * length(reach)), tidy(std::max(length(reach), 0.02))},
            reach / 2, grey, Rotation::between({0, 0, 1}, -reach).turn()),
      wheel.is_leg ? piece(Cylinder{tidy(1.5 * radius), 0.06}, reach, dark)
                   : piece(Cylinder{radius, tidy(0.7 * radius)}, reach, dark, {0, pi / 2, 0})};
  if (wheel.retracts) {
    leg.pose.rotation = Rotation::about(fold);
    leg.joint = Joint{Channel::deployment, -fold};
  }
  return {leg};
}

/// Eight walls round the hold, of which the four on its back are two doors. Open ends get triggers.
Shapes bay_shapes(const Bay& bay, const Outline& outline) {
  constexpr double wall = 0.03;
  const double stretch = 1 / elementary::sin_cos(pi / 16).cos;
  const auto corner = [&](int i) {
    const auto [sin, cos] = elementary::sin_cos(i * pi / 4);
    return tidy(Vec3{cos * bay.radius, sin * std::min(bay.radius, outline.cube.size.y / 2), 0} *
                stretch);
  };
  Shapes shapes = {
      {.pose = {bay.centre + corner(4)}, .joint = Joint{Channel::deployment, {0, 0, -0.75 * pi}}},
      {.pose = {bay.centre + corner(8)}, .joint = Joint{Channel::deployment, {0, 0, 0.75 * pi}}}};
  for (int i = 0; i < 8; ++i) {
    const Vec3 edge = corner(i + 1) - corner(i);
    const Vec3 middle = bay.centre + (corner(i) + corner(i + 1)) / 2;
    const Vec3 origin = i < 4 ? Vec3{} : shapes[i < 6 ? 0 : 1].pose.position;
    const double turn = to_radians(std::round(to_degrees(elementary::atan2(edge.y, edge.x))));
    (i < 4 ? shapes : shapes[i < 6 ? 0 : 1].children)
        .push_back(piece(Slab{{tidy(length(edge) + wall), wall, bay.length}}, middle - origin,
                         white, {0, 0, turn}));
  }
  for (const double side : {1.0, -1.0}) {
    shapes.push_back(piece(Cylinder{bay.radius, wall},
                           bay.centre + Vec3{0, 0, side * (bay.length - wall) / 2}, grey));
    if (std::ssize(bay.open_ends) > (side > 0 ? 0 : 1)) shapes.back().role = Role::trigger;
  }
  return shapes;
}

/// A slim tower at the far side of the box, with an arm to the host.
Shapes clamp_shapes(const AttachNode& grip, const Outline& outline) {
  const Vec3 reach = outline.cube.centre - grip.position;
  const Vec3 arm = Vec3{reach.x, reach.y, 0} * 1.5;
  return {
      piece(Slab{{0.5, 0.5, outline.height()}}, grip.position + arm + Vec3{0, 0, reach.z}, grey),
      piece(Slab{tidy(Vec3{std::abs(arm.x) + 0.25, std::abs(arm.y) + 0.25, 0.25})},
            grip.position + arm / 2, grey)};
}

Colour colour_of(const PartType& type) {
  if (type.has<HeatShield>()) return {122, 92, 66};
  if (type.has<Generator>() && type.figures<Generator>().is_solar) return {44, 68, 132};
  if (type.has<Decoupler>()) return {214, 178, 64};
  if (type.has<Parachute>()) return {226, 112, 58};
  return type.has<CommandModule>() || !type.tanks.empty() || type.category == "Aero" ? white : grey;
}

}  // namespace

std::vector<Component> fit_shapes(const PartType& type) {
  const DragCube cube = typical_cube(type);
  const Outline outline{cube};
  if (type.has<Bay>()) return bay_shapes(type.figures<Bay>(), outline);
  if (const AttachNode* grip = type.node(surface_node); grip != nullptr && type.has<Clamp>())
    return clamp_shapes(*grip, outline);
  const AttachNode* bottom = type.node("bottom");
  const AttachNode* top = type.node("top");
  if (type.has<Servo>() && bottom != nullptr && top != nullptr)
    return servo_shapes(type.figures<Servo>(), *bottom, *top, cube);
  if (type.figures<Wing>().velocity_offset != Vec3{})
    return wing_shapes(type, type.figures<Wing>(), outline);
  if (type.has<Wheel>()) return wheel_shapes(type, type.figures<Wheel>(), outline);
  if (type.has<Engine>()) return engine_shapes(type, outline);
  const bool is_plate = cube.size.y < 0.45 * std::max(cube.size.x, cube.size.z) && top == nullptr &&
                        bottom == nullptr;
  if (type.has<Wing>() && is_plate) return wing_shapes(type, type.figures<Wing>(), outline);
  return {body_of(type, outline, colour_of(type))};
}

}  // namespace periapse::ksp
