#include "pilot/aeroplane/winged_landing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <utility>

#include "celestial/spin.hpp"
#include "pilot/aeroplane/descent_planner.hpp"
#include "pilot/place.hpp"
#include "pilot/target.hpp"

namespace periapse {
namespace {

using aeroplane::DescentPlan;
using aeroplane::LandingFlight;

constexpr double fastest_touchdown = 190;  // m/s
constexpr double safe_touchdown = 120;     // m/s; above it, parachutes are the better way
constexpr double planning_time = 90;       // s, in which every rehearsal of a descent is flown
constexpr int most_descent_plans = 60;
constexpr double landing_tolerance = 500;  // m from a place that is no runway

/// In m: how far to one side of the place it stops.
double berth_at(const Cockpit& cockpit, const Place& place) {
  if (place.kind == Place::Kind::pad) return 60;
  if (place.kind != Place::Kind::vessel) return 0;
  return 15 + reach_of(cockpit.vessel) +
         reach_of(cockpit.world.vessel(cockpit.world.carrier(place.vessel)));
}

Progress prepare_landing(Cockpit& cockpit, const MissionStep& step, WingedLanding& memory) {
  const Place place = step.at ? step.at : Place{Place::Kind::runway};
  const Result<SurfacePoint> point = locate(cockpit.world, cockpit.body.id, place);
  if (!point && step.at) return Progress::failed(point.error().message);
  memory.body = cockpit.body.id;
  LandingFlight& flight = memory.flight.emplace();
  flight.is_bound = static_cast<bool>(step.at);
  // One that is in the air already keeps its tanks, which may hold the fuel for the way.
  if (cockpit.gauges.mach > 2 || cockpit.gauges.air.density == 0)
    flight.shed_stage = aeroplane::booster_stage(cockpit.craft());
  flight.autopilot.aircraft = aeroplane::survey_aircraft(cockpit.craft(), flight.shed_stage);
  if (point && place.kind == Place::Kind::runway) {
    flight.strip = aeroplane::runway_strip(cockpit.body, *point);
  } else if (point) {
    memory.other_strips =
        flight.strip_survey(cockpit.world, cockpit.body)
            .ending_at(direction_of(point->latitude, point->longitude), berth_at(cockpit, place));
    flight.strip = memory.other_strips.front();
    memory.other_strips.erase(memory.other_strips.begin());
  }
  flight.entry.lead_to({flight.autopilot.aircraft, cockpit.body, point ? point->altitude : 0},
                       cockpit.body);
  return Progress::after(0);
}

Progress plan_landing(Cockpit& cockpit, WingedLanding& memory, LandingFlight& flight) {
  if (memory.planning.is_running()) {
    const std::optional<DescentPlan> plan = memory.planning.poll();
    return plan ? flight.adopt(cockpit, *plan)
                : Progress::after(PlanningJob<DescentPlan>::interval);
  }
  const Body& body = cockpit.body;
  const DescentPlan at_once{.strip = flight.strip};
  if (cockpit.is_grounded()) return flight.adopt(cockpit, at_once);
  const Conic orbit = cockpit.orbit().conic;
  const bool is_high = orbit.apoapsis() > aeroplane::highest_entry_apoapsis(body);
  if (orbit.apoapsis() > body.soi_radius && cockpit.climb_rate() > 0)
    return Progress::failed("it is leaving " + body.name);
  if (++memory.plans > most_descent_plans)
    return Progress::failed("the air does not brake it, and its orbit is " +
                            describe_orbit(cockpit));
  const double delta_v = aeroplane::rocket_delta_v(cockpit.craft());
  if (aeroplane::entry_time(body, orbit, cockpit.now) < cockpit.now + planning_time) {
    const auto purpose = is_high ? aeroplane::purpose_of_pass(delta_v) : DescentPlan::to_land;
    return flight.adopt(cockpit, {.purpose = purpose, .strip = flight.strip});
  }
  cockpit.controls = {};
  const aeroplane::DescentRequest request{orbit, cockpit.now + planning_time + cockpit.turn_time(),
                                          delta_v, !cockpit.pilot.is_rehearsing};
  memory.planning.start(cockpit, aeroplane::plan_descent(Rehearsal(cockpit), flight, request));
  return Progress::after(0);
}

/// Its way down has led into another sphere of influence. It plans afresh if it comes back.
Progress pass_moon(Cockpit& cockpit, WingedLanding& memory, LandingFlight& flight) {
  const Trajectory path =
      cockpit.world.predict(cockpit.vessel.id, {.patches = 2, .revolutions = 1});
  if (path.patches.size() < 2 || path.patches[1].orbit.body != memory.body)
    return Progress::failed(fmt::format("its way down has led it to {}", cockpit.body.name));
  cockpit.remark("waits to pass " + cockpit.body.name);
  cockpit.cut_thrust();
  cockpit.memory.burn.reset();
  memory.planning = {};
  flight.phase = LandingFlight::needs_plan;
  return Progress::after(path.patches[1].start - cockpit.now + 1);
}

/// Rough ground may break what the survey thought safe, so it rehearses the last minutes.
void review_strip(const Cockpit& cockpit, WingedLanding& memory, LandingFlight& flight) {
  constexpr double trial_time = 60;  // s, in which it flies on toward its first strip
  constexpr double lead_time = 400;  // s at its speed of touchdown
  const aeroplane::Approach& approach = flight.approach;
  const bool is_near =
      flight.phase == LandingFlight::approaching && flight.strip && !flight.has_diverted &&
      approach.circuit.length() - approach.flown < lead_time * approach.glide.touchdown().speed;
  if (memory.trial.is_running()) {
    memory.choice = memory.trial.poll().value_or(memory.choice);
  } else if (is_near && !memory.other_strips.empty() && !cockpit.pilot.is_rehearsing) {
    memory.trial.start(cockpit, aeroplane::try_strips(Rehearsal(cockpit), flight,
                                                      std::exchange(memory.other_strips, {}),
                                                      cockpit.now + trial_time));
  }
  aeroplane::follow_choice(cockpit, flight, memory.choice);
}

double distance_to_point(const Cockpit& cockpit, const SurfacePoint& point) {
  const SurfacePoint& here = cockpit.vessel.surface;
  return cockpit.body.radius *
         elementary::angle_between(direction_of(here.latitude, here.longitude),
                                   direction_of(point.latitude, point.longitude));
}

Progress judge_landing(const Cockpit& cockpit, const MissionStep& step,
                       const LandingFlight& flight) {
  const Body& body = cockpit.body;
  const Vec3 position = to_body_fixed(body, cockpit.now) * cockpit.vessel.state.position;
  const Place place = step.at ? step.at : Place{Place::Kind::runway};
  const Result<SurfacePoint> point = locate(cockpit.world, body.id, place);
  if (!point) return Progress::done("is down on " + body.name);
  const bool is_runway = place.kind == Place::Kind::runway;
  const double miss = is_runway ? aeroplane::distance_off_runway(
                                      aeroplane::runway_strip(body, *point).map.point_of(position))
                                : distance_to_point(cockpit, *point);
  if (is_runway && miss == 0) return Progress::done("is down on the runway");
  if (!step.at) return Progress::done("is down on " + body.name);
  const std::string where = fmt::format("down on {}, {} from {}", body.name, format_length(miss),
                                        describe_place(cockpit.world, place));
  if (!is_runway && miss < landing_tolerance) return Progress::done("is " + where);
  return Progress::failed("it is " + where +
                          (flight.has_diverted ? ", which was out of reach" : ""));
}

}  // namespace

bool lands_on_wings(const Cockpit& cockpit, const MissionStep& step) {
  const Craft& craft = cockpit.craft();
  const Body& body = cockpit.body;
  if (body.atmosphere.depth == 0 || !body.terrain.is_solid) return false;
  const bool is_level =
      cockpit.gauges.air.density > 0 && dot(cockpit.gauges.roof, cockpit.up) > 0.7;
  if (cockpit.is_grounded() && !(step.at && is_level)) return false;
  const auto is_gear = [&](const Part& part) { return aeroplane::is_landing_gear(craft, part); };
  const bool has_gear = std::ranges::count_if(craft.parts, is_gear) >= 2;
  // An aeroplane has no other way to reach a place, however fast it must touch down.
  const bool is_bound_to = step.at && is_level && aeroplane::breathes_air(craft, body);
  if (has_gear == is_bound_to) return has_gear;
  const aeroplane::Aircraft aircraft =
      aeroplane::survey_aircraft(craft, aeroplane::booster_stage(craft));
  // Most ground lies at about a quarter of the height of the peaks, unless it is near a sea.
  const double elevation =
      cockpit.body.terrain.has_ocean ? 0 : cockpit.world.highest_ground(cockpit.body.id) / 4;
  const bool has_parachute = std::ranges::any_of(craft.parts, [](const Part& part) {
    return part.type->has<Parachute>() && !part.state<Parachute>().is_spent;
  });
  return aeroplane::touchdown_speed(aircraft, cockpit.body, elevation) <
         (has_parachute && step.at.kind != Place::Kind::runway ? safe_touchdown
                                                               : fastest_touchdown);
}

bool must_take_off(const Cockpit& cockpit, const MissionStep& step) {
  if (!cockpit.is_grounded()) return false;
  const Result<SurfacePoint> point = locate(cockpit.world, cockpit.body.id, step.at);
  return point && (step.at.kind == Place::Kind::runway ||
                   distance_to_point(cockpit, *point) >= landing_tolerance);
}

Progress land_on_wings(Cockpit& cockpit, const MissionStep& step, WingedLanding& memory) {
  if (!memory.flight) return prepare_landing(cockpit, step, memory);
  LandingFlight& flight = *memory.flight;
  if (cockpit.body.id != memory.body) return pass_moon(cockpit, memory, flight);
  if (flight.phase == LandingFlight::needs_plan) return plan_landing(cockpit, memory, flight);
  review_strip(cockpit, memory, flight);
  Progress progress = flight.fly(cockpit);
  if (progress.kind == Progress::Kind::going) return progress;
  if (progress.kind == Progress::Kind::done) progress = judge_landing(cockpit, step, flight);
  if (const int lost = flight.parts_lost(cockpit.craft()); lost > 0)
    progress.text += fmt::format(", and has lost {} part{}", lost, lost > 1 ? "s" : "");
  return progress;
}

}  // namespace periapse
