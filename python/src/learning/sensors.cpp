#include "sensors.hpp"

#include "periapse/portable_math.hpp"

namespace periapse::learning {
namespace {

Vec3 ground_velocity(const Body& body, Vec3 position) {
  return cross({0, 0, body.rotation_period == 0 ? 0 : 2 * pi / body.rotation_period}, position);
}

Rotation control_of(const Glance& vessel) {
  const Craft* craft = vessel.craft;
  return craft == nullptr ? Rotation{} : craft->parts[craft->control].pose.rotation;
}

/// Where a rotation takes z.
Vec3 third_axis(const Rotation& rotation) {
  const auto& [x, y, z] = rotation.vector;
  const double w = rotation.scalar;
  return {2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)};
}

Mat3 orbit_axes(const State& state) {
  const Vec3 up = normalized(state.position);
  const Vec3 normal = normalized(cross(up, state.velocity), any_perpendicular(up));
  return {up, cross(normal, up), normal};
}

}  // namespace

Mat3 horizon_at(Vec3 position) {
  const Vec3 up = normalized(position);
  const Vec3 east = any_perpendicular(up);
  return {east, cross(up, east), up};
}

Mat3 axes_of(const Glance& vessel) { return (vessel.attitude * control_of(vessel)).matrix(); }

Sensors::Sensors(const Setting& setting, const Episode& episode, VesselId vessel)
    : own(glance_at(episode.world, vessel)), setting_(setting), episode_(episode) {}

const Mat3& Sensors::find_axes() {
  if (setting_.axes == Axes::horizon) return axes_.emplace(horizon_at(own.state.position));
  if (const auto& [east, north, up] = setting_.site_axes; setting_.axes == Axes::site)
    return axes_.emplace(Mat3{turned(east), turned(north), turned(up)});
  if (setting_.axes == Axes::vessel) return axes_.emplace(axes_of(own));
  if (setting_.axes == Axes::orbit) return axes_.emplace(orbit_axes(own.state));
  return axes_.emplace(Mat3::diagonal({1, 1, 1}));
}

const Vec3& Sensors::find_nose() {
  return nose_.emplace(third_axis(own.attitude * control_of(own)));
}

Vec3 Sensors::surface_velocity() const {
  return own.state.velocity - ground_velocity(body(), own.state.position);
}

const VesselStatus& Sensors::status() {
  return status_ ? *status_ : status_.emplace(world().vessel(own.id));
}

const Instruments& Sensors::instruments() {
  return instruments_ ? *instruments_ : instruments_.emplace(world().instruments(own.id));
}

Vec3 Sensors::turned(Vec3 fixed) {
  if (!meridian_) {
    const Body& ground = world().system()[setting_.site_body];
    const auto [sin, cos] = portable::sin_cos(ground.rotation_at(world().time()));
    meridian_ = {cos, sin, 0};
  }
  const auto [cos, sin, unused] = *meridian_;
  return {fixed.x * cos - fixed.y * sin, fixed.x * sin + fixed.y * cos, fixed.z};
}

State Sensors::from_own_body(BodyId body, const State& state) const {
  return body == own.body ? state
                          : state + world().system().relative_state(body, own.body, world().time());
}

const Glance& Sensors::target() {
  if (target_) return *target_;
  Glance& found = target_.emplace(setting_.target ? glance_at(world(), setting_.target) : own);
  found.state = from_own_body(found.body, found.state);
  return found;
}

const State& Sensors::find_reference() {
  if (setting_.target) return reference_.emplace(target().state);
  const BodyId body = setting_.site_body;
  const Body& ground = world().system()[body];
  const Vec3 site = turned(setting_.site);
  if (body == own.body)
    return reference_.emplace(State{site, ground_velocity(ground, own.state.position)});
  return reference_.emplace(from_own_body(body, {site, ground_velocity(ground, site)}));
}

}  // namespace periapse::learning
