// Pilots, the loop that flies a mission, and its verdict.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "periapse/session.hpp"
#include "periapse/units.hpp"
#include "world/world_state.hpp"

namespace periapse {
namespace {

const Pilot* pilot_in(const World& world, ControllerId seat) {
  return dynamic_cast<const Pilot*>(world.controller(seat));
}

/// Of the first pilot that has failed since `start`.
std::optional<Verdict> any_failure(const World& world, Time start) {
  for (std::size_t i = 0; i < world.controller_count(); ++i) {
    const Pilot* pilot = pilot_in(world, ControllerId::at(i));
    if (pilot == nullptr || pilot->status() != Pilot::Status::failed || pilot->remarks().empty() ||
        pilot->remarks().back().time < start || !world.contains(pilot->vessel()))
      continue;
    return Verdict{false,
                   fmt::format("the pilot of {} reports: {}", world.vessel(pilot->vessel()).name,
                               pilot->remarks().back().text)};
  }
  return std::nullopt;
}

}  // namespace

ControllerId Session::pilot_seat(VesselId id) const {
  if (!id) return {};
  const VesselId carrier = world().carrier(id);
  const auto flies_it = [&](ControllerId seat) {
    const Pilot* seated = pilot_in(world(), seat);
    return seated != nullptr && world().carrier(seated->vessel()) == carrier;
  };
  // Of two that have docked, the one that is still at work.
  ControllerId found;
  for (std::size_t i = 0; i < world().controller_count(); ++i) {
    const ControllerId seat = ControllerId::at(i);
    if (flies_it(seat) && (!found || pilot_in(world(), found)->verdict())) found = seat;
  }
  return found;
}

const Pilot* Session::pilot(VesselId id) const { return pilot_in(world(), pilot_seat(id)); }

void Session::start_pilot(VesselId id, Mission mission) {
  stop_pilot(id);
  for (Dashboard& board : scenario.console.dashboards)
    board.is_steered = board.is_steered && board.vessel != id;
  const ControllerId seat = world().add_controller(std::make_unique<Pilot>(id, std::move(mission)));
  if (id == active()) scenario.pilot = seat;
}

void Session::stop_pilot(VesselId id) {
  while (const ControllerId seat = pilot_seat(id)) {
    world().remove_controller(seat);
    if (seat == scenario.pilot) scenario.pilot = {};
  }
}

Result<Done> Session::fly(VesselId id, const std::optional<Itinerary>& trip) {
  if (trip || pilot(id) == nullptr || world().carrier(id) != id) {
    auto mission = plan_mission(world(), id, trip.value_or(Itinerary{}));
    if (!mission) return mission.error();
    start_pilot(id, *std::move(mission));
  }
  activate(id);
  return Done{};
}

void Session::advance_toward(Time end, const Advancer& advancer, Telemetry* telemetry) {
  const Time sample = telemetry != nullptr ? telemetry->next_time() : Time::never();
  Time stop = std::min(end, sample);
  // SAS is aimed on the grid alone, so that the result does not depend on where advances stop.
  const auto& grid = WorldAccess::state(world()).grid;
  if (!scenario.console.dashboards.empty() && world().time() < stop) {
    const Time next = grid.round_up(world().time());
    if (next > world().time()) {
      stop = std::min(stop, next);
    } else if (steer()) {
      stop = std::min(stop, grid.time_of(grid.next(next) + 1));
    }
  }
  const std::span<const Event> events = advancer ? advancer(stop) : world().advance_to(stop);
  follow(events);
  unreported.insert(unreported.end(), events.begin(), events.end());
  if (telemetry != nullptr && world().time() >= sample) telemetry->observe(world());
}

void Session::advance_to(Time end, const Advancer& advancer, Telemetry* telemetry) {
  // The world may stop a hair short, on a point of its grid.
  constexpr double slack = 1e-9;  // s
  end = std::min(end, Time(Time::limit));
  do {
    advance_toward(end, advancer, telemetry);
  } while (end - world().time() > slack);
  if (world().time() < end) advance_toward(end, advancer, telemetry);
}

Result<Run> Session::plan_run(VesselId vessel, std::optional<double> duration) const {
  const Time now = world().time();
  const std::optional<double> length = duration ? duration : scenario.duration;
  if (!length) {
    if (pilot(vessel) == nullptr && pilot_of(scenario) == nullptr) return Error{"say for how long"};
    return Run{.vessel = vessel, .ends_with_mission = true};
  }
  // A duration has too few digits to name the end of a recording, and some may have been run.
  const std::optional<Time> recorded = WorldAccess::state(world()).replay.end();
  if (!duration && recorded && *recorded >= now) return Run{vessel, *recorded};
  return Run{vessel, std::min(now + std::min(*length, 2 * Time::limit), Time(Time::limit))};
}

Voyage Session::run(const Run& plan, const Advancer& advancer) {
  const World& own = world();
  const ControllerId seat = pilot_seat(plan.vessel) ? pilot_seat(plan.vessel) : scenario.pilot;
  const Pilot* flier = pilot_in(own, seat);
  Voyage voyage{.start = own.time(), .flown = flier != nullptr ? flier->vessel() : VesselId{}};
  Time end = plan.until;
  if (plan.ends_with_mission && flier != nullptr) {
    end = own.time();
    while (!flier->verdict() && own.time() < plan.until) {
      // A tick runs as time leaves it. Half a step on, that one has run and the next has not.
      const Time tick = std::min(own.next_tick(seat), plan.until);
      // As a plain double, so that a replay, or a run for the printed time, ends at the same
      // instant.
      end = std::min(Time((tick + own.step()).seconds()), plan.until);
      advance_toward(std::min(tick + own.step() / 2, plan.until), advancer, plan.telemetry);
    }
  }
  advance_to(end, advancer, plan.telemetry);
  if (plan.telemetry != nullptr) plan.telemetry->observe(own);
  voyage.events = std::exchange(unreported, {});
  debrief(seat, plan, voyage);
  return voyage;
}

void Session::debrief(ControllerId seat, const Run& plan, Voyage& voyage) const {
  if (const Pilot* flier = pilot_in(world(), seat)) {
    voyage.has_changed_vessel = std::exchange(voyage.flown, flier->vessel()) != flier->vessel();
    std::ranges::copy_if(flier->remarks(), std::back_inserter(voyage.remarks),
                         [&](const Pilot::Remark& remark) { return remark.time >= voyage.start; });
    voyage.verdict = flier->verdict();
    if (!voyage.verdict && plan.ends_with_mission) {
      const std::string reason =
          "not done within the limit of " +
          format_duration(world().time() - voyage.start, world().system().calendar());
      voyage.remarks.push_back({world().time(), reason});
      voyage.verdict = {false, reason};
    }
  }
  if (pilot_seat(plan.vessel) || (voyage.verdict && !voyage.verdict->success)) return;
  if (auto failure = any_failure(world(), voyage.start)) voyage.verdict = std::move(failure);
}

}  // namespace periapse
