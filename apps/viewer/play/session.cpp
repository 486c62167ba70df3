#include "play/session.hpp"

#include <algorithm>
#include <utility>

#include "periapse/records.hpp"

namespace periapse::viewer {
namespace {

constexpr double throttle_rate = 0.7;  // of its travel, in a second
constexpr double braking_time = 0.3;   // s of wall time in which a warp closes on its goal
constexpr double node_lead = 60;       // s that a warp leaves in hand
constexpr double impact_lead = 60;
constexpr double attentive_warp = 10;  // the most at which a player can still react
constexpr double keyframe_count = 64;

const Pilot* pilot_in(const World& world, ControllerId seat) {
  return dynamic_cast<const Pilot*>(world.controller(seat));
}

}  // namespace

Session::Session(Scenario scenario, std::shared_ptr<Executor> executor)
    : scenario_(std::move(scenario)), executor_(std::move(executor)) {
  begin();
}

void Session::begin() {
  ++generation_;
  orders_.clear();
  keyframes_.clear();
  if (recording_end(world())) keyframes_.push_back(scenario_);
  heard_pilot_ = pilot_seat();
  remarks_heard_ = heard_pilot_ ? pilot()->remarks().size() : 0;
  set_warp(1);
  take_stock({});
}

Frame Session::advance(double elapsed, double budget) {
  for (const Command& command : std::exchange(orders_, {})) {
    if (const auto done = scenario_.world.apply(command); !done) alarm(done.error().message);
  }
  if (clock_) return follow_clock();
  if (warp_goal_ != Time::never())
    warp_ = std::clamp((warp_goal_ - world().time()) / braking_time, attentive_warp, warps.back());
  const Time end = replay().value_or(Span{{}, Time(Time::limit)}).end;
  const Time stop = std::min({warp_goal_, end, warp_ > attentive_warp ? next_hazard() : end});
  const double room = std::max(0.0, stop - world().time());
  const double wanted = is_paused_ ? 0 : elapsed * warp_;
  const Frame frame = scenario_.world.frame({std::min(wanted, room), 1, budget});
  if (wanted >= room && !frame.is_over_budget) set_warp(1);
  take_stock(frame.events);
  return frame;
}

Scenario& Session::hand_over(Clock clock) {
  clock_ = std::move(clock);
  return scenario_;
}

Frame Session::follow_clock() {
  const Time before = world().time();
  if (before >= warp_goal_) set_warp(1);
  const Passage passage = clock_(is_paused_ ? 0 : warp_);
  if (passage.has_changes) ++generation_;
  take_stock(passage.events);
  return {std::max(0.0, world().time() - before)};
}

void Session::skip_to(Time time) {
  ++generation_;
  const VesselId watched = active();
  if (const auto span = replay()) rewind_to(time = std::clamp(time, span->start, span->end));
  // Stopping now and then leaves keyframes, and puts the pilot's remarks among the events.
  while (world().time() < time) {
    const Time tick = world().next_tick(pilot_seat());
    const Time pause = tick == Time::never() ? tick : tick + 1.0;
    take_stock(scenario_.world.advance_to(std::min({time, next_keyframe(), pause})));
  }
  if (world().contains(watched) && world().vessel(watched).situation != Situation::docked)
    scenario_.active = watched;
  take_stock({});
}

void Session::rewind_to(Time time) {
  const auto time_of = [](const Scenario& keyframe) { return keyframe.world.time(); };
  const Scenario& keyframe = *std::prev(std::ranges::upper_bound(keyframes_, time, {}, time_of));
  if (time < world().time() || time_of(keyframe) > world().time()) scenario_ = keyframe;
}

Time Session::next_keyframe() const {
  const auto span = replay();
  if (!span) return Time::never();
  return keyframes_.back().world.time() + std::max(1.0, (span->end - span->start) / keyframe_count);
}

std::optional<Session::Span> Session::replay() const {
  const auto end = recording_end(world());
  if (!end || keyframes_.empty()) return std::nullopt;
  return Span{keyframes_.front().world.time(), std::max(*end, keyframes_.front().world.time())};
}

void Session::take_stock(std::span<const Event> events) {
  journal_.note(world(), events, active());
  note_remarks();
  for (const Event& event : events) {
    if (event.kind == EventKind::docked && event.other == active()) scenario_.active = event.vessel;
  }
  if (const auto* vessel = std::get_if<VesselId>(&target_)) {
    if (!world().contains(*vessel) || *vessel == active() || world().vessel(*vessel).is_gone())
      target_ = {};
  }
  if (const auto* body = std::get_if<BodyId>(&target_); body != nullptr) {
    if (!world().system().contains(*body)) target_ = {};
  }
  if (world().time() >= next_keyframe()) keyframes_.push_back(scenario_);
  const auto nodes = world().nodes(active());
  trajectory_ = active() ? world().predict(
                               active(), {.patches = 3 * nodes.size() + 4, .revolutions = 1}, nodes)
                         : Trajectory{};
}

void Session::note_remarks() {
  if (const Pilot* heard = pilot_in(world(), heard_pilot_)) {
    const bool has_failed = heard->status() == Pilot::Status::failed;
    for (const Pilot::Remark& remark : heard->remarks().subspan(remarks_heard_))
      journal_.note(remark.time, "Pilot " + remark.text,
                    has_failed ? Journal::Tone::alarm : Journal::Tone::pilot);
    remarks_heard_ = heard->remarks().size();
  }
  if (const ControllerId seat = pilot_seat(); seat != heard_pilot_) {
    heard_pilot_ = seat;
    remarks_heard_ = seat ? pilot()->remarks().size() : 0;
  }
}

void Session::alarm(std::string_view text) {
  journal_.note(world().time(), text, Journal::Tone::alarm);
}

void Session::activate(VesselId id) {
  hold_stick({}, 0);
  scenario_.active = id;
  take_stock({});
}

void Session::order(Command command) {
  if (replay()) return alarm("A recording cannot be changed");
  orders_.push_back(std::move(command));
}

Controls Session::controls() const {
  Controls controls = active() ? world().controls(active()) : Controls{};
  for (const Command& command : orders_) {
    const auto* setting = std::get_if<SetControls>(&command);
    if (setting != nullptr && setting->vessel == active()) controls = setting->controls;
  }
  return controls;
}

void Session::set_controls(Controls controls) {
  stop_pilot();
  if (controls.hold == Hold::node && world().nodes(active()).empty())
    controls.hold = Hold::attitude;
  order(SetControls{active(), controls});
}

void Session::hold_stick(const Stick& stick, double elapsed) {
  const bool has_moved = stick != std::exchange(stick_, stick);
  if (!has_moved && stick.throttle_change == 0) return;
  if (replay() || !active() || world().vessel(active()).craft == nullptr) return;
  Controls next = controls();
  next.throttle =
      std::clamp(next.throttle + stick.throttle_change * throttle_rate * elapsed, 0.0, 1.0);
  next.rotation = stick.rotation;
  next.translation = stick.translation;
  next.wheel_throttle = -stick.rotation.x;
  next.brakes = stick.brakes;
  set_controls(next);
}

ControllerId Session::pilot_seat() const {
  for (std::size_t i = 0; i < world().controller_count(); ++i) {
    const Pilot* seated = pilot_in(world(), ControllerId::at(i));
    if (seated != nullptr && seated->vessel() == active() &&
        seated->status() == Pilot::Status::flying)
      return ControllerId::at(i);
  }
  return {};
}

const Pilot* Session::pilot() const { return pilot_in(world(), pilot_seat()); }

void Session::start_pilot(const Result<Mission>& mission) {
  if (replay()) return alarm("A recording cannot be changed");
  if (!mission) return alarm(mission.error().message);
  scenario_.world.remove_controller(pilot_seat());
  scenario_.pilot = scenario_.world.add_controller(std::make_unique<Pilot>(active(), *mission));
  journal_.note(world().time(), "The autopilot has the controls", Journal::Tone::pilot);
  note_remarks();
}

void Session::stop_pilot() {
  const ControllerId seat = pilot_seat();
  if (!seat) return;
  scenario_.world.remove_controller(seat);
  if (seat == scenario_.pilot) scenario_.pilot = {};
  journal_.note(world().time(), "You have the controls", Journal::Tone::pilot);
}

void Session::set_warp(double warp) {
  warp_ = warp;
  warp_goal_ = Time::never();
}

void Session::shift_warp(int steps) {
  const std::ptrdiff_t place = std::ranges::lower_bound(warps, warp_) - warps.begin();
  set_warp(*(warps.begin() + std::clamp(place + steps, std::ptrdiff_t{0}, std::ssize(warps) - 1)));
}

void Session::warp_to(Time time) {
  if (time == Time::never() || time <= world().time()) return alarm("There is nothing to warp to");
  warp_goal_ = time;
  is_paused_ = false;
}

void Session::warp_to_next_event() { warp_to(next_event()); }

Time Session::next_hazard() const {
  if (pilot() != nullptr || replay()) return Time::never();
  for (const Event& event : trajectory_.events) {
    const Time time = event.kind == EventKind::impact ? event.time - impact_lead : event.time;
    const bool is_hazard =
        event.kind == EventKind::impact || event.kind == EventKind::atmosphere_entry;
    if (is_hazard && time > world().time() + 0.1) return time;
  }
  return Time::never();
}

Time Session::next_event() const {
  Time first = Time::never();
  const auto consider = [&](Time time) {
    // What is due within a second is the event that the last warp came to.
    if (time > world().time() + 1.0) first = std::min(first, time);
  };
  consider(world().next_tick(pilot_seat()));
  consider(next_hazard());
  for (const Node& node : trajectory_.nodes) consider(node.time - node_lead);
  for (const Node& node : trajectory_.nodes) consider(node.time);
  for (const Event& event : trajectory_.events) {
    if (event.kind != EventKind::impact) consider(event.time + world().step());
  }
  if (first != Time::never() || trajectory_.patches.empty()) return first;
  consider(trajectory_.patches[0].periapsis_time().value_or(Time::never()));
  consider(trajectory_.patches[0].apoapsis_time().value_or(Time::never()));
  return first;
}

void Session::quicksave(const std::string& path, bool force) {
  const auto saved = save_snapshot(scenario_, path, force);
  if (!saved) return alarm(saved.error().describe());
  journal_.note(world().time(), "Quicksaved to " + path);
}

void Session::quickload(const std::string& path) {
  auto loaded = load_record(path, {executor_});
  if (!loaded) return alarm(loaded.error().describe());
  scenario_ = *std::move(loaded);
  journal_.forget_after(world().time());
  journal_.note(world().time(), "Quickloaded " + path);
  begin();
}

}  // namespace periapse::viewer
