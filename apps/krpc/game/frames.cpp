#include "game/frames.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "game/game.hpp"
#include "game/nodes.hpp"
#include "game/orbits.hpp"
#include "periapse/portable_math.hpp"
#include "periapse/text.hpp"

namespace periapse::krpc {
namespace {

using Kind = FrameKey::Kind;

constexpr int source_limit = 256;  // frames that one may be made of, all told

struct KeptFrame {
  std::variant<RelativeFrame, HybridFrame> definition;
  int sources = 0;
};

struct Placing {
  Located origin;
  Rotation axes = {};
  Vec3 spin = {};
};

/// `z` is exact, and `y` as near as can be.
Rotation axes_along(Vec3 z, Vec3 y) {
  z = normalized(z, {0, 0, 1});
  const Vec3 side = cross(normalized(y), z);
  const Vec3 x = length(side) > 1e-9 ? normalized(side) : any_perpendicular(z);
  return Rotation::from_axes({x, cross(z, x), z});
}

/// Of the local vertical. kRPC gives it to orbital frames too, though their axes follow the
/// velocity, which turns at that rate only on a circle.
Vec3 vertical_spin(const State& state) {
  return cross(state.position, state.velocity) / dot(state.position, state.position);
}

/// North also twists about the vertical, by the rate of longitude times the sine of the latitude.
Vec3 horizon_spin(const State& state) {
  const Vec3 up = normalized(state.position);
  const Vec3 sweep = vertical_spin(state);
  const double cosine_squared = 1 - up.z * up.z;
  return cosine_squared > 1e-6 ? sweep + up * (sweep.z / cosine_squared * up.z) : sweep;
}

/// As kRPC has it: the body's spin, and the swing of a velocity that changes at `rate`.
Vec3 airspeed_spin(const Body& body, Vec3 velocity, Vec3 rate) {
  const double speed_squared = dot(velocity, velocity);
  return spin_of(body) + (speed_squared < 0.01 ? Vec3{} : cross(velocity, rate) / speed_squared);
}

/// kRPC 0.5 takes all others of the frames that it has not to turn, and scripts rely on that for
/// relative velocities.
bool turns_in_0_5(Kind kind) {
  return kind == Kind::body || kind == Kind::vessel || kind == Kind::kept ||
         (kind >= Kind::orbit_speed && kind <= Kind::target_speed);
}

Placing place_on_body(const Game& game, FrameKey key) {
  const BodyId id{key.subject};
  const Body& body = game.body(id);
  if (key.kind == Kind::body)
    return {{id, {}}, Rotation::about({0, 0, body.rotation_at(game.now())}), spin_of(body)};
  if (key.kind == Kind::body_non_rotating) return {{id, {}}};
  if (!body.parent) refuse_argument(printable(body.name) + " orbits nothing");
  const State state = body.orbit.state_at(game.now());
  return {{id, {}}, orbital_axes(state), vertical_spin(state)};
}

/// The navball's axes for a velocity that changes at `rate`, in a frame in which the vessel has it.
Placing place_navball(const VesselStatus& vessel, Vec3 velocity, Vec3 rate) {
  const State& state = vessel.state;
  Placing placing{{vessel.body, state - State{{}, velocity}},
                  orbital_axes({state.position, velocity})};
  const Vec3 normal = cross(state.position, velocity);
  if (length(normal) < length(state.position)) return placing;  // under 1 m/s across the vertical
  const Vec3 along = normalized(velocity);
  const Vec3 normal_rate = cross(state.velocity, velocity) + cross(state.position, rate);
  placing.spin = cross(velocity, rate) / dot(velocity, velocity) +
                 along * (dot(cross(normal, normal_rate), along) / dot(normal, normal));
  return placing;
}

Placing place_on_vessel(Game& game, FrameKey key) {
  const VesselStatus& vessel = game.readings.vessel({key.subject});
  const Body& body = game.system()[vessel.body];
  const State& state = vessel.state;
  const Located centre{vessel.body, state};
  const Vec3 over_ground = surface_velocity(body, state);
  const Vec3 gravity = gravity_at(body, state.position);
  const Vec3 over_ground_rate = gravity - cross(spin_of(body), state.velocity);
  switch (key.kind) {
    case Kind::vessel:
      return {centre, vessel_axes(vessel), vessel.spin};
    case Kind::vessel_orbital:
      return {centre, orbital_axes(state), vertical_spin(state)};
    case Kind::vessel_surface:
      return {centre, surface_axes(state.position), horizon_spin(state)};
    case Kind::vessel_surface_velocity:
      return {centre, axes_along(over_ground, cross(over_ground, state.position)),
              airspeed_spin(body, over_ground, over_ground_rate)};
    case Kind::orbit_speed:
      return place_navball(vessel, state.velocity, gravity);
    case Kind::surface_speed:
      return place_navball(vessel, over_ground, over_ground_rate);
    default:
      const auto target = game.session.locate_target();
      if (!target) refuse_operation("there is no target");
      const State other = state_about(game, vessel.body, *target);
      return place_navball(vessel, state.velocity - other.velocity,
                           gravity - gravity_at(body, other.position));
  }
}

Placing place_on_node(Game& game, FrameKey key) {
  const NodeKey node_key{{key.subject}, key.detail};
  const PlannedNode planned = find_node(game, node_key);
  const State state = planned.before.conic.state_at(planned.node.time);
  return {{planned.before.body, state},
          key.kind == Kind::node ? axes_along(burn_direction(game, node_key), {0, 0, 1})
                                 : orbital_axes(state),
          vertical_spin(state)};
}

Placing place_on_part(Game& game, FrameKey key) {
  const auto [id, index] = game.readings.locate({key.subject});
  const VesselStatus& vessel = game.readings.vessel(id);
  const Part& part = vessel.craft->parts[index];
  Pose within;
  if (key.kind == Kind::part_centre) within.position = part.type->unit_mass_properties.centre;
  if (key.kind == Kind::docking_port) within = face_of(part);
  if (key.kind == Kind::thruster) within = thrusters_of(part).at(key.detail);
  const Pose pose = part.pose * within;
  return {locate_in(game, vessel, pose.position), vessel.attitude * pose.rotation, vessel.spin};
}

Placing place_on_orbit(Game& game, FrameKey key) {
  const Path path(game, game.objects.kept<OrbitKey>(key.subject));
  const Located point = path.locate(game.now());
  if (key.kind == Kind::orbit) return {point};
  return {point, orbital_axes(point.state), vertical_spin(point.state)};
}

Placing place_kept(Game& game, const RelativeFrame& relative, Dialect dialect) {
  const ReferenceFrame parent(game, relative.parent, dialect);
  return {parent.locate(relative.pose.position, relative.velocity),
          parent.axes * relative.pose.rotation, parent.spin + parent.axes * relative.spin};
}

Placing place_kept(Game& game, const HybridFrame& hybrid, Dialect dialect) {
  Located origin = ReferenceFrame(game, hybrid.position, dialect).origin;
  origin.state.velocity =
      state_about(game, origin.body, ReferenceFrame(game, hybrid.velocity, dialect).origin)
          .velocity;
  // kRPC 0.5 takes the spin from the frame that gives the velocity.
  const FrameKey spin = game.release_of(dialect) == Release::v0_5 ? hybrid.velocity : hybrid.spin;
  return {origin, ReferenceFrame(game, hybrid.rotation, dialect).axes,
          ReferenceFrame(game, spin, dialect).spin};
}

Placing place(Game& game, FrameKey key, Dialect dialect) {
  if (key.kind <= Kind::body_orbital) return place_on_body(game, key);
  if (key.kind <= Kind::target_speed) return place_on_vessel(game, key);
  if (key.kind <= Kind::node_orbital) return place_on_node(game, key);
  if (key.kind <= Kind::thruster) return place_on_part(game, key);
  if (key.kind <= Kind::orbit_orbital) return place_on_orbit(game, key);
  return std::visit([&](const auto& definition) { return place_kept(game, definition, dialect); },
                    game.objects.kept<KeptFrame>(key.subject).definition);
}

}  // namespace

ReferenceFrame::ReferenceFrame(Game& game, FrameKey frame_key, Dialect dialect)
    : key(frame_key), game_(&game) {
  const Placing placing = place(game, key, dialect);
  origin = placing.origin;
  axes = placing.axes;
  if (game.release_of(dialect) != Release::v0_5 || turns_in_0_5(key.kind)) spin = placing.spin;
}

Vec3 ReferenceFrame::position_of(const Located& point) const {
  return direction_of(state_about(*game_, origin.body, point).position - origin.state.position);
}

Vec3 ReferenceFrame::velocity_of(const Located& point) const {
  const State apart = state_about(*game_, origin.body, point) - origin.state;
  return direction_of(apart.velocity - cross(spin, apart.position));
}

Located ReferenceFrame::locate(Vec3 position, Vec3 velocity) const {
  const Vec3 arm = axes * position;
  return {origin.body, origin.state + State{arm, axes * velocity + cross(spin, arm)}};
}

State state_about(const Game& game, BodyId body, const Located& point) {
  if (point.body == body) return point.state;
  return point.state + game.system().relative_state(point.body, body, game.now());
}

FrameKey make_frame(Game& game, const std::variant<RelativeFrame, HybridFrame>& definition,
                    const std::string& recipe) {
  const auto count = [&](FrameKey key) {
    return 1 + (key.kind == Kind::kept ? game.objects.kept<KeptFrame>(key.subject).sources : 0);
  };
  const auto* hybrid = std::get_if<HybridFrame>(&definition);
  const int sources = hybrid == nullptr ? count(std::get<RelativeFrame>(definition).parent)
                                        : count(hybrid->position) + count(hybrid->rotation) +
                                              count(hybrid->velocity) + count(hybrid->spin);
  if (sources > source_limit)
    refuse_argument(fmt::format("a frame can be made of at most {} others", source_limit));
  return {Kind::kept, game.objects.keep(KeptFrame{definition, sources}, recipe)};
}

Rotation surface_axes(Vec3 position) {
  const Vec3 up = normalized(position, {1, 0, 0});
  const Vec3 east = any_perpendicular(up);
  return Rotation::from_axes({up, east, cross(up, east)});
}

Rotation orbital_axes(const State& state) {
  return axes_along(state.velocity, cross(state.position, state.velocity));
}

Rotation vessel_axes(const VesselStatus& vessel) {
  if (vessel.craft == nullptr) return vessel.attitude;
  return vessel.attitude * vessel.craft->parts[vessel.craft->control].pose.rotation;
}

Vec3 spin_of(const Body& body) {
  return {0, 0, body.rotation_period == 0 ? 0 : 2 * pi / body.rotation_period};
}

Vec3 gravity_at(const Body& body, Vec3 position) {
  const double distance = length(position);
  return distance > 0 ? position * (-body.mu / (distance * distance * distance)) : Vec3{};
}

Vec3 surface_velocity(const Body& body, const State& state) {
  return state.velocity - cross(spin_of(body), state.position);
}

Located locate_in(Game& game, const VesselStatus& vessel, Vec3 point) {
  const Vec3 arm = vessel.attitude * (point - game.readings.mass(vessel.id).centre);
  return {vessel.body, vessel.state + State{arm, cross(vessel.spin, arm)}};
}

std::vector<Pose> thrusters_of(const Part& part) {
  std::vector<Pose> thrusters;
  for (const ModuleIndex i : part.type->places<Engine>()) {
    const auto& engine = part.type->at<Engine>(i);
    thrusters.push_back({engine.position, Rotation::between({0, 0, 1}, engine.direction)});
  }
  const auto& block = part.type->figures<Rcs>();
  for (std::size_t i = 0; i < block.directions.size(); ++i)
    thrusters.push_back({block.position_of(i), Rotation::between({0, 0, 1}, block.directions[i])});
  return thrusters;
}

Pose face_of(const Part& port) {
  const DockingPort face = port.type->figures<DockingPort>();
  return {face.position, Rotation::between({0, 0, 1}, face.direction)};
}

Bearing bearing_of(const Rotation& axes) {
  const Vec3 nose = axes * Vec3{0, 0, 1};
  const Vec3 roof = axes * Vec3{0, -1, 0};
  const double level = length({0, nose.y, nose.z});
  // Straight up or down, the heading is that of a nose that has come there with its wings level.
  const Vec3 ahead = level > 1e-7 ? nose : roof * -nose.x;
  const double heading = portable::atan2(ahead.y, ahead.z);
  Bearing bearing{portable::atan2(nose.x, level), heading < 0 ? heading + 2 * pi : heading};
  const Vec3 leaning = axes_at(bearing).inverse() * roof;
  bearing.roll = portable::atan2(leaning.x, -leaning.y);
  return bearing;
}

Rotation axes_at(const Bearing& bearing) {
  // Level and facing north, the right is east and the belly down.
  const Rotation level = Rotation::from_axes({{0, 1, 0}, {-1, 0, 0}, {0, 0, 1}});
  return level * Rotation::about({0, bearing.heading, 0}) * Rotation::about({bearing.pitch, 0, 0}) *
         Rotation::about({0, 0, bearing.roll});
}

}  // namespace periapse::krpc
