#include "game/alarms.hpp"

#include <algorithm>

#include "game/game.hpp"
#include "game/nodes.hpp"
#include "game/orbits.hpp"

namespace periapse::krpc {
namespace {

/// Never, if it has no such event or its vessel or its node is gone.
Time event_of(Game& game, const Alarm& alarm) try {
  if (alarm.kind == Alarm::Kind::node) return find_node(game, {alarm.vessel, alarm.node}).node.time;
  const Path path(game, {OrbitKey::Kind::vessel, alarm.vessel.value});
  if (alarm.kind == Alarm::Kind::soi_change) return path.soi_change().value_or(Time::never());
  const double time = path.time_of(alarm.kind == Alarm::Kind::apoapsis ? pi : 0);
  return time >= game.now().seconds() && time <= Time::limit ? Time(time) : Time::never();
} catch (const Refusal&) {
  return Time::never();
}

}  // namespace

void follow_event(Game& game, Alarm& alarm) {
  if (alarm.kind != Alarm::Kind::raw) alarm.event = event_of(game, alarm);
}

Time next_alarm(Game& game) {
  Time next = Time::never();
  for (auto& [serial, alarm] : game.state.alarms) {
    if (alarm.has_rung) continue;
    follow_event(game, alarm);
    next = std::min(next, alarm.time());
  }
  return next;
}

void ring_alarms(Game& game) {
  constexpr double slack = 1e-6;  // s by which the world may stop short, on its grid
  for (auto& [serial, alarm] : game.state.alarms) {
    if (alarm.has_rung || game.now() + slack < alarm.time()) continue;
    alarm.has_rung = true;
    if (alarm.warp_action != Alarm::WarpAction::none) game.session.warp() = {};
    if (alarm.warp_action == Alarm::WarpAction::pause) game.session.is_paused = true;
  }
}

}  // namespace periapse::krpc
