// Takes a mission step by step, and judges its end.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "pilot/loss.hpp"
#include "pilot/step.hpp"

namespace periapse {
namespace {

/// Empty if the goal is met.
std::string judge(const Cockpit& cockpit, const Goal& goal) {
  const VesselStatus& vessel = cockpit.vessel;
  const bool is_placed =
      goal.situations.empty() || std::ranges::count(goal.situations, vessel.situation) > 0;
  if (!is_placed || (goal.body && goal.body != vessel.body))
    return fmt::format("it ends {} at {}", to_string(vessel.situation), cockpit.body.name);
  for (const PartId id : goal.intact) {
    if (std::ranges::count(cockpit.craft().parts, id, &Part::id) == 0)
      return fmt::format("part {} was to stay aboard, and is gone", id.value);
  }
  if (!goal.lowest_periapsis && !goal.highest_apoapsis) return {};
  if (cockpit.is_grounded()) return "it ends on the ground";
  const Conic conic = cockpit.orbit().conic;
  const bool fits =
      conic.periapsis() - cockpit.body.radius >= goal.lowest_periapsis.value_or(-infinity) &&
      conic.apoapsis() - cockpit.body.radius <= goal.highest_apoapsis.value_or(infinity);
  return fits ? "" : "its orbit is " + describe_orbit(cockpit) + ", which is outside the bounds";
}

Time end_mission(PilotState& state, Time now, const std::string& failure) {
  state.status = failure.empty() ? Pilot::Status::succeeded : Pilot::Status::failed;
  state.remarks.push_back({now, failure.empty() ? "has flown its mission" : failure});
  return Time::never();
}

/// A save, a script or the step before may have left the throttle open. Returns whether it was.
bool prepare_step(Cockpit& cockpit) {
  const PilotState& state = cockpit.pilot;
  const std::vector<MissionStep>& steps = state.mission.steps;
  if (state.step >= steps.size() || !type_of(steps[state.step].kind).needs_coasting) return false;
  cockpit.controls.trim = {};
  return std::exchange(cockpit.controls.throttle, 0) > 0;
}

/// Returns whether the vessel needs a tick before the first step.
bool begin_mission(Cockpit& cockpit) {
  PilotState& state = cockpit.pilot;
  state.mission.goal.intact.push_back(cockpit.craft().parts[cockpit.craft().control].id);
  return prepare_step(cockpit);
}

/// A step that ends leaves the next to the next tick, which sees what its commands have done.
Time fly(Cockpit& cockpit) {
  PilotState& state = cockpit.pilot;
  const Mission& mission = state.mission;
  if (state.step >= mission.steps.size())
    return end_mission(state, cockpit.now, judge(cockpit, mission.goal));
  const double time_left = mission.time_limit - (cockpit.now - state.start.value_or(cockpit.now));
  const MissionStep& step = mission.steps[state.step];
  const Progress progress = time_left > 1e-9
                                ? type_of(step.kind).fly(cockpit, step, state.memory.own)
                                : Progress::failed("it has run out of time");
  if (progress.kind == Progress::Kind::failed) {
    cockpit.cut_thrust();
    return end_mission(state, cockpit.now, progress.text);
  }
  if (progress.kind == Progress::Kind::done) {
    if (!progress.text.empty()) cockpit.remark(progress.text);
    ++state.step;
    state.memory = {.since = cockpit.now};
    prepare_step(cockpit);
  }
  return cockpit.now + std::min({progress.pause, time_left, Time::limit});
}

}  // namespace

Pilot::Pilot(VesselId vessel, Mission mission) : Pilot(PilotState{vessel, std::move(mission)}) {}
Pilot::Pilot(const PilotState& state) : state_(std::make_unique<PilotState>(state)) {}
Pilot::~Pilot() = default;

VesselId Pilot::vessel() const { return state_->vessel; }
const Mission& Pilot::mission() const { return state_->mission; }
Pilot::Status Pilot::status() const { return state_->status; }

std::optional<Verdict> Pilot::verdict() const {
  if (status() == Status::flying) return std::nullopt;
  if (status() == Status::succeeded) return Verdict{.success = true};
  return Verdict{false, remarks().empty() ? "" : remarks().back().text};
}

std::span<const Pilot::Remark> Pilot::remarks() const { return state_->remarks; }
std::unique_ptr<Controller> Pilot::clone() const {
  return std::unique_ptr<Pilot>(new Pilot(*state_));
}

void Pilot::refused(const World& world, const Command& /*command*/, const Error& cause) {
  std::string text = "has a command refused: " + cause.message;
  if (status() == Status::flying && std::ranges::count(remarks(), text, &Remark::text) == 0)
    state_->remarks.push_back({world.time(), std::move(text)});
}

Time Pilot::tick(const World& world, std::vector<Command>& commands) {
  PilotState& state = *state_;
  if (state.status != Status::flying) return Time::never();
  const bool is_first_tick = !state.start;
  if (is_first_tick)
    state.start = state.memory.since = state.staging.earliest = state.staging.next_look =
        world.time();
  if (const VesselId carrier = world.carrier(state.vessel); carrier != state.vessel) {
    state.vessel = carrier;
    state.staging = {world.time(), world.time()};
  }
  if (const std::string loss = loss_of(world, state.vessel); !loss.empty())
    return end_mission(state, world.time(), loss);
  Cockpit cockpit(world, state, commands);
  const Controls before = cockpit.controls;
  // SAS or a host's autopilot may have been steering, and the steps count on a gentle hold.
  cockpit.controls.is_brisk = false;
  cockpit.controls.assist = {};
  const Time wake = is_first_tick && begin_mission(cockpit) ? cockpit.now : fly(cockpit);
  if (cockpit.controls != before)
    commands.emplace_back(SetControls{state.vessel, cockpit.controls});
  return wake;
}

}  // namespace periapse
