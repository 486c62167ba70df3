// One burn that moves an apsis or makes a circle, repeated until the orbit has that shape.
#include <fmt/format.h>

#include "pilot/altitudes.hpp"
#include "pilot/burn.hpp"
#include "pilot/step.hpp"

namespace periapse {
namespace {

constexpr int most_reshaping_burns = 3;
constexpr double roundest_miss = 0.01;  // the eccentricity up to which an orbit counts as a circle

struct ReshapingMemory {
  int burns = 0;
};

void persist(auto& field, ReshapingMemory& it) { field("attempts", it.burns); }

/// Whether the orbit is now what a `circularise`, `apoapsis` or `periapsis` step asks for.
bool has_shape(const Cockpit& cockpit, StepKind kind, double altitude) {
  const Conic conic = cockpit.orbit().conic;
  if (kind == StepKind::circularise)
    return cockpit.vessel.situation == Situation::orbiting && conic.eccentricity() <= roundest_miss;
  const double apsis = kind == StepKind::periapsis ? conic.periapsis() : conic.apoapsis();
  return is_near_altitude(apsis - cockpit.body.radius, altitude);
}

Progress reshape_orbit(Cockpit& cockpit, const MissionStep& step, ReshapingMemory& memory) {
  if (cockpit.memory.burn) return fly_burn(cockpit);
  if (cockpit.is_grounded()) return refuse_on_the_ground();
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
  const Planner planner = planner_for(cockpit);
  if (step.kind != StepKind::circularise)
    return begin_burn(cockpit,
                      planner.change_apsis(is_low ? Apsis::periapsis : Apsis::apoapsis, altitude),
                      purpose);
  const Conic conic = cockpit.orbit().conic;
  const bool is_hop = conic.is_closed() && conic.periapsis() < cockpit.body.top_of_air();
  return begin_burn(cockpit, planner.circularise(is_hop ? Apsis::apoapsis : Apsis::periapsis),
                    purpose);
}

}  // namespace

StepType circularise_step() { return make_step({"circularise"}, reshape_orbit); }

StepType apoapsis_step() { return make_step({"apoapsis", {"altitude"}}, reshape_orbit); }

StepType periapsis_step() { return make_step({"periapsis", {"altitude"}}, reshape_orbit); }

}  // namespace periapse
