// An aeroplane: the take-off roll, a climb, and level flight on a heading.
#include "pilot/steps/cruise.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/elementary.hpp"
#include "pilot/aeroplane/autopilot.hpp"
#include "pilot/staging.hpp"
#include "pilot/step.hpp"

namespace periapse {
namespace {

constexpr double usual_altitude = 1500;     // m
constexpr double usual_speed = 160;         // m/s
constexpr double rotation_pressure = 1000;  // Pa at which the nose is raised
constexpr double rotation_angle = to_radians(8);
constexpr double steepest_climb = to_radians(12);
constexpr double level_band = 30;  // m
constexpr double tick = 0.1;       // s

constexpr double speed_band = 0.05;     // of the speed that is asked for
constexpr double speed_patience = 300;  // s of level flight, beyond the duration

Progress roll(Cockpit& cockpit, const MissionStep& step, CruiseMemory& memory) {
  const Instruments& gauges = cockpit.gauges;
  const double stance = elementary::angle_between(gauges.nose, cockpit.level(gauges.nose)) *
                        (dot(gauges.nose, cockpit.up) < 0 ? -1 : 1);
  const double pitch = gauges.dynamic_pressure > rotation_pressure ? rotation_angle : stance;
  cockpit.controls = {.throttle = 1,
                      .hold = Hold::direction,
                      .direction = elevated(cockpit.compass(step.heading), cockpit.up, pitch),
                      .roof = cockpit.up};
  if (!cockpit.is_grounded() && gauges.height > 20) {
    cockpit.commands.emplace_back(TriggerGroup{cockpit.vessel.id, "gear", false});
    cockpit.remark(fmt::format("is airborne at {:.0f} m/s", length(gauges.surface_velocity)));
    memory.throttle = 0.5;
    memory.phase = climbing;
  } else if (cockpit.now - cockpit.memory.since > 180) {
    return Progress::failed(
        fmt::format("it does not take off, at {:.0f} m/s", length(gauges.surface_velocity)));
  }
  return Progress::after(tick);
}

/// A cascade of proportional loops, from the altitude to the path angle to the pitch, and from the
/// heading to the bank. Integral terms find the angle of attack and the throttle.
void hold_course(Cockpit& cockpit, CruiseMemory& memory, double heading, double altitude,
                 double wanted_speed) {
  const Vec3 velocity = cockpit.gauges.surface_velocity;
  const double speed = length(velocity);
  const Vec3 track = normalized(cockpit.level(velocity));
  const double path = elementary::atan2(dot(velocity, cockpit.up), dot(velocity, track));
  // It climbs only as far as it has the speed for.
  const double steepest = steepest_climb * std::clamp(2 * speed / wanted_speed - 0.5, 0.2, 1.0);
  const double wanted_path =
      std::clamp((altitude - cockpit.altitude()) / (8 * speed), -steepest_climb, steepest);
  memory.angle_of_attack =
      std::clamp(memory.angle_of_attack + 0.4 * (wanted_path - path) * tick, -0.1, 0.3);

  const Vec3 right = cross(track, cockpit.up);
  const Vec3 course = cockpit.compass(heading);
  const double off_course = elementary::atan2(dot(course, right), dot(course, track));
  const double pitch = std::clamp(wanted_path, path - 0.15, path + 0.15) + memory.angle_of_attack;
  cockpit.controls.hold = Hold::direction;
  cockpit.controls.direction =
      elevated(elevated(track, right, std::clamp(off_course / 4, -0.02, 0.02)), cockpit.up, pitch);
  cockpit.controls.roof = elevated(cockpit.up, right, std::clamp(2 * off_course, -0.5, 0.5));

  memory.throttle = std::clamp(memory.throttle + 0.002 * (wanted_speed - speed) * tick, 0.0, 1.0);
  cockpit.controls.throttle = std::clamp(memory.throttle + 0.06 * (wanted_speed - speed), 0.0, 1.0);
}

/// It has been level for `overtime` s more than was asked.
Progress judge_speed(const Cockpit& cockpit, const MissionStep& step, double overtime) {
  const double speed = length(cockpit.gauges.surface_velocity);
  const double wanted = step.speed.value_or(speed);
  const std::string holds = fmt::format("holds level flight at {} and {:.0f} m/s",
                                        format_length(cockpit.altitude()), speed);
  if (std::abs(speed - wanted) <= speed_band * wanted) return Progress::done(holds);
  if (overtime < speed_patience) return Progress::after(tick);
  return Progress::failed(fmt::format("it {}, and cannot make that {:g} m/s", holds, wanted));
}

Progress cruise(Cockpit& cockpit, const MissionStep& step, CruiseMemory& memory) {
  const bool has_thrust = keep_staged(cockpit) || has_propeller(cockpit.craft());
  // A crash may have taken its engines, and left it bouncing.
  if (memory.phase != rolling &&
      (cockpit.is_grounded() || (!has_thrust && cockpit.gauges.height < 20)))
    return Progress::failed("it came back to the ground");
  if (!has_thrust) return Progress::failed("out of fuel, or of air for its engines");
  if (memory.phase == rolling) return roll(cockpit, step, memory);
  const double altitude = step.altitude.value_or(usual_altitude);
  if (cockpit.now >= memory.next_look) {
    memory.safe_altitude =
        aeroplane::find_safe_altitude(cockpit, cockpit.compass(step.heading), altitude);
    memory.next_look = cockpit.now + 2;
  }
  hold_course(cockpit, memory, step.heading, std::max(altitude, memory.safe_altitude),
              step.speed.value_or(usual_speed));

  const bool is_level =
      std::abs(cockpit.altitude() - altitude) < level_band && std::abs(cockpit.climb_rate()) < 2;
  if (memory.safe_altitude > altitude && memory.phase == holding) memory.phase = crossing;
  // The time that it spends over a mountain counts toward the duration.
  if (memory.phase != crossing || (is_level && memory.safe_altitude <= altitude)) {
    if (!is_level || memory.phase == climbing) memory.level_since = cockpit.now;
    memory.phase = is_level ? holding : climbing;
  }
  const double overtime = cockpit.now - memory.level_since - step.duration;
  if (is_level && overtime >= 0) return judge_speed(cockpit, step, overtime);
  if (cockpit.now - cockpit.memory.since > 1800 + step.duration)
    return Progress::failed("it cannot hold " + format_length(altitude) + ", and is at " +
                            format_length(cockpit.altitude()));
  return Progress::after(tick);
}

}  // namespace

TakeOff TakeOff::straight_ahead(const Cockpit& cockpit) {
  const Vec3 nose = cockpit.gauges.nose;
  return {elementary::atan2(dot(nose, cockpit.compass(pi / 2)), dot(nose, cockpit.compass(0))),
          cockpit.altitude() + usual_altitude};
}

Progress TakeOff::fly(Cockpit& cockpit) {
  constexpr double ample_height = 1000;  // m
  constexpr double least_height = 250;   // m, for one that climbs slowly, or over rising ground
  constexpr double patience = 150;       // s
  const bool is_late = cockpit.now - cockpit.memory.since > patience;
  if (cockpit.gauges.height > (is_late ? least_height : ample_height)) return Progress::done({});
  MissionStep step{.kind = StepKind::cruise, .altitude = altitude};
  step.heading = heading;
  return periapse::cruise(cockpit, step, cruise);
}

StepType cruise_step() {
  return make_step({.name = "cruise",
                    .optional = {"altitude", "speed", "heading", "duration"},
                    .needs_coasting = false},
                   cruise);
}

}  // namespace periapse
