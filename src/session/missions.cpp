// The pilots of a session, and its runs.
#include <algorithm>
#include <utility>

#include "periapse/session.hpp"
#include "session/runner.hpp"
#include "world/world_state.hpp"

namespace periapse {
namespace {

const Pilot* pilot_in(const World& world, ControllerId seat) {
  return dynamic_cast<const Pilot*>(world.controller(seat));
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

void Session::advance_to(Time end, const Advancer& advancer, Telemetry* telemetry) {
  Runner(*this, {.until = end, .telemetry = telemetry}).drive(advancer);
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
  Runner runner(*this, plan);
  runner.drive(advancer);
  return runner.finish();
}

}  // namespace periapse
