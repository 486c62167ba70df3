// Flies one case, and measures how it ends.
#include <fmt/format.h>

#include <algorithm>

#include "periapse/telemetry.hpp"
#include "pilot/target.hpp"
#include "scenario/sweep/plan.hpp"

namespace periapse {
namespace {

void advance_watched(World& world, Telemetry& telemetry, Time end) {
  while (telemetry.next_time() <= end) {
    world.advance_to(telemetry.next_time());
    telemetry.observe(world);
  }
  world.advance_to(end);
}

/// Returns when the flight should end: a step after the pilot's last tick.
Time fly_mission(Scenario& scenario, Telemetry& telemetry) {
  World& world = scenario.world;
  const Time limit(Time::limit);
  Time end = world.time();
  while (pilot_of(scenario)->status() == Pilot::Status::flying && world.time() < limit) {
    // A tick runs as time leaves it. Half a step on, that one has run and the next has not.
    const Time tick = std::min(world.next_tick(scenario.pilot), limit);
    end = Time((tick + world.step()).seconds());
    advance_watched(world, telemetry, std::min(tick + world.step() / 2, limit));
  }
  return end;
}

/// For its duration if it has one, and otherwise to the end of its mission.
Telemetry fly_to_the_end(Scenario& scenario) {
  World& world = scenario.world;
  Telemetry telemetry(world, scenario.active);
  const bool is_open_ended = !scenario.duration && pilot_of(scenario) != nullptr;
  const Time end = is_open_ended ? fly_mission(scenario, telemetry)
                                 : world.time() + scenario.duration.value_or(0);
  advance_watched(world, telemetry, std::min(end, Time(Time::limit)));
  telemetry.observe(world);
  return telemetry;
}

/// Empty for a success.
std::string failure_of(const Scenario& scenario, const Telemetry::Sample& last) {
  const Pilot* pilot = pilot_of(scenario);
  if (pilot == nullptr) {
    if (last.situation != Situation::destroyed) return {};
    return "it was destroyed at " + scenario.world.system()[last.body].name;
  }
  return pilot->verdict().value_or(Verdict{false, "its mission outlasts the duration"}).reason;
}

void measure_craft(const Craft& craft, const Telemetry& telemetry, CaseResult& result) {
  using Sample = Telemetry::Sample;
  const std::span<const Sample> samples = telemetry.samples();
  const auto peak = [&](auto member) { return std::ranges::max(samples, {}, member).*member; };
  result.delta_v_spent = samples.back().delta_v_spent - samples.front().delta_v_spent;
  result.peak_dynamic_pressure = peak(&Sample::dynamic_pressure);
  result.peak_heat = peak(&Sample::heat);
  if (samples.back().situation == Situation::destroyed) return;
  result.mass = samples.back().mass;
  double left = 0;
  for (const StageReport& stage : analyse_stages(craft)) left += stage.vacuum.delta_v;
  result.delta_v_left = left;
}

CaseResult measure(const Scenario& scenario, const Telemetry& telemetry, std::size_t index) {
  const World& world = scenario.world;
  const Telemetry::Sample& last = telemetry.samples().back();
  CaseResult result{.index = index,
                    .reason = failure_of(scenario, last),
                    .body = world.system()[last.body].name,
                    .situation = last.situation,
                    .time = last.time - telemetry.samples().front().time,
                    .altitude = last.surface.altitude,
                    .latitude = last.surface.latitude,
                    .longitude = last.surface.longitude,
                    .periapsis = last.periapsis,
                    .apoapsis = last.apoapsis};
  result.outcome = result.reason.empty() ? CaseOutcome::succeeded : CaseOutcome::failed;
  const VesselStatus vessel = world.vessel(carrier_of(world, telemetry.vessel()));
  if (vessel.conic) result.inclination = vessel.conic->elements_at(last.time).inclination;
  if (vessel.craft != nullptr) measure_craft(*vessel.craft, telemetry, result);
  return result;
}

}  // namespace

std::size_t Sweep::size() const { return case_count(*plan_); }

Result<Scenario> Sweep::scenario(std::size_t index) const {
  if (index >= size())
    return Error{fmt::format("there is no case {}: they run from 0 to {}", index, size() - 1)};
  return catch_refusal(
      [&] { return read_case(*plan_, edited_source(*plan_, case_edits(*plan_, index))); });
}

CaseResult Sweep::fly(std::size_t index) const {
  Result<Scenario> start = scenario(index);
  // Without the file's name, which would make the table depend on where it was run.
  if (!start) return {index, CaseOutcome::refused, start.error().message};
  const Telemetry telemetry = fly_to_the_end(*start);
  return measure(*start, telemetry, index);
}

}  // namespace periapse
