// Bank-to-turn steering by dynamic inversion (Stevens, Lewis and Johnson, Aircraft Control and
// Simulation): the acceleration that the path needs gives the bank, and through the polar the angle
// of attack. A slow observer takes up what the polar gets wrong. The vessel's own attitude hold
// then flies both.
#include "pilot/aeroplane/autopilot.hpp"

#include <algorithm>

#include "core/elementary.hpp"
#include "pilot/lookout.hpp"

namespace periapse::aeroplane {
namespace {

constexpr double roll_rate = 0.3;      // rad/s
constexpr double pitch_time = 2;       // s in which it may go from no attack to its greatest
constexpr double observer_time = 1.5;  // s
constexpr double hold_lag = 0.55;      // s by which the attitude hold trails a turning aim
constexpr double hardest_pull = 25;    // m/s2

/// Unit vectors: along the airflow, and across it to the right and upward.
struct WindAxes {
  Vec3 path;
  Vec3 right;
  Vec3 normal;

  explicit WindAxes(const Cockpit& cockpit)
      : path(normalized(cockpit.gauges.surface_velocity, cockpit.gauges.nose)),
        right(normalized(cross(path, cockpit.up), cross(cockpit.gauges.nose, cockpit.gauges.roof))),
        normal(cross(right, path)) {}
};

/// In m/s2 across the path, from the wings and the engines.
double lift_at(const Instruments& gauges, const PolarCurve& curve, double attack) {
  return (curve.at(attack).lift * gauges.dynamic_pressure + gauges.thrust * attack) / gauges.mass;
}

void observe(Autopilot& autopilot, const Cockpit& cockpit, const PolarCurve& curve, Vec3 path) {
  if (cockpit.is_grounded()) return;
  const Instruments& gauges = cockpit.gauges;
  const double attack = elementary::atan2(-dot(path, gauges.roof), dot(path, gauges.nose));
  const Vec3 lifting = normalized(cross(cross(gauges.nose, gauges.roof), path));
  const double error = dot(gauges.felt_acceleration, lifting) - lift_at(gauges, curve, attack);
  constexpr double gain = control_interval / observer_time;
  // Past the end of the polar it is tumbling, and has nothing to learn.
  const bool is_tumbling = dot(path, gauges.nose) < 0.75;
  autopilot.lift_error += ((is_tumbling ? 0 : error) - autopilot.lift_error) * gain;
  autopilot.excess += (dot(gauges.felt_acceleration, path) - autopilot.excess) * gain;
}

}  // namespace

void Autopilot::follow(Cockpit& cockpit, const PathDemand& demand) {
  const Instruments& gauges = cockpit.gauges;
  const PolarCurve curve = aircraft.polar.at(gauges.mach);
  const double pressure = std::max(gauges.dynamic_pressure, 1e-3);
  const double level = std::max(dot(WindAxes(cockpit).normal, cockpit.up), 0.2);
  const double pull = (demand.climb_rate - cockpit.climb_rate()) / (demand.response * level);
  const double upward =
      std::clamp(pull, -demand.hardest_push, hardest_pull) + cockpit.net_gravity() * level;

  // A turn gets only the lift that the climb can spare.
  const double most_attack =
      std::min(demand.most_attack, aircraft.trim_limit(curve, pressure, gauges.thrust));
  const double most_lift = lift_at(gauges, curve, most_attack) + lift_error;
  const double spare = std::sqrt(std::max(0.0, most_lift * most_lift - upward * upward));
  const double borne = std::max(upward, gravity_of(cockpit) / 2);
  const double most_bank =
      std::min(demand.most_bank, std::max(elementary::atan2(spare, borne), to_radians(20)));

  const double lift = upward / std::max(elementary::sin_cos(bank).cos, 0.3) - lift_error;
  const double wanted = curve.attack_for(lift * gauges.mass / pressure, gauges.thrust / pressure);
  const double least_attack = std::max(demand.least_attack, aircraft.dive_limit(curve, pressure));
  hold_attack(cockpit, std::min(std::max(wanted, least_attack), most_attack),
              std::clamp(elementary::atan2(demand.turn, borne), -most_bank, most_bank));
}

void Autopilot::hold_attack(Cockpit& cockpit, double wanted_attack, double wanted_bank) {
  const Instruments& gauges = cockpit.gauges;
  const WindAxes wind(cockpit);
  const PolarCurve curve = aircraft.polar.at(gauges.mach);
  observe(*this, cockpit, curve, wind.path);
  // A sluggish craft must be able to stop its roll within a few degrees.
  const double most_roll =
      std::clamp(std::sqrt(gauges.agility.z) / 3, roll_rate / 6, roll_rate) * control_interval;
  bank += std::clamp(wanted_bank - bank, -most_roll, most_roll);
  // An unstable one would overshoot a sudden command, past where its surfaces can catch it.
  const double most_pitch =
      aircraft.trim_limit(curve, gauges.dynamic_pressure) / pitch_time * control_interval;
  attack += std::clamp(wanted_attack - attack, -most_pitch, most_pitch);

  const Vec3 lifting = elevated(wind.normal, wind.right, bank);
  const Vec3 bending = lifting * (lift_at(gauges, curve, attack) + lift_error) -
                       wind.normal * (cockpit.net_gravity() * dot(wind.normal, cockpit.up));
  const Vec3 lead = bending * (hold_lag / std::max(length(gauges.surface_velocity), 30.0));
  cockpit.controls.hold = Hold::direction;
  cockpit.controls.direction = normalized(elevated(wind.path, lifting, attack) + lead);
  cockpit.controls.roof = elevated(lifting, -wind.path, attack);
}

/// From dV/dt = excess - g w / V, with the speed closing on its limit in a fixed time.
double Autopilot::climb_keeping(const Cockpit& cockpit, double least_speed) const {
  constexpr double closing_time = 6;  // s
  const double speed = length(cockpit.gauges.surface_velocity);
  return speed / gravity_of(cockpit) * (excess + (speed - least_speed) / closing_time);
}

void hold_on_ground(Cockpit& cockpit, Vec3 direction, double pitch) {
  cockpit.controls.hold = Hold::direction;
  cockpit.controls.direction = elevated(direction, cockpit.up, pitch);
  cockpit.controls.roof = cockpit.up;
}

double pitch_of(const Cockpit& cockpit) {
  const Vec3 nose = cockpit.gauges.nose;
  return elementary::atan2(dot(nose, cockpit.up), length(cockpit.level(nose)));
}

double find_safe_altitude(const Cockpit& cockpit, Vec3 direction, double planned) {
  constexpr int samples = 80;
  constexpr double sample_spacing = 500;  // m
  constexpr double clearance = 300;       // m
  constexpr double gentle_climb = 0.1;
  const Lookout lookout(cockpit);
  const Vec3 step = direction * sample_spacing;
  const double harmless = planned - std::min(50.0, planned / 4);
  double safe = planned;
  for (int i = 0; i < samples; ++i) {
    const double ground = lookout.surface_under(cockpit.vessel.state.position + step * i);
    if (ground > harmless)
      safe =
          std::max(safe, ground + clearance - gentle_climb * sample_spacing * std::max(0, i - 4));
  }
  return safe;
}

}  // namespace periapse::aeroplane
