#include "inputs.hpp"

#include <algorithm>
#include <array>

#include "periapse/refusal.hpp"
#include "sensors.hpp"

namespace periapse::learning {
namespace {

void point(Orders& orders, Vec3 direction) {
  orders.controls.hold = Hold::direction;
  orders.controls.direction = direction;
}

SetLoad& load_of(Orders& orders) { return orders.load ? *orders.load : orders.load.emplace(); }

void translate(Orders& orders, Vec3 input) {
  orders.controls.translation = input;
  orders.controls.rcs = true;
}

constexpr auto action_table = std::to_array<Input<Orders>>({
    {"throttle", 1, [](Orders& it, Vec3 v) { it.controls.throttle = v.x; }},
    {"pitch", 1, [](Orders& it, Vec3 v) { it.controls.rotation.x = v.x; }},
    {"yaw", 1, [](Orders& it, Vec3 v) { it.controls.rotation.y = v.x; }},
    {"roll", 1, [](Orders& it, Vec3 v) { it.controls.rotation.z = v.x; }},
    {"rotation", 3, [](Orders& it, Vec3 v) { it.controls.rotation = v; }},
    {"translation", 3, translate},
    {"lean", 2, [](Orders& it, Vec3 v) { point(it, it.axes * Vec3{v.x, v.y, 1}); }},
    {"direction", 3, [](Orders& it, Vec3 v) { point(it, it.axes * v); }},
    {"elevation", 1, [](Orders& it, Vec3 v) { it.elevation = v.x; }},
    {"heading", 1, [](Orders& it, Vec3 v) { it.heading = v.x; }},
    {"wheel_throttle", 1, [](Orders& it, Vec3 v) { it.controls.wheel_throttle = v.x; }},
    {"wheel_steering", 1, [](Orders& it, Vec3 v) { it.controls.wheel_steering = v.x; }},
    {"brakes", 1, [](Orders& it, Vec3 v) { it.controls.brakes = v.x > 0.5; }},
    {"stage", 1, [](Orders& it, Vec3 v) { it.fires_stage = v.x > 0.5; }},
    {"force", 3, [](Orders& it, Vec3 v) { load_of(it).force = v; }},
    {"torque", 3, [](Orders& it, Vec3 v) { load_of(it).torque = v; }},
});

constexpr auto start_table = std::to_array<Input<Dispersion>>({
    {"position", 3, [](Dispersion& it, Vec3 v) { it.state.position = v; }},
    {"velocity", 3, [](Dispersion& it, Vec3 v) { it.state.velocity = v; }},
    {"turn", 3, [](Dispersion& it, Vec3 v) { it.turn = v; }},
    {"spin", 3, [](Dispersion& it, Vec3 v) { it.spin = v; }},
});

/// By default, level and east.
Vec3 bearing_of(const Orders& orders, Vec3 position) {
  const Rotation raise = Rotation::about({to_radians(orders.elevation.value_or(0)), 0, 0});
  const Rotation swing = Rotation::about({0, 0, -to_radians(orders.heading.value_or(90))});
  return horizon_at(position) * (swing * (raise * Vec3{0, 1, 0}));
}

/// The ground or the sea under a position. The normal is in the body's non-rotating axes.
struct Footing {
  double height;
  Vec3 normal;
};

Footing footing_under(const World& world, BodyId id, Vec3 position) {
  const Body& body = world.system()[id];
  const GroundPoint ground = world.ground_at(id, body.surface_point(position, world.time()));
  if (body.terrain.has_ocean && ground.height < 0) return {0, normalized(position)};
  return {ground.height, Rotation::about({0, 0, body.rotation_at(world.time())}) * ground.normal};
}

bool is_dry(const Part& part) {
  return std::ranges::all_of(part.tanks, [](const Tank& tank) { return tank.amount < 1e-3; });
}

}  // namespace

std::span<const Input<Orders>> all_actions() { return action_table; }
std::span<const Input<Dispersion>> all_starts() { return start_table; }

void prepare(World& world, VesselId vessel, Orders& orders) {
  if (orders.elevation || orders.heading)
    point(orders, bearing_of(orders, glance_at(world, vessel).state.position));
  if (orders.fires_stage) static_cast<void>(world.apply(FireStage{vessel}));
  if (!orders.load) return;
  const Glance own = glance_at(world, vessel);
  const auto in_craft = [&](Vec3 vector) {
    return own.attitude.inverse() * (orders.axes * vector);
  };
  static_cast<void>(
      world.apply(SetLoad{vessel, in_craft(orders.load->force), in_craft(orders.load->torque)}));
}

void disperse(World& world, VesselId vessel, const Mat3& axes, const Dispersion& dispersion) {
  const Glance own = glance_at(world, vessel);
  State state =
      own.state + State{axes * dispersion.state.position, axes * dispersion.state.velocity};
  Rotation turn = Rotation::about(axes * dispersion.turn);
  const bool follows_ground = own.is_touching && dispersion.state.position != Vec3{};
  if (follows_ground) {
    const Footing from = footing_under(world, own.body, own.state.position);
    const Footing to = footing_under(world, own.body, state.position);
    const Vec3 up = normalized(own.state.position);
    state.position =
        normalized(state.position) * (dot(state.position, up) + to.height - from.height);
    turn = turn * Rotation::between(from.normal, to.normal);
  }
  if (dispersion.state != State{}) must(world.apply(PlaceVessel{vessel, own.body, state}));
  if (follows_ground || dispersion.turn != Vec3{} || dispersion.spin != Vec3{})
    must(world.apply(OrientVessel{vessel, turn * own.attitude, own.spin + axes * dispersion.spin}));
}

void stage_if_spent(World& world, VesselId vessel, int last) {
  const Craft* craft = glance_at(world, vessel).craft;
  if (craft == nullptr || craft->stages_left <= last) return;
  const std::vector<int> drops = drop_stages(*craft);
  for (std::size_t index = 0; index < drops.size(); ++index) {
    if (drops[index] == craft->stages_left - 1 && !is_dry(craft->parts[index])) return;
  }
  static_cast<void>(world.apply(FireStage{vessel}));
}

}  // namespace periapse::learning
