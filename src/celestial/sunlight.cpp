#include "celestial/sunlight.hpp"

#include <algorithm>

#include "celestial/spin.hpp"
#include "core/solve.hpp"

namespace periapse {
namespace {

constexpr double steady_arc = 0.05;      // rad of the sun's motion, over which its light is held
constexpr double edge_tolerance = 1e-5;  // s

/// A root with ground may be a planet, whose own satellites must not burn.
double brightness(const System& system, double distance, Vec3 home) {
  const double most = system[system.root()].terrain.is_solid ? 100 : 1e6;
  return dot(home, home) > 0 ? std::min(dot(home, home) / (distance * distance), most) : 1;
}

Vec3 home_at(const System& system, Time time) {
  return system.relative_state(system.home(), system.root(), time).position;
}

double brightness(const System& system, double distance, Time time) {
  return brightness(system, distance, home_at(system, time));
}

/// In rad: half the angle that the shadow fills, at this distance from the centre.
double shadow_angle(const Body& body, double radius) {
  return elementary::atan2(body.radius,
                           std::sqrt(std::max(0.0, radius * radius - body.radius * body.radius)));
}

double turning_rate(const State& state) { return length(state.velocity) / length(state.position); }

/// Finds where a course crosses the edge of its body's shadow.
class ShadowSearch {
 public:
  ShadowSearch(const System& system, const Course& course, Time start)
      : system_(system), course_(course), body_(system[course.body]), start_(start) {}

  struct Sample {
    double clearance = 0;  // rad outside the shadow
    double stride = 0;     // s within which that cannot change its sign, but by a graze
    bool has_struck = false;
  };

  [[nodiscard]] Sample at(double seconds) const {
    const State own = course_.state_at(system_, start_ + seconds);
    const State centre = system_.relative_state(body_.id, system_.root(), start_ + seconds);
    const double half_width = shadow_angle(body_, length(own.position));
    const double clearance = elementary::angle_between(own.position, centre.position) - half_width;
    // An orbit gathers speed within a stride, and its shadow widens as it falls.
    const double rate =
        (course_.conic ? 2 * turning_rate(own) : std::abs(angular_velocity(body_).z)) +
        2 * turning_rate(centre);
    const double widest = course_.conic ? 1 : pi;
    return {clearance,
            std::clamp(std::abs(clearance), std::min(half_width / 4, steady_arc), widest) / rate,
            course_.conic && length(own.position) < body_.radius};
  }

  /// In s, just past the first crossing; `horizon` if there is none before that. It stops where a
  /// conic has entered the body, as following one round the centre would take a thousand strides.
  [[nodiscard]] double next_crossing(Sample last, double horizon) const {
    const bool is_lit = last.clearance > 0;
    for (double time = 0; time < horizon;) {
      const double next = std::min(horizon, time + std::max(last.stride, 1.0));
      const Sample sample = at(next);
      if ((sample.clearance > 0) != is_lit) {
        const auto clearance = [this](double seconds) { return at(seconds).clearance; };
        return find_root(clearance, time, last.clearance, next, sample.clearance, edge_tolerance) +
               10 * edge_tolerance;
      }
      if (sample.has_struck) return next;
      time = next;
      last = sample;
    }
    return horizon;
  }

 private:
  const System& system_;
  const Course& course_;
  const Body& body_;
  Time start_;
};

/// The greatest distance from the sun that a body ever has.
double aphelion_of(const System& system, const Body& body) {
  return body.parent ? body.orbit.apoapsis() + aphelion_of(system, system[body.parent]) : 0;
}

}  // namespace

Sunlight sunlight_at(const System& system, const Body& body, Vec3 position, Time time) {
  // Most flights are at the home world or its moons, whose orbit then need be solved only once.
  const Vec3 home = home_at(system, time);
  const bool is_near_home = body.id == system.home() || body.parent == system.home();
  const Vec3 centre = is_near_home
                          ? system.relative_state(body.id, system.home(), time).position + home
                          : system.relative_state(body.id, system.root(), time).position;
  const Vec3 outward = normalized(centre);
  return {brightness(system, length(centre + position), home),
          dot(position, outward) > 0 && length(cross(position, outward)) < body.radius};
}

double lit_share(const Body& body, double radius) {
  return body.parent ? 1 - shadow_angle(body, radius) / pi : 1;
}

State Course::state_at(const System& system, Time time) const {
  return conic ? conic->state_at(time) : Spin(system[body], time).state_of({place});
}

Daylight daylight_from(const System& system, const Course& course, Time time) {
  const Body& body = system[course.body];
  if (!body.parent && system.home() == system.root()) return {1};
  const auto from_sun = [&](Time when) {
    return body.parent ? system.relative_state(body.id, system.root(), when)
                       : course.state_at(system, when);
  };
  double length_of_light = std::clamp(steady_arc / turning_rate(from_sun(time)), 1.0, Time::limit);
  if (body.parent) {
    const ShadowSearch search(system, course, time);
    const ShadowSearch::Sample first = search.at(0);
    length_of_light = search.next_crossing(first, length_of_light);
    if (first.clearance <= 0) return {0, time + length_of_light};
  }
  const Time middle = time + length_of_light / 2;
  return {brightness(system, length(from_sun(middle).position), middle), time + length_of_light};
}

DayCycle day_cycle(const System& system, const Course& course, Time time) {
  const Body& body = system[course.body];
  const State centre = system.relative_state(body.id, system.root(), time);
  const double furthest = aphelion_of(system, body) + (course.conic ? course.conic->apoapsis() : 0);
  const double radius = course.conic ? std::abs(course.conic->semi_major_axis()) : body.radius;
  DayCycle cycle{
      .least_light = 0.9 * brightness(system, furthest, time),
      .mean_light = lit_share(body, radius) *
                    brightness(system, body.parent ? length(centre.position) : radius, time)};
  if (course.conic && course.conic->is_closed()) {
    // No arc through the shadow is longer than half the body's girth, or slower than the apoapsis.
    const Conic& conic = *course.conic;
    const double slowest = std::sqrt(conic.mu() * conic.periapsis() / (radius * conic.apoapsis()));
    cycle.period = conic.period();
    cycle.longest_night = body.parent ? 1.2 * pi * body.radius / slowest : 0;
  } else if (!course.conic && body.parent) {
    const double sun_rate =
        cross(centre.position, centre.velocity).z / dot(centre.position, centre.position);
    cycle.period = 2 * pi / std::abs(angular_velocity(body).z - sun_rate);
    // Nearer a pole, the sun may stay down for days.
    if (std::abs(latitude_of(course.place)) < pi / 4) cycle.longest_night = 0.7 * cycle.period;
  }
  return cycle;
}

}  // namespace periapse
