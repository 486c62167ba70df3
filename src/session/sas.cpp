// SAS only chooses a hold or a direction, which the flight's own attitude control then keeps.
#include <algorithm>
#include <array>
#include <utility>

#include "periapse/session.hpp"

namespace periapse {
namespace {

constexpr double rising_height = 0.06;  // radii, above which the navball shows the orbit
constexpr double falling_height = 0.055;
constexpr double dead_band = 2e-4;  // rad by which an aim must move to be worth a command

/// The modes that the engine can hold by itself, as it then also does on rails.
struct NativeMode {
  Hold hold;
  SasMode mode;
  SpeedMode speed_mode = SpeedMode::orbit;
};
constexpr std::array<NativeMode, 8> native_modes = {
    {{Hold::prograde, SasMode::prograde},
     {Hold::retrograde, SasMode::retrograde},
     {Hold::normal, SasMode::normal},
     {Hold::anti_normal, SasMode::anti_normal},
     {Hold::radial_out, SasMode::radial},
     {Hold::radial_in, SasMode::anti_radial},
     {Hold::surface_prograde, SasMode::prograde, SpeedMode::surface},
     {Hold::surface_retrograde, SasMode::retrograde, SpeedMode::surface}}};

bool is_near(const Steering& a, const Steering& b) {
  return a.hold == b.hold && a.assist == b.assist &&
         length(a.direction - b.direction) + length(a.roof - b.roof) < dead_band;
}

/// Shows a hold that another has set, and leaves it to them.
void adopt(Dashboard& board, const Steering& steering) {
  board.steering = steering;
  board.is_steered = false;
  board.sas.is_on = steering.hold != Hold::off;
  board.sas.mode = steering.hold == Hold::node ? SasMode::node : SasMode::stability;
  const auto native = std::ranges::find(native_modes, steering.hold, &NativeMode::hold);
  if (native != native_modes.end()) board.sas = {true, native->mode, native->speed_mode};
}

void switch_navball(Dashboard& board, const World& world) {
  const VesselStatus vessel = world.vessel(board.vessel);
  const double radii = vessel.surface.altitude / world.system()[vessel.body].radius;
  const bool is_high = radii > (board.is_high ? falling_height : rising_height);
  if (std::exchange(board.is_high, is_high) != is_high && board.sas.speed_mode != SpeedMode::target)
    board.sas.speed_mode = is_high ? SpeedMode::orbit : SpeedMode::surface;
}

Steering wish_of(Session& session, VesselId id, const Sas& sas) {
  if (!sas.is_on) return {};
  for (const NativeMode& native : native_modes) {
    if (native.mode == sas.mode && native.speed_mode == sas.speed_mode) return {native.hold};
  }
  const auto direction = session.sas_direction(id);
  return direction ? Steering{Hold::direction, *direction} : Steering{Hold::attitude};
}

/// Whether an autopilot is working the controls itself, rather than through a hold.
bool is_by_input(const Steering& steering, bool has_autopilot) {
  return has_autopilot && steering.hold == Hold::off;
}

/// What is left of it on rails. An input cannot be worked there, and the game stops the turn.
Steering railed(const Steering& steering, bool has_autopilot) {
  if (is_by_input(steering, has_autopilot)) return {Hold::attitude};
  return {steering.hold, steering.direction, steering.roof};
}

}  // namespace

Dashboard& Session::dashboard(VesselId id) {
  std::vector<Dashboard>& boards = scenario.console.dashboards;
  auto board = std::ranges::lower_bound(boards, id, {}, &Dashboard::vessel);
  if (board == boards.end() || board->vessel != id) {
    board = boards.insert(board, {id});
    switch_navball(*board, world());
  }
  const Controls controls = world().controls(id);
  const Steering actual{controls.hold, controls.direction, controls.roof, controls.keep_flying,
                        controls.assist};
  if (!is_near(actual, board->steering)) adopt(*board, actual);
  return *board;
}

void Session::follow_height(VesselId id) { switch_navball(dashboard(id), world()); }

Result<Done> Session::set_sas(VesselId id, const Sas& sas) {
  if (world().vessel(id).craft == nullptr) return Error{"only a vessel with parts has SAS"};
  if (sas.mode != dashboard(id).sas.mode) {
    if (sas.mode == SasMode::node && nodes(id).empty()) return Error{"there is no node"};
    if (sas.mode >= SasMode::target && !locate_target()) return Error{"there is no target"};
  }
  Dashboard& board = dashboard(id);
  board.sas = sas;
  board.is_steered = true;
  return Done{};
}

void Session::set_autopilot(VesselId id, const std::optional<Steering>& steering) {
  if (!steering) return static_cast<void>(autopilots_.erase(id));
  autopilots_[id] = *steering;
  Dashboard& board = dashboard(id);
  board.sas.is_on = false;
  board.is_steered = true;
}

std::optional<Vec3> Session::sas_direction(VesselId id) {
  const auto [is_on, mode, speed_mode] = sas(id);
  if (mode == SasMode::node && !nodes(id).empty())
    return normalized(remaining_burn(id, PlannedNode(nodes(id).front())));
  if (mode <= SasMode::node) return std::nullopt;
  const System& system = world().system();
  const VesselStatus vessel = world().vessel(id);
  const auto goal = locate_target();
  const State apart = goal ? system.relative_state(goal->body, vessel.body, world().time()) +
                                 goal->state - vessel.state
                           : State{};
  if (mode >= SasMode::target) {
    if (!goal) return std::nullopt;
    return normalized(mode == SasMode::target ? apart.position : -apart.position);
  }
  State state = vessel.state;
  const bool is_over_ground = speed_mode == SpeedMode::surface;
  if (is_over_ground) state.velocity = world().instruments(id).surface_velocity;
  if (goal && speed_mode == SpeedMode::target) state.velocity = -apart.velocity;
  const Vec3 up = normalized(state.position);
  const Vec3 ahead = normalized(state.velocity, any_perpendicular(up));
  const Vec3 normal = normalized(cross(up, ahead), any_perpendicular(ahead));
  const Vec3 out = is_over_ground ? up : cross(ahead, normal);
  return std::array{ahead, -ahead, normal, -normal, out, -out}.at(
      static_cast<std::size_t>(mode) - static_cast<std::size_t>(SasMode::prograde));
}

bool Session::steer(bool is_on_rails) {
  bool is_steering = false;
  for (Dashboard& board : scenario.console.dashboards) {
    const VesselId id = board.vessel;
    if (board.is_steered) dashboard(id);  // another may have taken over since
    if (!board.is_steered) continue;
    const VesselStatus vessel = world().vessel(id);
    if (vessel.is_gone()) continue;
    const auto autopilot = autopilots_.find(id);
    const bool has_autopilot = autopilot != autopilots_.end();
    Steering wish = railed(board.steering, has_autopilot);
    if (!is_on_rails) wish = has_autopilot ? autopilot->second : wish_of(*this, id, board.sas);
    const bool is_moving = wish.hold == Hold::direction || is_by_input(wish, has_autopilot);
    // An aim that moves would otherwise take it off the rails and back in every step.
    wish.keep_flying = is_moving && vessel.conic && !is_on_rails;
    is_steering = is_steering || is_moving;
    if (is_near(wish, board.steering) && wish.keep_flying == board.steering.keep_flying) continue;
    Controls controls = world().controls(id);
    controls.hold = wish.hold;
    controls.direction = wish.direction;
    controls.roof = wish.roof;
    controls.keep_flying = wish.keep_flying;
    controls.assist = wish.assist;
    controls.is_brisk = wish.hold != Hold::off;
    if (world().apply(SetControls{id, controls})) board.steering = wish;
  }
  return is_steering;
}

}  // namespace periapse
