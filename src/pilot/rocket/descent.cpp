#include "pilot/rocket/descent.hpp"

#include <algorithm>

#include "pilot/rocket/canopies.hpp"

namespace periapse {
namespace {

constexpr double gate_speed = 15;        // m/s of sinking there
constexpr double site_tolerance = 2;     // m
constexpr double touchdown_speed = 1.2;  // m/s
constexpr double braking_share = 0.6;    // of the spare thrust, that the sinking profile counts on
constexpr double lean_share = 0.9;

}  // namespace

Descent::Descent(Cockpit& cockpit, LandingSite& site, bool is_lean)
    : cockpit_(cockpit),
      site_(site),
      gauges_(cockpit.gauges),
      body_(cockpit.body),
      drift_(cockpit.level(gauges_.surface_velocity)),
      is_lean_(is_lean) {}

/// In m/s2. The guidance is that of Apollo's braking phase (Klumpp, Automatica 10, 1974): each
/// coordinate is a cubic in time that meets the gate when the drift is gone. From a place x and a
/// velocity v, to X and V in a time T, its acceleration now is 6 (X - x) / T² - (4 v + 2 V) / T.
/// With no site, all the thrust that does not lift goes against the drift.
Vec3 Descent::braking_push() {
  constexpr double least_time = 5;  // s; the gains would grow without limit
  const Lookout lookout(cockpit_);
  const double speed = length(drift_);
  const double full_time = cockpit_.burn_time(speed);
  const auto site = site_.while_braking(cockpit_, full_time);
  const double time =
      std::max({site ? 2 * dot(*site, drift_) / (speed * speed) : 0, full_time, least_time});
  const Vec3 stop = site.value_or(drift_ * (time / 2));
  const double height =
      cockpit_.altitude() - lookout.surface_under(cockpit_.vessel.state.position + stop);
  const double to_gate =
      (6 * (gate_height - height) / time - 4 * cockpit_.climb_rate() + 2 * gate_speed) / time;
  const double most = cockpit_.acceleration();
  // The limit leaves a quarter of the thrust to brake.
  const double lift = std::clamp(
      std::max({cockpit_.net_gravity() + to_gate, wanted_lift(std::min(height, gauges_.height)),
                lookout.lift_to_clear(drift_ / -time, time)}),
      0.0, 0.97 * most);
  const double spare = std::sqrt(most * most - lift * lift);
  const Vec3 level = site && time > least_time ? (*site * (6 / time) - drift_ * 4) / time
                                               : drift_ * (-spare / speed);
  return normalized(level) * std::min(length(level), spare) + cockpit_.up * lift;
}

double Descent::creep_speed() const {
  return std::min(touchdown_speed, std::sqrt(3 * body_.mu) / body_.radius);
}

double Descent::wanted_lift(double height) const { return wanted_lift(height, creep_speed()); }

/// Follows a contour of speed against height, as Surveyor's terminal descent did (Cheng, Meredith
/// and Conrad, Journal of Spacecraft and Rockets 3, 1966). It ends in sinking at `creep` m/s.
double Descent::wanted_lift(double height, double creep) const {
  const double gravity = cockpit_.net_gravity();
  // Far above orbital speed, the net gravity is large and negative.
  const double spare = cockpit_.acceleration() - gravity;
  const double braking =
      std::max(0.02, is_lean_ ? lean_share * spare : std::min(braking_share * spare, 5 + gravity));
  const double room = std::max(0.0, height - 2);
  // Near the ground the parabola gives way to a line, and that to a steady creep.
  const double lag = is_lean_ ? 1 : 2;  // s in which it would cover the room, on that line
  const double speed = std::min(std::sqrt(2 * braking * room), room / lag) + creep;
  const double slowing = room > 2 * lag * lag * braking ? braking : (room > 0 ? speed / lag : 0);
  const double share = speed > 0 ? std::min(1.0, -cockpit_.climb_rate() / speed) : 0;
  return gravity + slowing * share - 1.5 * (speed + cockpit_.climb_rate());
}

double Descent::slanting_throttle() const {
  if (!has_air() || length(drift_) < slanting_speed) return 0;
  const double room = std::max(gauges_.height - gate_height, gauges_.height / 2);
  const double needed = cockpit_.net_gravity() -
                        length(gauges_.surface_velocity) * cockpit_.climb_rate() / (2 * room);
  return std::clamp(5 * (cockpit_.throttle_giving(needed) - 0.7), 0.0, 1.0);
}

/// The drift that carries it to its site, and from which it can stop there.
/// `rate` is that at which drift is taken out; a quarter of it damps the approach critically.
Vec3 Descent::drift_to_site(double rate) {
  if (length(drift_) > slanting_speed || has_open_canopy(cockpit_.craft())) return {};
  const Vec3 site = site_.while_sinking(cockpit_, rate).value_or(Vec3{});
  const double distance = std::max(0.0, length(site) - site_tolerance);
  const double stopping =
      std::sqrt(2 * hover_grade * std::max(cockpit_.net_gravity(), 0.0) * distance);
  return normalized(site) * std::min({rate / 4 * distance, stopping, 0.8 * slanting_speed});
}

/// Drift topples a tall lander, so it holds its height over the ground until that is gone; or,
/// with no fuel to spare, creeps down from there.
double Descent::lift_while_drifting(double height, double wanted_drift) const {
  constexpr double foresight = 4;  // s
  const double unrest = std::max(length(drift_) - 0.25 * creep_speed(), 0.0) + wanted_drift;
  const double room = height - std::min(6 * unrest, 12 + 3 * wanted_drift);
  if (unrest < 0.05 || has_open_canopy(cockpit_.craft()) || height > 2 * gate_height)
    return std::max(0.0, wanted_lift(room));
  const double ahead =
      Lookout(cockpit_).surface_under(cockpit_.vessel.state.position + drift_ * foresight);
  const double rise = std::max(0.0, ahead - cockpit_.altitude() + gauges_.height) / foresight;
  const double creep = site_.hover_left > 0 ? std::clamp((room - 2) / 2, -3.0, 0.0) : creep_speed();
  return std::max(0.0, wanted_lift(room, creep - rise));
}

/// Whether it could lie on its side, and still be upright before it must slow its fall.
bool Descent::can_divert(double height) const {
  const double time = 1.5 * cockpit_.turn_time();
  const double fall = time * (cockpit_.net_gravity() * time - std::min(0.0, cockpit_.climb_rate()));
  return !has_air() && height - fall > gate_height && wanted_lift(height - fall - gate_height) <= 0;
}

void Descent::divert(Vec3 sideways) {
  constexpr double elevation = to_radians(20);
  const double error = cockpit_.aim_thrust(elevated(normalized(sideways), cockpit_.up, elevation));
  cockpit_.controls.throttle =
      error < 0.5 ? std::min(1.0, cockpit_.throttle_giving(length(sideways))) : 0;
}

void Descent::sink(double stance) {
  const double height = gauges_.height - stance;
  // The drift is taken out no faster than the vessel can lean and come back.
  const double rate = std::min(0.4, std::sqrt(std::max(cockpit_.agility(), 1e-3)) / 3);
  const Vec3 wanted_drift = drift_to_site(rate);
  const Vec3 slip = drift_ - wanted_drift;
  const double lift = lift_while_drifting(height, length(wanted_drift));
  const Vec3 sideways = slip * -rate;
  if (can_divert(height) && length(slip) > 2) return divert(sideways);
  const Vec3 push = cockpit_.up * std::max(lift, cockpit_.net_gravity()) + sideways;
  const double lean = std::min(to_radians(40), 0.03 + std::max(height, 0.0) / 60);
  const double slanting = slanting_throttle();
  const bool in_wind = gauges_.dynamic_pressure > 1000 || slanting > 0;
  cockpit_.aim_thrust(in_wind ? -normalized(gauges_.surface_velocity)
                              : within(normalized(push), cockpit_.up, lean));
  const double upright = std::max(0.3, dot(normalized(gauges_.available_thrust), cockpit_.up));
  const double against_drift =
      length(slip) > 1 && !has_air() ? std::min(cockpit_.net_gravity(), length(sideways)) : 0;
  cockpit_.controls.throttle =
      std::clamp(cockpit_.throttle_giving(std::max(lift / upright, against_drift)), slanting, 1.0);
}

}  // namespace periapse
