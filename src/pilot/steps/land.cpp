// Down to the ground, on wings or as a rocket; at a place, if the step has one.
#include <fmt/format.h>

#include <utility>

#include "celestial/spin.hpp"
#include "pilot/aeroplane/aeroplane.hpp"
#include "pilot/place.hpp"
#include "pilot/planning_job.hpp"
#include "pilot/rocket/canopies.hpp"
#include "pilot/rocket/landing.hpp"
#include "pilot/rocket/landing_search.hpp"
#include "pilot/step.hpp"
#include "pilot/steps/cruise.hpp"

namespace periapse {
namespace {

// In m from the place. Nothing steers a canopy.
constexpr double powered_tolerance = 100;
constexpr double hanging_tolerance = 2000;
constexpr double hopping_distance = 20;

struct LandMemory {
  bool is_ready = false;  // to plan
  std::optional<TakeOff> take_off;
  std::optional<WingedLanding> winged;
  PlanningJob<LandingPlan> search;
  LandingMemory rocket;
};

void persist(auto& field, LandMemory& it) {
  persist(field, it.rocket);
  field.added("is_ready", it.is_ready);
  field.added("take_off", it.take_off);
  field.added("winged", it.winged);
  field.added("search", it.search);
}

/// A body-fixed unit vector, or zero for anywhere.
Result<Vec3> direction_of_place(const Cockpit& cockpit, const Place& place) {
  if (!place) return Vec3{};
  const auto point = locate(cockpit.world, cockpit.body.id, place);
  if (!point) return point.error();
  return direction_of(point->latitude, point->longitude);
}

double distance_from(const Cockpit& cockpit, Vec3 place) {
  const SurfacePoint& point = cockpit.vessel.surface;
  return cockpit.body.radius *
         elementary::angle_between(direction_of(point.latitude, point.longitude), place);
}

/// What must be done before the world is copied for a rehearsal.
void make_ready(Cockpit& cockpit) {
  if (cockpit.vessel.situation != Situation::flying) {
    if (!cockpit.is_grounded() && cockpit.body.atmosphere.depth > 0) repack_parachutes(cockpit);
    return;
  }
  cockpit.controls.hold =
      cockpit.climb_rate() > 0 ? Hold::surface_prograde : Hold::surface_retrograde;
}

void plan_landing(Cockpit& cockpit, const MissionStep& step, Vec3 place, LandMemory& memory) {
  LandingPlan& plan = memory.rocket.plan;
  const bool is_there = cockpit.is_grounded() &&
                        (!step.at || distance_from(cockpit, place) <
                                         (step.at.vessel ? powered_tolerance : hopping_distance));
  if (is_there || memory.rocket.phase != leaving_orbit || cockpit.pilot.is_rehearsing) {
    plan = usual_landing(cockpit, {});
    plan.start = cockpit.now;
    return;
  }
  LandingProblem problem(cockpit, place);
  plan = problem.usual;
  if (plan.start > cockpit.now)
    memory.search.start(cockpit, search_landing(Rehearsal(cockpit), std::move(problem)));
}

/// Returns whether the search goes on. One that has run out of time leaves the usual plan.
bool await_plan(const Cockpit& cockpit, LandMemory& memory) {
  if (cockpit.now >= memory.rocket.plan.start) memory.search = {};
  if (!memory.search.is_running()) return false;
  const std::optional<LandingPlan> plan = memory.search.poll();
  if (plan) memory.rocket.plan = *plan;
  return !plan;
}

Progress judge_place(const Cockpit& cockpit, const MissionStep& step, const LandingMemory& memory) {
  const auto place = direction_of_place(cockpit, step.at);
  if (!place) return Progress::failed(place.error().message);
  const double distance = distance_from(cockpit, *place);
  const bool is_near = distance <= (memory.has_hung ? hanging_tolerance : powered_tolerance);
  const std::string text =
      fmt::format("is down on {}, {}{} from {}", cockpit.body.name, is_near ? "" : "but ",
                  format_length(distance), describe_place(cockpit.world, step.at));
  return is_near ? Progress::done(text) : Progress::failed("it " + text);
}

/// Any take-off comes first.
Progress fly_on_wings(Cockpit& cockpit, const MissionStep& step, std::optional<TakeOff>& take_off,
                      WingedLanding& landing) {
  if (!take_off) return land_on_wings(cockpit, step, landing);
  Progress progress = take_off->fly(cockpit);
  if (progress.kind != Progress::Kind::done) return progress;
  take_off.reset();
  return Progress::after(0);
}

Progress land(Cockpit& cockpit, const MissionStep& step, LandMemory& memory) {
  LandingMemory& rocket = memory.rocket;
  if (!cockpit.body.terrain.is_solid)
    return Progress::failed(cockpit.body.name + " has no ground to land on");
  if (!std::exchange(memory.is_ready, true) && rocket.phase == leaving_orbit) {
    if (lands_on_wings(cockpit, step)) {
      memory.winged.emplace();
      if (must_take_off(cockpit, step)) memory.take_off = TakeOff::straight_ahead(cockpit);
    } else {
      make_ready(cockpit);
      return Progress::after(0);
    }
  }
  if (memory.winged) return fly_on_wings(cockpit, step, memory.take_off, *memory.winged);
  if (!rocket.plan.body) {
    const auto place = direction_of_place(cockpit, step.at);
    if (!place) return Progress::failed(place.error().message);
    plan_landing(cockpit, step, *place, memory);
  }
  if (rocket.plan.body != cockpit.body.id)
    return Progress::failed(
        fmt::format("it has strayed to {}, and has not landed", cockpit.body.name));
  if (await_plan(cockpit, memory)) return Progress::after(PlanningJob<LandingPlan>::interval);
  if (rocket.plan.strands && rocket.phase == leaving_orbit &&
      cockpit.vessel.situation == Situation::orbiting)
    return Progress::failed(
        "it stays in orbit, since it can land only by dropping the engines that it needs to leave");
  Progress progress = fly_landing(cockpit, rocket);
  if (progress.kind != Progress::Kind::done) return progress;
  if (rocket.plan.strands)
    return Progress::failed(fmt::format(
        "it {}, but could get there whole only by dropping the engines that it needs to leave",
        progress.text));
  return step.at ? judge_place(cockpit, step, rocket) : progress;
}

}  // namespace

StepType land_step() { return make_step({"land", {}, {"at"}}, land); }

}  // namespace periapse
