#include "pilot/route/reshaping.hpp"

#include <fmt/format.h>

#include "pilot/altitudes.hpp"
#include "pilot/burn.hpp"
#include "pilot/route/kicks.hpp"
#include "pilot/step.hpp"

namespace periapse {
namespace {

constexpr int most_reshaping_burns = 3;
constexpr double roundest_miss = 0.01;  // the eccentricity up to which an orbit counts as a circle

/// Whether the orbit is now what a `circularise`, `apoapsis` or `periapsis` step asks for.
bool has_shape(const Cockpit& cockpit, StepKind kind, double altitude) {
  const Conic conic = cockpit.orbit().conic;
  if (kind == StepKind::circularise)
    return cockpit.vessel.situation == Situation::orbiting && conic.eccentricity() <= roundest_miss;
  const double apsis = kind == StepKind::periapsis ? conic.periapsis() : conic.apoapsis();
  return is_near_altitude(apsis - cockpit.body.radius, altitude);
}

Progress make_circle(Cockpit& cockpit, Reshaping& memory, const std::string& purpose) {
  const Planner planner = planner_for(cockpit);
  const Conic conic = cockpit.orbit().conic;
  const bool is_hop = conic.is_closed() && conic.periapsis() < cockpit.body.top_of_air();
  const Planner::Plan plan = planner.circularise(is_hop ? Apsis::apoapsis : Apsis::periapsis);
  if (!plan || is_hop) return begin_burn(cockpit, plan, purpose);
  const Node& whole = plan->front();
  memory.body = cockpit.world.predict(cockpit.vessel.id, {whole.time}).patches.back().orbit.body;
  const Node kick = memory.body == cockpit.body.id ? first_kick_of(cockpit, whole) : whole;
  if (kick == whole) return begin_braking(cockpit, plan, purpose);
  memory.burns = 0;
  return begin_braking(cockpit, std::vector{kick}, "a kick toward " + purpose);
}

Progress fly_past(const Cockpit& cockpit, BodyId body) {
  const System& system = cockpit.world.system();
  const State relative =
      cockpit.vessel.state + system.relative_state(cockpit.body.id, body, cockpit.now);
  return Progress::failed(fmt::format("it could not brake in time, and has left {} at {:.0f} m/s",
                                      system[body].name, length(relative.velocity)));
}

}  // namespace

Progress reshape_orbit(Cockpit& cockpit, const MissionStep& step, Reshaping& memory) {
  if (cockpit.memory.burn) return fly_burn(cockpit);
  if (cockpit.is_grounded()) return refuse_on_the_ground();
  if (cockpit.world.system().contains(memory.body) && memory.body != cockpit.body.id)
    return fly_past(cockpit, memory.body);
  const bool is_low = step.kind == StepKind::periapsis;
  const double altitude = step.altitude.value_or(parking_altitude(cockpit.world, cockpit.body.id));
  const std::string purpose = step.kind == StepKind::circularise
                                  ? "a circular orbit"
                                  : fmt::format("{} of {}", is_low ? "a periapsis" : "an apoapsis",
                                                format_length(altitude));
  if (memory.burns++ > 0) {
    if (has_shape(cockpit, step.kind, altitude)) return report_orbit(cockpit);
    if (memory.burns > most_reshaping_burns || cockpit.vessel.situation == Situation::flying) {
      return Progress::failed(fmt::format("it has not reached {}: its path at {} is {}", purpose,
                                          cockpit.body.name, describe_orbit(cockpit)));
    }
  }
  if (step.kind == StepKind::circularise) return make_circle(cockpit, memory, purpose);
  const Apsis apsis = is_low ? Apsis::periapsis : Apsis::apoapsis;
  return begin_burn(cockpit, planner_for(cockpit).change_apsis(apsis, altitude), purpose);
}

}  // namespace periapse
