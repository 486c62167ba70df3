#include "game/steering.hpp"

#include "game/frames.hpp"
#include "game/game.hpp"
#include "game/nodes.hpp"

namespace periapse::krpc {
namespace {

constexpr double rising_height = 0.06;  // radii, above which the navball shows the orbit
constexpr double falling_height = 0.055;
constexpr double dead_band = 2e-4;  // rad by which an aim must move to be worth a command

/// From 0 for prograde to 5 for anti-radial.
std::size_t place_of(SasMode mode) {
  return static_cast<std::size_t>(mode) - static_cast<std::size_t>(SasMode::prograde);
}

bool follows_path(SasMode mode) {
  return mode >= SasMode::prograde && mode <= SasMode::anti_radial;
}

/// The axes of a vessel with that nose and no roll: its roof is as near to `up` as can be.
Rotation level_along(Vec3 nose, Vec3 up) {
  const Vec3 right = normalized(cross(nose, up), any_perpendicular(nose));
  return Rotation::from_axes({right, cross(nose, right), nose});
}

Steering wish_of_autopilot(Game& game, const Autopilot& autopilot) {
  const Rotation aim = ReferenceFrame(game, autopilot.frame, {}).axes * aim_of(autopilot);
  return {Hold::direction, aim * Vec3{0, 0, 1},
          std::isnan(autopilot.aim.roll) ? Vec3{} : aim * Vec3{0, -1, 0}};
}

/// The engine's own holds are preferred, since they go on working on rails.
Steering wish_of_sas(Game& game, VesselId id, const Cockpit& cockpit) {
  constexpr std::array holds = {Hold::prograde,    Hold::retrograde, Hold::normal,
                                Hold::anti_normal, Hold::radial_out, Hold::radial_in};
  const SasMode mode = cockpit.sas_mode;
  if (follows_path(mode) && cockpit.speed_mode == SpeedMode::orbit)
    return {holds.at(place_of(mode))};
  if (cockpit.speed_mode == SpeedMode::surface && follows_path(mode) && place_of(mode) < 2)
    return {mode == SasMode::prograde ? Hold::surface_prograde : Hold::surface_retrograde};
  const auto direction = sas_direction(game, id);
  return direction ? Steering{Hold::direction, *direction} : Steering{Hold::attitude};
}

Steering wish_of(Game& game, VesselId id, const Cockpit& cockpit) {
  try {
    if (cockpit.autopilot.engaged_by) return wish_of_autopilot(game, cockpit.autopilot);
    return cockpit.sas ? wish_of_sas(game, id, cockpit) : Steering{};
  } catch (const Refusal&) {
    return {Hold::attitude};  // what it aimed by is gone
  }
}

bool is_near(const Steering& a, const Steering& b) {
  return a.hold == b.hold && a.keep_flying == b.keep_flying &&
         length(a.direction - b.direction) + length(a.roof - b.roof) < dead_band;
}

void steer(Game& game, const VesselStatus& vessel, Cockpit& cockpit, bool is_on_rails) {
  const VesselId id = vessel.id;
  const bool is_aloft = vessel.conic.has_value();
  follow_height(cockpit, game.system()[vessel.body], vessel.surface.altitude);
  Steering wish = is_on_rails ? cockpit.steering : wish_of(game, id, cockpit);
  // An aim that moves would otherwise take it off the rails and back in every tick.
  wish.keep_flying = wish.hold == Hold::direction && is_aloft && !is_on_rails;
  if (is_near(wish, cockpit.steering)) return;
  cockpit.steering = wish;
  game.adjust(id, [&](Controls& controls) {
    controls.hold = wish.hold;
    controls.direction = wish.direction;
    controls.roof = wish.roof;
    controls.keep_flying = wish.keep_flying;
  });
}

}  // namespace

void follow_height(Cockpit& cockpit, const Body& body, double altitude) {
  const bool is_high = altitude > body.radius * (cockpit.is_high ? falling_height : rising_height);
  if (std::exchange(cockpit.is_high, is_high) != is_high && cockpit.speed_mode != SpeedMode::target)
    cockpit.speed_mode = is_high ? SpeedMode::orbit : SpeedMode::surface;
}

Rotation aim_of(const Autopilot& autopilot) {
  const auto [pitch, heading, roll] = autopilot.aim;
  Rotation level = axes_at({pitch, heading});
  if (autopilot.up) level = level_along(level * Vec3{0, 0, 1}, *autopilot.up);
  return level * Rotation::about({0, 0, std::isnan(roll) ? 0 : roll});
}

void aim_at(Autopilot& autopilot, const Rotation& axes) {
  autopilot.aim = bearing_of(axes);
  autopilot.aim.roll = 0;
  autopilot.aim.roll = (aim_of(autopilot).inverse() * axes).turn().z;
}

std::optional<Vec3> sas_direction(Game& game, VesselId id) {
  const Cockpit& cockpit = game.cockpit(id);
  const SasMode mode = cockpit.sas_mode;
  if (mode == SasMode::node && !cockpit.nodes.empty())
    return normalized(remaining_burn(game, {id, cockpit.nodes[0].serial}));
  if (mode <= SasMode::node) return std::nullopt;
  const VesselStatus& vessel = game.readings.vessel(id);
  const auto target = locate_target(game);
  const State apart = target ? state_about(game, vessel.body, *target) - vessel.state : State{};
  if (!follows_path(mode)) {
    if (!target) return std::nullopt;
    return normalized(mode == SasMode::target ? apart.position : -apart.position);
  }
  State state = vessel.state;
  const bool is_over_ground = cockpit.speed_mode == SpeedMode::surface;
  if (is_over_ground) state.velocity = surface_velocity(game.system()[vessel.body], state);
  if (target && cockpit.speed_mode == SpeedMode::target) state.velocity = -apart.velocity;
  const Mat3 axes = orbital_axes(state).matrix();
  const Vec3 out = is_over_ground ? normalized(state.position) : -axes.x;
  return std::array{axes.z, -axes.z, axes.y, -axes.y, out, -out}.at(place_of(mode));
}

bool steer_vessels(Game& game, bool is_on_rails) {
  bool is_steering = false;
  for (auto& [id, cockpit] : game.console.cockpits) {
    const VesselStatus* vessel = game.readings.find_vessel(id);
    if (vessel == nullptr || vessel->id != id || vessel->craft == nullptr) continue;
    steer(game, *vessel, cockpit, is_on_rails);
    is_steering = is_steering || cockpit.steering.hold == Hold::direction;
  }
  return is_steering;
}

}  // namespace periapse::krpc
