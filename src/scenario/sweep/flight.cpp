// Flies cases, and measures how they end.
#include "scenario/sweep/flight.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <list>

#include "periapse/together.hpp"
#include "scenario/sweep/plan.hpp"
#include "session/runner.hpp"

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

/// One case in flight.
struct CaseFlight {
  CaseFlight(std::size_t number, Scenario start)
      : index(number),
        session(std::move(start)),
        telemetry(session.world(), session.active()),
        runner(session, plan()) {}

  Run plan() {
    const Result<Run> asked = session.plan_run({}, {});
    Run run = asked ? *asked : Run{.until = session.world().time()};
    run.telemetry = &telemetry;
    return run;
  }

  CaseResult finish() { return measure(session, runner.finish(), telemetry, index); }

  std::size_t index;
  Session session;
  Telemetry telemetry;
  Runner runner;
};

/// Without the file's name, which would make the table depend on where it was run.
CaseResult refusal_of(std::size_t index, const Error& error) {
  return {index, CaseOutcome::refused, error.message};
}

/// Advances each to its next stop, and drops those that have ended. False if `report` is.
bool advance_cases(std::list<CaseFlight>& flights, std::vector<Advance>& advances,
                   const CaseReport& report) {
  advances.clear();
  for (auto flight = flights.begin(); flight != flights.end();) {
    if (const std::optional<Time> stop = flight->runner.next_stop()) {
      advances.push_back({&(flight++)->session.world(), *stop});
      continue;
    }
    if (!report(flight->finish())) return false;
    flight = flights.erase(flight);
  }
  advance_together(advances);
  for (std::size_t i = 0; CaseFlight & flight : flights) flight.runner.arrive(advances[i++].events);
  return true;
}

}  // namespace

void fly_together(const Sweep& sweep, std::span<const std::size_t> indices,
                  const CaseReport& report) {
  constexpr std::size_t crowd = 100;  // vessels; larger worlds are not held in memory together
  std::list<CaseFlight> flights;
  std::vector<Advance> advances;
  for (const std::size_t& index : indices) {
    if (Result<Scenario> start = sweep.scenario(index)) {
      flights.emplace_back(index, *std::move(start));
    } else if (!report(refusal_of(index, start.error()))) {
      return;
    }
    const bool is_full =
        &index == &indices.back() ||
        (!flights.empty() && flights.back().session.world().vessel_count() > crowd);
    while (is_full && !flights.empty()) {
      if (!advance_cases(flights, advances, report)) return;
    }
  }
}

std::size_t Sweep::size() const { return case_count(*plan_); }

Result<Scenario> Sweep::scenario(std::size_t index) const {
  if (index >= size())
    return Error{fmt::format("there is no case {}: they run from 0 to {}", index, size() - 1)};
  return catch_refusal(
      [&] { return read_case(*plan_, edited_source(*plan_, case_edits(*plan_, index))); });
}

CaseResult Sweep::fly(std::size_t index) const {
  Result<Scenario> start = scenario(index);
  if (!start) return refusal_of(index, start.error());
  CaseFlight flight(index, *std::move(start));
  flight.runner.drive({});
  return flight.finish();
}

}  // namespace periapse
