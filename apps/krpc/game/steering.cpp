#include "game/steering.hpp"

#include <algorithm>

#include "game/frames.hpp"
#include "game/game.hpp"

namespace periapse::krpc {
namespace {

constexpr double longest_lapse = 0.2;  // s that one run of a law makes up for
constexpr double input_life = 0.1;     // s that an input lasts when it is not renewed
constexpr double time_slack = 1e-6;    // s
constexpr double rolling_speed = 1;    // m/s, from which a vessel has left its place

bool is_on_pad(Game& game, const VesselStatus& vessel, const Instruments& instruments) {
  if (vessel.situation != Situation::landed) return false;
  const auto is_clamp = [](const Part& part) { return part.type->has<Clamp>(); };
  return (!game.state_of(vessel.id).launch_time &&
          length(instruments.surface_velocity) < rolling_speed) ||
         std::ranges::any_of(vessel.craft->parts, is_clamp);
}

Sensed sense(Game& game, const VesselStatus& vessel, const Autopilot& autopilot, double duration) {
  const ReferenceFrame frame(game, autopilot.frame, autopilot.dialect);
  const Instruments& instruments = game.readings.instruments(vessel.id);
  const Rotation to_vessel = vessel_axes(vessel).inverse();
  return {.offset = to_vessel * frame.axes * autopilot.slew.axes,
          .holds_roll = autopilot.aim.holds_roll(),
          .slew_rate = autopilot.slew.rate,
          .spin = to_vessel * (vessel.spin - frame.spin),
          .agility = instruments.agility,
          .inertia = instruments.inertia,
          .is_on_pad = is_on_pad(game, vessel, instruments),
          .duration = duration};
}

/// An input that has settled then stops changing, and so adds nothing more to a recording.
Vec3 quantised(Vec3 input) {
  constexpr double levels = 1 << 24;
  for (const Axis axis : control_axes)
    input.*axis = std::round(input.*axis * levels) / levels + 0.0;
  return input;
}

/// No release of kRPC has both `engage()` and `target_rotation`, so a script that uses both was
/// written for this server, and for the engine's own hold, which has no dead band.
bool is_held_exactly(const Autopilot& autopilot) {
  return autopilot.law == Law::by_axis && autopilot.is_aim_a_rotation;
}

Steering exact_hold(Game& game, const Autopilot& autopilot) {
  const Rotation aim = ReferenceFrame(game, autopilot.frame, {}).axes * autopilot.aim.axes();
  return {Hold::direction, aim * Vec3{0, 0, 1},
          autopilot.aim.holds_roll() ? aim * Vec3{0, -1, 0} : Vec3{}};
}

std::optional<Steering> wish_of(Game& game, VesselId id, Autopilot& autopilot, bool is_on_rails) {
  if (!autopilot.engaged_by || game.world().vessel(id).is_gone()) return std::nullopt;
  if (is_on_rails) {
    restart(autopilot, game.now());
    return Steering{};
  }
  try {
    if (is_held_exactly(autopilot)) return exact_hold(game, autopilot);
    if (autopilot.update_mode != UpdateMode::manual) update_autopilot(game, id);
  } catch (const Refusal&) {
    return Steering{Hold::attitude};  // what it aimed by is gone
  }
  const bool has_lapsed = game.now() - autopilot.updated_at > input_life + time_slack;
  return Steering{.assist = has_lapsed ? Vec3{} : autopilot.input};
}

}  // namespace

void restart(Autopilot& autopilot, Time now) {
  autopilot.memory.restart();
  autopilot.slew = {autopilot.aim.axes()};
  autopilot.input = {};
  autopilot.updated_at = now;
  autopilot.is_fresh = true;
}

void update_autopilot(Game& game, VesselId id) {
  Autopilot& autopilot = game.state_of(id).autopilot;
  const bool is_by_axis = autopilot.law == Law::by_axis;
  const double period = is_by_axis ? axis_law_period : game.world().step();
  const double lapse = autopilot.is_fresh ? period : game.now() - autopilot.updated_at;
  if (lapse < period - time_slack) return;
  const double duration = std::min(lapse, longest_lapse);
  autopilot.slew.follow(autopilot.aim.axes(), autopilot.tuning.smoothing_time, duration);
  const Sensed sensed = sense(game, game.readings.vessel(id), autopilot, duration);
  if (sensed.is_on_pad) autopilot.slew = {autopilot.aim.axes()};
  const auto steer = is_by_axis ? steer_by_axis : steer_great_circle;
  autopilot.input = quantised(steer(sensed, autopilot.tuning, autopilot.memory));
  autopilot.updated_at = game.now();
  autopilot.is_fresh = false;
  if (autopilot.log.is_on) {
    autopilot.log.add(game.now().seconds(), autopilot.tracked_aim().bearing, sensed,
                      autopilot.memory, autopilot.input);
  }
}

bool steer_vessels(Game& game, bool is_on_rails) {
  for (auto& [id, own] : game.state.vessels) {
    game.session.follow_height(id);
    game.session.set_autopilot(id, wish_of(game, id, own.autopilot, is_on_rails));
  }
  const bool is_steering = game.session.steer(is_on_rails);
  game.readings.invalidate(false);
  return is_steering;
}

}  // namespace periapse::krpc
