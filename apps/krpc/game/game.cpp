#include "game/game.hpp"

#include <algorithm>

#include "game/alarms.hpp"
#include "game/forces.hpp"
#include "game/overrides.hpp"
#include "game/roster.hpp"
#include "game/sites.hpp"
#include "game/steering.hpp"
#include "game/transfers.hpp"
#include "game/warp.hpp"

namespace periapse::krpc {
namespace {

constexpr double site_reach = 2000;  // m from the middle of a pad or a runway

bool awaits_launch(const System& system, const VesselStatus& vessel) {
  if (vessel.situation != Situation::landed || vessel.craft == nullptr) return false;
  const Body& body = system[vessel.body];
  const auto is_here = [&](const LevelGround& site) {
    return length(body.surface_state({site.latitude, site.longitude, 0}, {}).position -
                  body.surface_state(vessel.surface, {}).position) < site_reach;
  };
  const auto has_fired = [&](const Part& part) { return part.stage >= vessel.craft->stages_left; };
  return std::ranges::any_of(body.terrain.level, is_here) &&
         std::ranges::none_of(vessel.craft->parts, has_fired);
}

}  // namespace

Game::Game(Session& own_session, Listener& listener, const Options& options)
    : session(own_session),
      readings(session.world()),
      saves(options),
      listener_(listener),
      time_limit_(options.limit),
      began_(now()) {
  begin();
}

void Game::begin() {
  session.stop_pilot(session.subject());
  if (session.warp().mode == Warp::Mode::free) session.warp() = {};
  state = {.vessels = {}, .start = now(), .roster = first_kerbals()};
  mark_sites(*this);
  stop_pushing(*this);
  if (readings.find_vessel(active()) != nullptr) state_of(active());
  mark_launch();
}

void Game::replace(Scenario scenario) {
  flown_before_ += now() - began_;
  for (const auto& [id, own] : state.vessels) session.set_autopilot(id, {});
  session.scenario = std::move(scenario);
  if (session.warp().until != Time::never()) session.warp() = {};  // nobody waits for it now
  began_ = now();
  readings.invalidate(true);
  ++loads_;
}

void Game::load(Scenario scenario) {
  replace(std::move(scenario));
  // The game keeps these in its saves. Ours have no place for them, so they outlast a load instead.
  auto alarms = std::move(state.alarms);
  begin();
  state.alarms = std::move(alarms);
  listener_.replaced();
}

void Game::restore(const Moment& moment) {
  replace(moment.scenario);
  state = moment.state;
  state.skip_to.reset();
  listener_.replaced();
}

const Body& Game::body(BodyId id) const {
  if (!system().contains(id)) refuse_operation("there is no such body");
  return system()[id];
}

bool Game::is_at_limit() const {
  const double waited = static_cast<double>(ticks_) * world().step();
  return std::max(flown_before_ + (now() - began_), waited) >= time_limit_ - world().step() / 1000;
}

void Game::activate(VesselId id) {
  session.activate(id);
  session.set_target({});
  state_of(id);
}

VesselState& Game::state_of(VesselId id) {
  if (const auto found = state.vessels.find(id); found != state.vessels.end()) return found->second;
  const VesselStatus vessel = readings.vessel(id);
  VesselState& fresh = state.vessels[id];
  fresh.autopilot = Autopilot::of(id);
  if (!awaits_launch(system(), vessel)) fresh.launch_time = state.start;
  return fresh;
}

VesselId Game::order(const Command& command) {
  const VesselId id = accept(session.world().apply(command));
  readings.invalidate(!std::holds_alternative<SetControls>(command));
  return id;
}

void Game::offer(const Command& command) {
  if (session.world().apply(command)) readings.invalidate(true);
}

void Game::adjust(VesselId id, const std::function<void(Controls&)>& change) {
  const Controls before = world().controls(id);
  Controls after = before;
  change(after);
  if (after != before) order(SetControls{id, after});
}

void Game::release(ClientId client) {
  if (hold.client == client) hold = {};
  const auto is_its = [&](const auto& entry) { return entry.second.client == client; };
  std::erase_if(state.forces, is_its);
  std::erase_if(state.transfers, is_its);
  std::erase_if(state.highlights, [&](const auto& entry) { return entry.second == client; });
  end_overrides(*this, client);
  for (auto& [id, own] : state.vessels) {
    if (own.autopilot.engaged_by == client) own.autopilot.abandon(id);
    if (own.steered_by.erase(client) == 0 || !own.steered_by.empty()) continue;
    Controls controls = world().controls(id);
    controls.rotation = controls.translation = {};
    controls.wheel_throttle = controls.wheel_steering = 0;
    controls.custom_axes = {};
    offer(SetControls{id, controls});
  }
}

void Game::tick() {
  ++ticks_;
  if (hold.until <= ticks_) hold = {};
  if (const auto goal = state.skip_to) return skip_toward(*goal);
  if (session.is_paused || hold.client) return;
  const Pace pace = settle_warp(*this);
  act(pace.is_on_rails);
  const Time alarm = std::max(next_alarm(*this), now() + world().step());
  advance_to(std::min(now() + pace.steps * world().step(), alarm));
  if (now() >= session.warp().until) session.warp() = {};
  ring_alarms(*this);
}

bool Game::act(bool is_on_rails) {
  const bool is_steering = steer_vessels(*this, is_on_rails);
  const bool is_pushing = push_parts(*this, is_on_rails);
  const bool is_pumping = run_transfers(*this);
  return is_steering || is_pushing || is_pumping;
}

void Game::catch_up() {
  advance_to(now());
  readings.invalidate(true);
}

/// In pieces, so that other clients are heard meanwhile.
void Game::skip_toward(Time time) {
  constexpr int most_advances = 500;
  constexpr double longest_advance = 1000;  // s
  constexpr double slack = 1e-9;            // s by which the world may stop short, on its grid
  for (int i = 0; i < most_advances && time - now() > slack; ++i) {
    const bool is_acting = act(false);
    advance_to(std::min(time, now() + (is_acting ? world().step() : longest_advance)));
  }
  ring_alarms(*this);
  if (time - now() <= slack) state.skip_to.reset();
}

void Game::advance_to(Time target) {
  target = std::min(target, Time(Time::limit));
  if (time_limit_ < Time::limit) target = std::min(target, began_ + (time_limit_ - flown_before_));
  // The world may stop a hair short, on a point of its grid.
  for (Time stop = Time::never(); stop != target;) {
    stop = std::min(target, listener_.next_stop());
    const std::span<const Event> events = session.world().advance_to(stop);
    readings.invalidate(!events.empty() || !world().changes().empty());
    session.follow(events);
    for (const Event& event : events) follow(event);
    listener_.advanced(events);
  }
}

void Game::follow(const Event& event) {
  const auto found = state.vessels.find(event.vessel);
  const bool launches = event.kind == EventKind::staged || event.kind == EventKind::liftoff;
  if (launches && found != state.vessels.end() && !found->second.launch_time)
    found->second.launch_time = event.time;
  if (event.kind == EventKind::docked) state.vessels.erase(event.other);
}

}  // namespace periapse::krpc
