#include "session/runner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "periapse/units.hpp"
#include "world/world_state.hpp"

namespace periapse {
namespace {

/// Of the first pilot that has failed since `start`.
std::optional<Verdict> any_failure(const World& world, Time start) {
  for (std::size_t i = 0; i < world.controller_count(); ++i) {
    const auto* pilot = dynamic_cast<const Pilot*>(world.controller(ControllerId::at(i)));
    if (pilot == nullptr || pilot->status() != Pilot::Status::failed || pilot->remarks().empty() ||
        pilot->remarks().back().time < start || !world.contains(pilot->vessel()))
      continue;
    return Verdict{false,
                   fmt::format("the pilot of {} reports: {}", world.vessel(pilot->vessel()).name,
                               pilot->remarks().back().text)};
  }
  return std::nullopt;
}

/// A hair past a grid point, a flight would have taken the next step without the host's commands.
/// So a run ends on the point, unless it is there already or must end just as a recording does.
Time end_for(const World& world, Time wanted) {
  const WorldState& state = WorldAccess::state(world);
  const Time end = std::min(wanted, Time(Time::limit));
  if (!(end > state.time) || end == state.replay.end()) return end;
  const Time snapped = state.grid.snap(end);
  return snapped > state.time ? snapped : end;
}

ControllerId judged_seat(const Session& session, VesselId vessel) {
  const ControllerId own = session.pilot_seat(vessel);
  return own ? own : session.scenario.pilot;
}

}  // namespace

Runner::Runner(Session& session, const Run& plan)
    : session_(session),
      plan_(plan),
      seat_(judged_seat(session, plan.vessel)),
      flier_(dynamic_cast<const Pilot*>(session.world().controller(seat_))),
      flown_(flier_ != nullptr ? flier_->vessel() : VesselId{}),
      start_(session.world().time()),
      end_(end_for(session.world(), plan.until)) {
  plan_.until = end_;
  if (!plan.ends_with_mission || flier_ == nullptr) return;
  phase_ = Phase::mission;
  end_ = start_;
}

std::optional<Time> Runner::next_goal() {
  const World& world = session_.world();
  if (phase_ == Phase::mission && flier_->status() == Pilot::Status::flying &&
      world.time() < plan_.until) {
    // A tick runs as time leaves it. Half a step on, that one has run and the next has not.
    const Time tick = std::min(world.next_tick(seat_), plan_.until);
    end_ = std::min(end_for(world, tick + world.step()), plan_.until);
    return std::min(tick + world.step() / 2, plan_.until);
  }
  if (phase_ == Phase::ended) return std::nullopt;
  // The world may stop a hair short, on a point of its grid. Even no time at all is one advance.
  constexpr double slack = 1e-9;  // s
  if (std::exchange(phase_, Phase::closing) != Phase::closing || end_ - world.time() > slack)
    return end_;
  phase_ = Phase::ended;
  return world.time() < end_ ? std::optional(end_) : std::nullopt;
}

std::optional<Time> Runner::next_stop() {
  const std::optional<Time> goal = next_goal();
  if (!goal) return std::nullopt;
  const World& world = session_.world();
  sample_ = plan_.telemetry != nullptr ? plan_.telemetry->next_time() : Time::never();
  const Time stop = std::min(*goal, sample_);
  if (session_.scenario.console.dashboards.empty() || world.time() >= stop) return stop;
  // SAS is aimed on the grid alone, so that the result does not depend on where advances stop.
  const Grid& grid = WorldAccess::state(world).grid;
  const Time next = grid.round_up(world.time());
  if (next > world.time()) return std::min(stop, next);
  return session_.steer() ? std::min(stop, grid.time_of(grid.next(next) + 1)) : stop;
}

void Runner::arrive(std::span<const Event> events) {
  session_.follow(events);
  session_.unreported.insert(session_.unreported.end(), events.begin(), events.end());
  if (plan_.telemetry != nullptr && session_.world().time() >= sample_)
    plan_.telemetry->observe(session_.world());
}

void Runner::drive(const Session::Advancer& advancer) {
  while (const std::optional<Time> stop = next_stop())
    arrive(advancer ? advancer(*stop) : session_.world().advance_to(*stop));
}

Voyage Runner::finish() {
  if (plan_.telemetry != nullptr) plan_.telemetry->observe(session_.world());
  Voyage voyage{start_, std::exchange(session_.unreported, {}), flown_};
  debrief(voyage);
  return voyage;
}

void Runner::debrief(Voyage& voyage) const {
  const World& world = session_.world();
  if (const auto* flier = dynamic_cast<const Pilot*>(world.controller(seat_))) {
    voyage.has_changed_vessel = std::exchange(voyage.flown, flier->vessel()) != flier->vessel();
    std::ranges::copy_if(flier->remarks(), std::back_inserter(voyage.remarks),
                         [&](const Pilot::Remark& remark) { return remark.time >= voyage.start; });
    voyage.verdict = flier->verdict();
    if (!voyage.verdict && plan_.ends_with_mission) {
      const std::string reason =
          "not done within the limit of " +
          format_duration(world.time() - voyage.start, world.system().calendar());
      voyage.remarks.push_back({world.time(), reason});
      voyage.verdict = {false, reason};
    }
  }
  if (session_.pilot_seat(plan_.vessel) || (voyage.verdict && !voyage.verdict->success)) return;
  if (auto failure = any_failure(world, voyage.start)) voyage.verdict = std::move(failure);
}

}  // namespace periapse
