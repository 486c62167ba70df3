// Flies one case, and measures how it ends.
#include <fmt/format.h>

#include <algorithm>

#include "periapse/session.hpp"
#include "scenario/sweep/plan.hpp"

namespace periapse {
namespace {

/// Empty for a success.
std::string failure_of(const Session& session, const Voyage& voyage,
                       const Telemetry::Sample& last) {
  if (voyage.verdict) return voyage.verdict->reason;
  if (voyage.flown) return "its mission outlasts the duration";
  if (last.situation != Situation::destroyed) return {};
  return "it was destroyed at " + session.world().system()[last.body].name;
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

CaseResult measure(const Session& session, const Voyage& voyage, const Telemetry& telemetry,
                   std::size_t index) {
  const World& world = session.world();
  const Telemetry::Sample& last = telemetry.samples().back();
  CaseResult result{.index = index,
                    .reason = failure_of(session, voyage, last),
                    .body = world.system()[last.body].name,
                    .situation = last.situation,
                    .time = last.time - telemetry.samples().front().time,
                    .altitude = last.surface.altitude,
                    .latitude = last.surface.latitude,
                    .longitude = last.surface.longitude,
                    .periapsis = last.periapsis,
                    .apoapsis = last.apoapsis};
  result.outcome = result.reason.empty() ? CaseOutcome::succeeded : CaseOutcome::failed;
  const VesselStatus vessel = world.vessel(world.carrier(telemetry.vessel()));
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
  Session session(*std::move(start));
  Telemetry telemetry(session.world(), session.active());
  const Result<Run> asked = session.plan_run({}, {});
  Run plan = asked ? *asked : Run{.until = session.world().time()};
  plan.telemetry = &telemetry;
  const Voyage voyage = session.run(plan);
  return measure(session, voyage, telemetry, index);
}

}  // namespace periapse
