// The climb is an energy climb, after Rutowski, Journal of the Aeronautical Sciences 21 (1954): the
// aircraft keeps to a line in the plane of speed and altitude, and passes along it as fast as its
// excess power allows. When the jets fade, it zooms on its rockets until its apoapsis is high
// enough, and the rocket's laws take it from there.
#include "pilot/aeroplane/climb.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "celestial/spin.hpp"
#include "pilot/altitudes.hpp"
#include "pilot/burn.hpp"
#include "pilot/local_map.hpp"
#include "pilot/staging.hpp"

namespace periapse::aeroplane {
namespace {

constexpr double run_height = 150;  // m over the place of the take-off
constexpr double jet_patience =
    30;  // s without a gain of energy, after which it lights its rockets
constexpr double climb_patience = 180;  // and after which it gives up
constexpr double longest_climb = 3600;  // s in one phase

double orbit_radius(const World& world, const Body& body, const MissionStep& step) {
  return body.radius + step.altitude.value_or(parking_altitude(world, body.id));
}

class ClimbTick {
 public:
  ClimbTick(Cockpit& cockpit, const MissionStep& step, Climb& climb)
      : cockpit_(cockpit),
        step_(step),
        climb_(climb),
        profile_(climb.profile),
        autopilot_(climb.autopilot),
        gauges_(cockpit.gauges),
        speed_(length(gauges_.surface_velocity)),
        target_(orbit_radius(cockpit.world, cockpit.body, step)),
        is_look_due_(cockpit.now >= climb.next_look) {}

  Progress fly() {
    if (climb_.phase == lining_up) return line_up();
    cockpit_.controls.throttle = 1;
    climb_.powerplant.run(cockpit_, regime());
    if (climb_.phase == taking_off) return take_off();
    if (cockpit_.is_grounded()) return Progress::failed("it came back to the ground");
    if (has_stalled()) {
      return Progress::failed(
          fmt::format("it gains no more than {:.0f} m/s at {}, {:.0f} m/s short "
                      "of orbit",
                      speed_, format_length(cockpit_.altitude()), shortfall()));
    }
    if (is_look_due_) look_ahead();
    return climb_.phase == on_jets ? climb_on_jets() : zoom();
  }

 private:
  [[nodiscard]] double shortfall() const {
    return shortfall_of(cockpit_.world, cockpit_.vessel, step_);
  }

  [[nodiscard]] double phase_time() const { return cockpit_.now - climb_.since; }

  void enter(ClimbPhase phase) {
    climb_.phase = phase;
    climb_.since = climb_.last_gain = cockpit_.now;
  }

  [[nodiscard]] Regime regime() const {
    if (climb_.phase == on_rockets || !breathes_air(cockpit_.craft(), cockpit_.body))
      return Regime::rockets;
    if (climb_.phase == zooming) return Regime::mixed;
    const bool is_transonic = gauges_.mach > 0.85 && gauges_.mach < 1.3;
    return profile_.is_assisted && (climb_.phase == taking_off || is_transonic) ? Regime::rockets
                                                                                : Regime::jets;
  }

  /// The level direction of the orbit that is wanted, where the vessel is.
  [[nodiscard]] Vec3 orbit_course() const {
    const Vec3 east = any_perpendicular(cockpit_.up);
    if (climb_.pole != Vec3{}) {
      constexpr double closing_arc = 0.3;  // rad in which it makes up its distance from the plane
      const double aside = std::clamp(dot(cockpit_.up, climb_.pole) / closing_arc, -0.3, 0.3);
      return normalized(cross(climb_.pole, cockpit_.up) - cockpit_.level(climb_.pole) * aside,
                        east);
    }
    const Vec3 north = cross(cockpit_.up, east);
    const double eastward =
        std::clamp(elementary::sin_cos(step_.inclination.value_or(0)).cos / std::max(north.z, 1e-9),
                   -1.0, 1.0);
    const double side = dot(gauges_.surface_velocity, north) < -20 ? -1 : 1;
    return east * eastward + north * (side * std::sqrt(1 - eastward * eastward));
  }

  /// In m/s2 to the right: onto the track over the ground that the orbit will have.
  [[nodiscard]] double turn() const {
    constexpr double turn_time = 12;  // s
    return gauges_.height < 50 ? 0 : speed_ * off_course() / turn_time;
  }

  /// In rad to the right.
  [[nodiscard]] double off_course() const {
    const Vec3 track = orbit_course() * std::sqrt(cockpit_.body.mu / target_) -
                       cross(angular_velocity(cockpit_.body), cockpit_.vessel.state.position);
    return angle_about(cockpit_.up, track, gauges_.surface_velocity);
  }

  void look_ahead() {
    climb_.next_look = cockpit_.now + 3;
    // Its balance moves as its tanks drain.
    if (gauges_.mass < 0.95 * autopilot_.aircraft.mass)
      autopilot_.aircraft = survey_aircraft(cockpit_.craft());
    const bool is_clear =
        cockpit_.altitude() > cockpit_.world.highest_ground(cockpit_.body.id) + 500;
    const Vec3 track = normalized(cockpit_.level(gauges_.surface_velocity));
    climb_.safe_altitude =
        is_clear ? climb_.base_altitude : find_safe_altitude(cockpit_, track, climb_.base_altitude);
  }

  bool has_stalled() {
    const double energy = cockpit_.altitude() + speed_ * speed_ / (2 * gravity_of(cockpit_));
    if (energy > climb_.best_energy + 300) {
      climb_.best_energy = energy;
      climb_.last_gain = cockpit_.now;
    }
    return cockpit_.now - climb_.last_gain > climb_patience || phase_time() > longest_climb;
  }

  Progress line_up() {
    start_up(cockpit_);
    stow(cockpit_);
    cockpit_.controls = {};
    hold_on_ground(cockpit_, normalized(cockpit_.level(gauges_.nose)), pitch_of(cockpit_));
    climb_.base_altitude = cockpit_.altitude() - gauges_.height + run_height;
    enter(taking_off);
    return Progress::after(0);
  }

  Progress take_off() {
    const Aircraft& aircraft = autopilot_.aircraft;
    const bool is_powerless = phase_time() > 1 && !has_thrust();
    if (is_powerless && phase_time() < 5) return Progress::failed("it has no engine with fuel");
    const double attack = aircraft.ground_attack();
    const double lift = aircraft.polar.at(gauges_.mach).at(attack).lift * gauges_.dynamic_pressure;
    const double borne = (lift + gauges_.thrust * attack) / (gauges_.mass * gravity_of(cockpit_));
    const double pitch = std::lerp(std::min(aircraft.stance, attack), attack,
                                   std::clamp((borne - 0.7) / 0.3, 0.0, 1.0));
    hold_on_ground(cockpit_, normalized(cockpit_.level(cockpit_.controls.direction)), pitch);
    if (!cockpit_.is_grounded() && gauges_.height > aircraft.gear_height + 8) {
      cockpit_.commands.emplace_back(TriggerGroup{cockpit_.vessel.id, "gear", false});
      if (phase_time() > 1) cockpit_.remark(fmt::format("is airborne at {:.0f} m/s", speed_));
      autopilot_.attack = pitch / 2;
      autopilot_.excess = cockpit_.acceleration() / 2;
      enter(breathes_air(cockpit_.craft(), cockpit_.body) ? on_jets : on_rockets);
    } else if (phase_time() > 180 || is_powerless ||
               cockpit_.vessel.situation == Situation::splashed) {
      return Progress::failed(
          fmt::format("it does not take off: at {:.0f} m/s, its wings bear {:.2f} of its weight",
                      speed_, borne));
    }
    return Progress::after(control_interval);
  }

  bool has_thrust() {
    return cockpit_.acceleration() > 0 || keep_staged(cockpit_) || has_propeller(cockpit_.craft());
  }

  /// Along the line, dh = gradient dV, and dV/dt = excess - g w / V gives the climb rate w.
  [[nodiscard]] double climb_along_line() const {
    constexpr double closing_time = 12;  // s
    constexpr double safe_heat = 0.85;
    const double gain = speed_ - profile_.run_speed;
    const double steady = profile_.gradient * std::max(autopilot_.excess, 0.0) /
                          (1 + profile_.gradient * gravity_of(cockpit_) / speed_);
    const double line = climb_.base_altitude + profile_.gradient * gain;
    const double cooling = 2 * speed_ * std::max(0.0, gauges_.heat - safe_heat);
    const double wanted = steady + (line - cockpit_.altitude()) / closing_time + cooling;
    // Short of the line it stays level, but for a dive that is too shallow to cost much.
    return std::clamp(wanted, -0.03 * speed_, 0.7 * speed_);
  }

  /// In m/s: where it would need the angle of its take-off to fly level.
  [[nodiscard]] double slowest_level_speed() const {
    const Aircraft& aircraft = autopilot_.aircraft;
    const double most_lift = aircraft.polar.at(gauges_.mach).at(aircraft.ground_attack()).lift *
                             gauges_.dynamic_pressure;
    const double load = gauges_.mass * gravity_of(cockpit_) / std::max(most_lift, 1.0);
    return speed_ * std::sqrt(load);
  }

  [[nodiscard]] double climb_over_ground() const {
    const double rate = std::min((climb_.safe_altitude - cockpit_.altitude()) / 8, speed_ / 3);
    const double least_speed = 1.2 * slowest_level_speed();
    return std::min(rate, std::max(autopilot_.climb_keeping(cockpit_, least_speed), 3.0));
  }

  /// The radius of a turn grows as the square of the speed, so it makes a wide one before its run.
  Progress turn_onto_course() {
    constexpr double usual_speed = 200;  // m/s
    const double wanted = std::max(usual_speed, 1.7 * slowest_level_speed());
    autopilot_.follow(cockpit_, {.climb_rate = climb_over_ground(), .turn = turn(), .response = 3});
    cockpit_.controls.throttle = std::clamp(0.5 + (wanted - speed_) / 50, 0.0, 1.0);
    climb_.last_gain = cockpit_.now;
    return Progress::after(control_interval);
  }

  Progress climb_on_jets() {
    constexpr double wide_turn = to_radians(40);
    constexpr double longest_turn = 180;  // s
    if (std::abs(off_course()) > wide_turn && gauges_.mach < 1 && phase_time() < longest_turn)
      return turn_onto_course();
    autopilot_.follow(cockpit_, {.climb_rate = std::max(climb_along_line(), climb_over_ground()),
                                 .turn = turn(),
                                 .response = 3});
    // Drag peaks at the speed of sound, and jets gain thrust beyond it, so they get time there.
    climb_.peak_thrust =
        std::max(climb_.peak_thrust, regime() == Regime::jets ? gauges_.thrust : 0);
    const bool is_fading = gauges_.thrust < 0.8 * climb_.peak_thrust &&
                           autopilot_.excess < profile_.handover && phase_time() > 10;
    const bool is_stuck = cockpit_.now - climb_.last_gain > jet_patience;
    if (!is_fading && !is_stuck && !is_high_enough()) return Progress::after(control_interval);
    cockpit_.remark(fmt::format("goes over to rockets, from {:.0f} m/s at {}", speed_,
                                format_length(cockpit_.altitude())));
    enter(zooming);
    return Progress::after(control_interval);
  }

  [[nodiscard]] bool is_high_enough() const { return cockpit_.orbit().conic.apoapsis() >= target_; }

  /// Rockets that only a stage can light: solid ones, and those of an upper stage.
  void stage_for_rockets() {
    const auto pushes = [](const Part& part) {
      return part.engine_state().ignited && part.engine().kind != EngineKind::air_breathing;
    };
    if (phase_time() < 1 || cockpit_.craft().stages_left == 0 ||
        std::ranges::any_of(cockpit_.craft().parts, pushes))
      return;
    cockpit_.commands.emplace_back(FireStage{cockpit_.vessel.id});
    climb_.since = cockpit_.now;
  }

  Progress zoom() {
    constexpr double thin_air = 0.01;  // kg/m3
    if (is_high_enough() && cockpit_.climb_rate() > 0) return leave_the_air();
    // Engines with two modes breathe for as long as that, with any other rockets, still pays.
    if (climb_.phase == zooming && phase_time() > 1 &&
        (autopilot_.excess < profile_.handover / 2 || gauges_.air.density < thin_air))
      enter(on_rockets);
    if (climb_.phase == on_rockets) {
      stage_for_rockets();
      // Its jets may run on, but they alone will not do.
      const bool is_dry = autopilot_.excess < 0.5 && cockpit_.now - climb_.last_gain > 10 &&
                          is_look_due_ && rocket_delta_v(cockpit_.craft()) < 1;
      if (phase_time() > 1 && (!keep_staged(cockpit_) || is_dry))
        return out_of_fuel(shortfall(), "orbit");
    }
    // A slow craft climbs only as steeply as its thrust allows.
    const double wanted = std::min(profile_.zoom_rate, 0.85 * speed_);
    const double slowest = std::min(speed_, 250.0);
    const double rate =
        std::min(wanted, std::max(autopilot_.climb_keeping(cockpit_, slowest), 0.0));
    autopilot_.follow(cockpit_, {.climb_rate = std::max(rate, climb_over_ground()),
                                 .turn = turn(),
                                 .response = 8,
                                 .most_bank = to_radians(30),
                                 .least_attack = 0,
                                 .most_attack = profile_.zoom_attack});
    const Conic conic = cockpit_.orbit().conic;
    const double axis = conic.semi_major_axis();
    const double to_gain = (target_ - conic.apoapsis()) * cockpit_.body.mu /
                           (4 * axis * axis * length(cockpit_.vessel.state.velocity));
    if (cockpit_.climb_rate() > 0)
      cockpit_.controls.throttle = std::min(1.0, 0.2 + throttle_for(cockpit_, to_gain, 0));
    return Progress::after(control_interval);
  }

  Progress leave_the_air() {
    cockpit_.controls.throttle = 0;
    climb_.powerplant.run(cockpit_, Regime::rockets);
    climb_.insertion.phase = coasting_up;
    enter(in_space);
    return Progress::after(control_interval);
  }

  Cockpit& cockpit_;
  const MissionStep& step_;
  Climb& climb_;
  const ClimbProfile& profile_;
  Autopilot& autopilot_;
  const Instruments& gauges_;
  double speed_;      // m/s through the air
  double target_;     // m from the centre
  bool is_look_due_;  // at what is too slow for every tick
};

}  // namespace

Progress Climb::fly(Cockpit& cockpit, const MissionStep& step) {
  if (phase != in_space) return ClimbTick(cockpit, step, *this).fly();
  if (cockpit.gauges.dynamic_pressure < 20) cockpit.controls.roof = {};
  if (cockpit.gauges.air.density > 0) powerplant.run(cockpit, Regime::rockets);
  return fly_ascent(cockpit, step, insertion);
}

double shortfall_of(const World& world, const VesselStatus& vessel, const MissionStep& step) {
  const Body& body = world.system()[vessel.body];
  const double target = orbit_radius(world, body, step);
  const auto [position, velocity] = vessel.state;
  const double radius = length(position);
  const double climb = std::max(0.0, 2 * body.mu * (1 / radius - 1 / target));
  const double level_at_top = length(cross(position, velocity)) / std::max(radius, target);
  return std::max(std::sqrt(body.mu / target + climb) - length(velocity),
                  std::sqrt(body.mu / target) - level_at_top);
}

}  // namespace periapse::aeroplane
