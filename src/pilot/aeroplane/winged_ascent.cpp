#include "pilot/aeroplane/winged_ascent.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "pilot/altitudes.hpp"
#include "pilot/launch_window.hpp"

namespace periapse {
namespace {

using aeroplane::Climb;
using aeroplane::ClimbChoice;

/// Why no climb could reach the step's orbit; empty if one might.
std::string orbit_fault(const Cockpit& cockpit, const MissionStep& step) {
  const Body& body = cockpit.body;
  const double altitude = step.altitude.value_or(parking_altitude(cockpit.world, body.id));
  if (altitude < clear_altitude(cockpit.world, body.id) || body.radius + altitude > body.soi_radius)
    return fmt::format("no orbit of {} is possible at {}", format_length(altitude), body.name);
  if (!aeroplane::has_rockets(cockpit.craft())) {
    return fmt::format(
        "it has no rockets, and without them cannot leave the air for the {:.0f} m/s "
        "of an orbit",
        std::sqrt(body.mu / (body.radius + altitude)));
  }
  const double latitude = cockpit.vessel.surface.latitude;
  if (passes_over(step.inclination, latitude)) return {};
  return fmt::format("no orbit inclined at {:g} degrees passes over its latitude of {:.1f}",
                     to_degrees(step.inclination.value_or(0)), to_degrees(latitude));
}

/// Of the target's orbit; zero if the step has none at this body.
Vec3 target_pole(const Cockpit& cockpit, const MissionStep& step) {
  if (!cockpit.world.contains(step.target)) return {};
  const VesselStatus target = cockpit.world.vessel(step.target);
  return target.conic && target.body == cockpit.body.id ? target.conic->normal() : Vec3{};
}

Progress prepare_climb(Cockpit& cockpit, const MissionStep& step, WingedAscent& memory) {
  if (std::string fault = orbit_fault(cockpit, step); !fault.empty())
    return Progress::failed(std::move(fault));
  const Vec3 pole = target_pole(cockpit, step);
  const bool can_wait = pole != Vec3{} && !cockpit.gauges.is_stepping;
  if (const double wait = can_wait ? launch_wait(cockpit.body, cockpit.up, pole) : 0; wait > 0) {
    cockpit.remark(fmt::format("waits {} for the target's plane",
                               format_duration(wait, cockpit.world.system().calendar())));
    return Progress::after(wait);
  }
  Climb& climb = memory.climb.emplace();
  climb.pole = pole;
  climb.autopilot.aircraft = aeroplane::survey_aircraft(cockpit.craft());
  if (!cockpit.pilot.is_rehearsing)
    memory.search.start(cockpit, aeroplane::choose_climb(Rehearsal(cockpit), climb, step));
  return Progress::after(0);
}

std::string describe_end(const ClimbChoice& choice) {
  if (choice.reaches_orbit) return fmt::format("leaves {:.0f} m/s in orbit", choice.reserve);
  if (choice.reserve > -1) return "has the speed, but misses the orbit that is wanted";
  return fmt::format("falls {:.0f} m/s short", -choice.reserve);
}

/// It stands on its brakes, or flies level, until it has its profile.
Progress await_profile(Cockpit& cockpit, WingedAscent& memory, Climb& climb) {
  const std::optional<ClimbChoice> choice = memory.search.poll();
  if (choice) {
    climb.profile = choice->profile;
    cockpit.remark(fmt::format("has rehearsed {} climbs, and the best {}", choice->rehearsals,
                               describe_end(*choice)));
  }
  if (!cockpit.is_grounded()) {
    climb.autopilot.follow(cockpit, {});
    return Progress::after(aeroplane::control_interval);
  }
  if (cockpit.gauges.is_stepping) cockpit.controls = {.brakes = true};
  return Progress::after(PlanningJob<ClimbChoice>::interval);
}

}  // namespace

bool ascends_on_wings(const Cockpit& cockpit) {
  const Craft& craft = cockpit.craft();
  const Instruments& gauges = cockpit.gauges;
  if (gauges.air.density == 0 || dot(gauges.roof, cockpit.up) < 0.7) return false;
  const auto is_gear = [&](const Part& part) { return aeroplane::is_landing_gear(craft, part); };
  const bool is_under_way = aeroplane::breathes_air(craft, cockpit.body) && gauges.mach > 0.1;
  if (cockpit.is_grounded() ? std::ranges::none_of(craft.parts, is_gear) : !is_under_way)
    return false;
  const Air air = cockpit.body.atmosphere.air_at(cockpit.altitude() - gauges.height);
  return aeroplane::survey_aircraft(craft).level_speed(air, aeroplane::gravity_of(cockpit),
                                                       to_radians(25)) < infinity;
}

Progress ascend_on_wings(Cockpit& cockpit, const MissionStep& step, WingedAscent& memory) {
  if (!memory.climb) return prepare_climb(cockpit, step, memory);
  if (memory.search.is_running()) return await_profile(cockpit, memory, *memory.climb);
  return memory.climb->fly(cockpit, step);
}

}  // namespace periapse
