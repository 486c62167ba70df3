#include "pilot/rocket/targeting.hpp"

#include <algorithm>

#include "core/solve.hpp"
#include "flight/over_ground.hpp"
#include "periapse/lambert.hpp"
#include "pilot/rocket/descent.hpp"

namespace periapse {
namespace {

constexpr int climb_samples = 12;  // on each side of the present climb rate
constexpr int times_a_lap = 24;    // at which a burn is tried
constexpr double patience = 1e-3;  // m/s that a second of waiting is worth
constexpr double burn_trial_work = 30;

Vec3 direction_at(const Body& body, Vec3 place, Time time) {
  return Spin(body, time).state_of({place}).position;
}

/// The conics from one point that have the same periapsis, by their climb rate v there. Energy and
/// angular momentum h at both places give h² (1/p² - 1/r²) = v² + 2 μ (1/p - 1/r).
class DescentFamily {
 public:
  DescentFamily(const Body& body, const Conic& conic, Time time, const LandingPlan& plan)
      : body_(body),
        time_(time),
        aim_(plan.aim),
        mark_(plan.mark),
        state_(conic.state_at(time)),
        radius_(length(state_.position)),
        up_(state_.position / radius_),
        periapsis_(std::min(body.radius + plan.periapsis, radius_ - 200)) {}

  [[nodiscard]] Vec3 burn_in_plane() const {
    const Vec3 level = state_.velocity - up_ * dot(state_.velocity, up_);
    return normalized(level, any_perpendicular(up_)) * level_speed(dot(state_.velocity, up_)) -
           level;
  }

  /// The body turns during the descent, so there may be several. The samples are densest near the
  /// present climb rate, where the cheap ones are.
  [[nodiscard]] std::optional<Vec3> burn_over_aim() const {
    const double present = dot(state_.velocity, up_);
    const double span = std::max(0.6 * length(state_.velocity), 300.0);
    const auto overshoot = [&](double climb) { return pass(climb).overshoot; };
    std::optional<Vec3> best;
    double last = 0;
    double at_last = 0;
    for (int sample = -climb_samples; sample <= climb_samples; ++sample) {
      const double share = 1.0 * sample / climb_samples;
      const double climb = present + span * share * std::abs(share);
      const double at_climb = overshoot(climb);
      if (at_climb * at_last < 0) {
        // The angle also changes its sign where it wraps round.
        const Pass root = pass(find_root(overshoot, last, at_last, climb, at_climb, 1e-8));
        if (std::abs(root.overshoot) < 1e-5 && (!best || length(root.burn) < length(*best)))
          best = root.burn;
      }
      last = climb;
      at_last = at_climb;
    }
    return best;
  }

  /// Whether a sideways move of the aim moves the landing about as far. Both go as the sine of
  /// their angle from the burn, so half a turn from it a landing cannot be moved at all.
  [[nodiscard]] bool has_leverage(Vec3 burn) const {
    const Vec3 velocity = state_.velocity + burn;
    const Vec3 heading = velocity - up_ * dot(velocity, up_);
    const auto conic = Conic::from_state(body_.mu, {state_.position, velocity}, time_);
    const Time arrival = conic ? conic->next_passage(0, time_) : Time::never();
    if (arrival == Time::never()) return false;
    const double gain = dot(direction_at(body_, mark_, arrival), heading) /
                        dot(direction_at(body_, aim_, arrival), heading);
    return gain > 0.5 && gain < 3;
  }

  [[nodiscard]] double speed_at_periapsis(Vec3 burn) const {
    return length(cross(state_.position, state_.velocity + burn)) / periapsis_;
  }

 private:
  struct Pass {
    double overshoot = 0;  // rad by which the periapsis lies beyond the aim, as that is by then
    Vec3 burn;
  };

  [[nodiscard]] double level_speed(double climb) const {
    const double fall = 1 / periapsis_ - 1 / radius_;
    return std::sqrt((climb * climb + 2 * body_.mu * fall) /
                     (fall * (1 / periapsis_ + 1 / radius_))) /
           radius_;
  }

  /// Angles run from 0 to 2 pi, in the sense of the present motion.
  [[nodiscard]] Pass pass(double climb) const {
    const double level = level_speed(climb);
    const auto conic = Conic::from_state(body_.mu, {{radius_, 0, 0}, {climb, level, 0}}, time_);
    if (!conic || (climb > 0 && !conic->is_closed())) return {2 * pi, {}};
    const Vec3 aim = direction_at(body_, aim_, conic->next_passage(0, time_));
    const double scale = level * radius_ / body_.mu;
    const double sweep = pi + elementary::atan2(climb * scale, 1 - level * scale);
    const Vec3 toward = normalized(aim - up_ * dot(aim, up_), any_perpendicular(up_));
    const double sense = dot(toward, state_.velocity) < 0 ? -1 : 1;
    const double angle = pi + sense * (elementary::angle_between(up_, aim) - pi);
    return {sweep - angle, up_ * climb + toward * (sense * level) - state_.velocity};
  }

  const Body& body_;
  Time time_;
  Vec3 aim_;
  Vec3 mark_;
  State state_;
  double radius_;
  Vec3 up_;
  double periapsis_;  // m from the centre
};

/// Lambert's arc, the short way round. With no air it ends at the gate, to leave room to stop.
std::optional<LambertSolution> boost_arc(const Cockpit& cockpit, const LandingPlan& plan, Vec3 from,
                                         Time start, Time arrival) {
  const Body& body = cockpit.body;
  const double ground = std::max(cockpit.world.ground_toward(body.id, plan.mark).height,
                                 body.terrain.has_ocean ? 0 : -infinity);
  const Vec3 to = direction_at(body, plan.aim, arrival) * (body.radius + ground + gate_height);
  const auto arcs = solve_lambert({body.mu, from, to, arrival - start,
                                   normalized(cross(from, to), any_perpendicular(cockpit.up))});
  return arcs.empty() ? std::nullopt : std::optional(arcs[0]);
}

/// In rad from upright. An arc from low down must be steep enough to leave the thick air, or to
/// clear the mountains; but the further it goes, the flatter it has to be.
double most_departure_lean(const Cockpit& cockpit, const LandingPlan& plan) {
  const double range =
      elementary::angle_between(cockpit.up, direction_at(cockpit.body, plan.aim, cockpit.now));
  if (is_in_thick_air(cockpit.body, cockpit.altitude()) && cockpit.climb_rate() > -1)
    return std::min(to_radians(20) + range, to_radians(65));
  return cockpit.is_grounded() ? std::max(to_radians(65), (pi / 2 + range) / 3) : pi;
}

}  // namespace

std::optional<Vec3> descent_burn(const Body& body, const Conic& conic, Time time,
                                 const LandingPlan& plan) {
  const DescentFamily family(body, conic, time, plan);
  return plan.has_mark() ? family.burn_over_aim() : family.burn_in_plane();
}

Task<std::optional<Time>> cheapest_burn_time(const Body& body, Conic conic, LandingPlan plan,
                                             Time from, Time until) {
  constexpr int most_samples = 400 * times_a_lap;
  const double step = std::min(conic.period(), until - from) / times_a_lap;
  // Air takes the speed at the periapsis for nothing. With none, it is at least that of a circle.
  const double circle =
      body.atmosphere.depth > 0 ? infinity : std::sqrt(body.mu / (body.radius + plan.periapsis));
  std::optional<Time> best;
  double least = infinity;
  for (int sample = 0; sample < most_samples && step > 0; ++sample) {
    const Time time = from + sample * step;
    const double wait = patience * (time - from);
    if (time >= until || wait > least) break;
    const DescentFamily family(body, conic, time, plan);
    co_await Work(burn_trial_work);
    const std::optional<Vec3> burn = family.burn_over_aim();
    if (!burn) continue;
    const double cost =
        wait + length(*burn) + std::max(0.0, family.speed_at_periapsis(*burn) - circle);
    if (cost >= least || !family.has_leverage(*burn)) continue;
    least = cost;
    best = time;
  }
  co_return best;
}

std::optional<Vec3> boost_velocity(const Cockpit& cockpit, const LandingPlan& plan) {
  const auto arc = boost_arc(cockpit, plan, cockpit.vessel.state.position, cockpit.now,
                             plan.arrival.value_or(cockpit.now));
  return arc ? std::optional(arc->departure_velocity) : std::nullopt;
}

Time cheapest_arrival(const Cockpit& cockpit, const LandingPlan& plan) {
  constexpr double shortest = 30;  // s; the times that are tried grow from this by a tenth each
  const Body& body = cockpit.body;
  const Time start = plan.start + (cockpit.is_grounded() ? 0 : cockpit.turn_time() / 2);
  const State state = cockpit.is_grounded() ? body.surface_state(cockpit.vessel.surface, start)
                                            : cockpit.orbit().conic.state_at(start);
  const double stopping_share = body.atmosphere.depth > 0 ? 0.15 : 1;
  const double most_lean = most_departure_lean(cockpit, plan);
  const auto arrival = [&](double growth) { return start + shortest * elementary::exp(growth); };
  const auto cost = [&](double growth) {
    const auto arc = boost_arc(cockpit, plan, state.position, start, arrival(growth));
    if (!arc) return infinity;
    const Vec3 place = direction_at(body, plan.aim, arrival(growth)) * body.radius;
    // An arc that comes up to the place from below has passed through the ground.
    if (dot(arc->arrival_velocity, place) > 0) return infinity;
    const Vec3 departure = velocity_over_ground(body, {state.position, arc->departure_velocity});
    const double flatness = elementary::angle_between(departure, state.position) - most_lean;
    return std::max(flatness, 0.0) * 1e5 + length(arc->departure_velocity - state.velocity) +
           stopping_share * length(velocity_over_ground(body, {place, arc->arrival_velocity}));
  };
  return arrival(scan_for_minimum(cost, 0.1, 70, 1e-3));
}

/// By Newton's method on the distance along the ground.
Time time_abeam(const Body& body, const Conic& conic, Vec3 place, Time guess) {
  for (int round = 0; round < 4; ++round) {
    const State state = conic.state_at(guess);
    const Vec3 up = normalized(state.position);
    Vec3 drift = velocity_over_ground(body, state);
    drift -= up * dot(drift, up);
    const Vec3 ahead = direction_at(body, place, guess) * length(state.position);
    guess = guess + dot(ahead, drift) / std::max(dot(drift, drift), 1.0);
  }
  return guess;
}

}  // namespace periapse
