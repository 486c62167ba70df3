#include "play/play_session.hpp"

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

constexpr double shortest_coast = 30;  // s; one that is longer is skipped when warping with a pilot
constexpr double least_pilot_warp = 2;
constexpr double most_pilot_warp = 50;
constexpr double least_climb = 3;  // m/s

}  // namespace

PlaySession::PlaySession(Scenario start, std::shared_ptr<Executor> executor)
    : Session(std::move(start)), executor_(std::move(executor)) {
  begin();
}

void PlaySession::begin() {
  ++generation_;
  orders_.clear();
  warps_with_pilot_ = false;
  if (log_) keep_log();
  keyframes_.clear();
  if (recording_end(world())) keyframes_.push_back(scenario);
  heard_pilot_ = flying_seat();
  remarks_heard_ = heard_pilot_ ? flying_pilot()->remarks().size() : 0;
  take_stock({});
}

Frame PlaySession::advance(double elapsed, double budget) {
  for (const Command& command : std::exchange(orders_, {})) {
    if (const auto done = world().apply(command); !done) alarm(done.error().message);
  }
  if (warps_with_pilot_) match_pilot();
  Warp& pace = warp();
  if (pace.until != Time::never() && (!clock_ || pace.mode == Warp::Mode::free)) {
    pace.rate =
        std::clamp((pace.until - world().time()) / braking_time, attentive_warp, warps.back());
  }
  if (clock_) return follow_clock();
  if (active()) follow_height(active());
  steer(pace.rate > attentive_warp);
  const Time end = replay().value_or(Span{{}, Time(Time::limit)}).end;
  const Time stop = std::min({pace.until, end, pace.rate > attentive_warp ? next_hazard() : end});
  const double room = std::max(0.0, stop - world().time());
  const double wanted = is_paused ? 0 : elapsed * pace.rate;
  const Frame frame = advance_world(std::min(wanted, room), budget);
  if (wanted >= room && !frame.is_over_budget) pace = {};
  take_stock(frame.events);
  return frame;
}

Frame PlaySession::advance_world(double duration, double budget) {
  if (!log_) return world().frame({duration, 1, budget});
  FlightLog& log = *log_;
  if (world().carrier(log.telemetry().vessel()) != world().carrier(active()) ||
      world().time() < log.telemetry().samples().back().time)
    log = FlightLog(world(), active());
  const Frame frame = log.advance(world(), duration, budget);
  if (log.has_hidden_changes()) ++generation_;
  return frame;
}

void PlaySession::keep_log() {
  log_.reset();
  if (active()) log_.emplace(world(), active());
}

Frame PlaySession::follow_clock() {
  const Time before = world().time();
  const Passage passage = clock_();
  if (passage.has_changes) ++generation_;
  take_stock(passage.events);
  return {std::max(0.0, world().time() - before)};
}

void PlaySession::skip_to(Time time) {
  ++generation_;
  const VesselId watched = active();
  if (const auto span = replay()) rewind_to(time = std::clamp(time, span->start, span->end));
  // Stopping now and then leaves keyframes, and puts the pilot's remarks among the events.
  while (world().time() < time) {
    const Time tick = world().next_tick(flying_seat());
    const Time pause = tick == Time::never() ? tick : tick + 1.0;
    take_stock(world().advance_to(std::min({time, next_keyframe(), pause})));
  }
  if (world().contains(watched) && world().vessel(watched).situation != Situation::docked)
    activate(watched);
  take_stock({});
}

void PlaySession::rewind_to(Time time) {
  const auto time_of = [](const Scenario& keyframe) { return keyframe.world.time(); };
  const Scenario& keyframe = *std::prev(std::ranges::upper_bound(keyframes_, time, {}, time_of));
  if (time >= world().time() && time_of(keyframe) <= world().time()) return;
  scenario.world = keyframe.world;
  scenario.active = keyframe.active;
  scenario.console.dashboards = keyframe.console.dashboards;
  set_target(target());
}

Time PlaySession::next_keyframe() const {
  const auto span = replay();
  if (!span) return Time::never();
  return keyframes_.back().world.time() + std::max(1.0, (span->end - span->start) / keyframe_count);
}

std::optional<PlaySession::Span> PlaySession::replay() const {
  const auto end = recording_end(world());
  if (!end || keyframes_.empty()) return std::nullopt;
  return Span{keyframes_.front().world.time(), std::max(*end, keyframes_.front().world.time())};
}

void PlaySession::take_stock(std::span<const Event> events) {
  journal_.note(world(), events, active());
  note_remarks();
  follow(events);
  if (world().time() >= next_keyframe()) keyframes_.push_back(scenario);
  const auto nodes = world().nodes(active());
  trajectory_ = active() ? world().predict(
                               active(), {.patches = 3 * nodes.size() + 4, .revolutions = 1}, nodes)
                         : Trajectory{};
}

void PlaySession::note_remarks() {
  if (const Pilot* heard = dynamic_cast<const Pilot*>(world().controller(heard_pilot_))) {
    const bool has_failed = heard->status() == Pilot::Status::failed;
    for (const Pilot::Remark& remark : heard->remarks().subspan(remarks_heard_))
      journal_.note(remark.time, "Pilot " + remark.text,
                    has_failed ? Journal::Tone::alarm : Journal::Tone::pilot);
    remarks_heard_ = heard->remarks().size();
  }
  if (const ControllerId seat = flying_seat(); seat != heard_pilot_) {
    heard_pilot_ = seat;
    remarks_heard_ = seat ? flying_pilot()->remarks().size() : 0;
  }
}

void PlaySession::alarm(std::string_view text) {
  journal_.note(world().time(), text, Journal::Tone::alarm);
}

void PlaySession::switch_to(VesselId id) {
  hold_stick({}, 0);
  activate(id);
  take_stock({});
}

void PlaySession::order(Command command) {
  if (replay()) return alarm("A recording cannot be changed");
  orders_.push_back(std::move(command));
}

Controls PlaySession::controls() const {
  Controls controls = active() ? world().controls(active()) : Controls{};
  for (const Command& command : orders_) {
    const auto* setting = std::get_if<SetControls>(&command);
    if (setting != nullptr && setting->vessel == active()) controls = setting->controls;
  }
  return controls;
}

void PlaySession::set_controls(Controls controls) {
  take_controls();
  order(SetControls{active(), controls});
}

void PlaySession::choose_sas(std::optional<SasMode> mode) {
  if (replay()) return alarm("A recording cannot be changed");
  take_controls();
  const auto done = set_sas(
      active(), {mode.has_value(), mode.value_or(SasMode::stability), sas(active()).speed_mode});
  if (!done) alarm(done.error().message);
}

void PlaySession::hold_stick(const Stick& stick, double elapsed) {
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

const Pilot* PlaySession::flying_pilot() const {
  const Pilot* seated = pilot(active());
  return seated != nullptr && !seated->verdict() ? seated : nullptr;
}

ControllerId PlaySession::flying_seat() const {
  return flying_pilot() != nullptr ? pilot_seat(active()) : ControllerId{};
}

void PlaySession::engage_pilot(const Result<Mission>& mission) {
  if (replay()) return alarm("A recording cannot be changed");
  if (!mission) return alarm(mission.error().message);
  start_pilot(active(), *mission);
  journal_.note(world().time(), "The autopilot has the controls", Journal::Tone::pilot);
  note_remarks();
}

void PlaySession::take_controls() {
  if (flying_pilot() == nullptr) return;
  stop_pilot(active());
  journal_.note(world().time(), "You have the controls", Journal::Tone::pilot);
}

void PlaySession::set_warp(double rate) {
  warp() = {rate};
  warps_with_pilot_ = false;
}

void PlaySession::warp_with_pilot() {
  warps_with_pilot_ = true;
  is_paused = false;
}

/// Each second of wall time covers the vessel's height at its present climb, so a lift-off and a
/// touchdown are both seen, and what lies between is quick.
void PlaySession::match_pilot() {
  if (flying_pilot() == nullptr) return set_warp(1);
  const Time tick = world().next_tick(flying_seat());
  if (tick - world().time() > shortest_coast) {
    warp() = {.until = tick};
    return;
  }
  const VesselStatus vessel = world().vessel(active());
  const double height =
      vessel.surface.altitude - world().surface_height(vessel.body, vessel.surface);
  const double climb = std::abs(dot(vessel.state.velocity, normalized(vessel.state.position)));
  warp() = {std::clamp(height / std::max(climb, least_climb), least_pilot_warp, most_pilot_warp)};
}

void PlaySession::shift_warp(int steps) {
  const std::ptrdiff_t place = std::ranges::lower_bound(warps, warp().rate) - warps.begin();
  set_warp(*(warps.begin() + std::clamp(place + steps, std::ptrdiff_t{0}, std::ssize(warps) - 1)));
}

void PlaySession::warp_to(Time time) {
  if (time == Time::never() || time <= world().time()) return alarm("There is nothing to warp to");
  warp() = {.until = time};
  warps_with_pilot_ = false;
  is_paused = false;
}

void PlaySession::warp_to_next_event() { warp_to(next_event()); }

Time PlaySession::next_hazard() const {
  if (flying_pilot() != nullptr || replay()) return Time::never();
  for (const Event& event : trajectory_.events) {
    const Time time = event.kind == EventKind::impact ? event.time - impact_lead : event.time;
    const bool is_hazard =
        event.kind == EventKind::impact || event.kind == EventKind::atmosphere_entry;
    if (is_hazard && time > world().time() + 0.1) return time;
  }
  return Time::never();
}

Time PlaySession::next_event() const {
  Time first = Time::never();
  const auto consider = [&](Time time) {
    // What is due within a second is the event that the last warp came to.
    if (time > world().time() + 1.0) first = std::min(first, time);
  };
  consider(world().next_tick(flying_seat()));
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

void PlaySession::quicksave(const std::string& path, bool force) {
  const auto saved = save_snapshot(scenario, path, force);
  if (!saved) return alarm(saved.error().describe());
  journal_.note(world().time(), "Quicksaved to " + path);
}

void PlaySession::quickload(const std::string& path) {
  auto loaded = load_record(path, {executor_});
  if (!loaded) return alarm(loaded.error().describe());
  scenario = *std::move(loaded);
  journal_.forget_after(world().time());
  journal_.note(world().time(), "Quickloaded " + path);
  begin();
}

}  // namespace periapse::viewer
