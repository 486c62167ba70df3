#include "planning/passage.hpp"

#include <algorithm>

#include "core/elementary.hpp"

namespace periapse::routing {
namespace {

/// The two directions across a passage's velocity, from which its clock angle is measured.
struct ClockFace {
  Vec3 side;
  Vec3 north;

  explicit ClockFace(Vec3 velocity)
      : side(any_perpendicular(normalized(velocity))), north(cross(normalized(velocity), side)) {}
};

}  // namespace

Passage Passage::along(const Orbit& orbit, Time start, bool is_descent) {
  const Conic& conic = orbit.conic;
  Passage passage{.body = orbit.body,
                  .time = start,
                  .velocity = conic.state_at(start).velocity,
                  .periapsis = conic.periapsis(),
                  .is_descent = is_descent};
  if (is_descent) {
    passage.time = conic.is_closed() ? conic.next_passage(0, start)
                                     : start - conic.time_since_periapsis(start);
    const State lowest = conic.state_at(passage.time);
    passage.velocity = normalized(lowest.position) * length(lowest.velocity);
  }
  passage.set_pole(conic.normal());
  return passage;
}

Vec3 Passage::pole() const {
  const ClockFace face(velocity);
  const auto [sin, cos] = elementary::sin_cos(clock);
  return face.north * cos + face.side * sin;
}

void Passage::set_pole(Vec3 pole) {
  const ClockFace face(velocity);
  clock = elementary::atan2(dot(pole, face.side), dot(pole, face.north));
}

/// cos(inclination) = cos(clock) cos(declination)
double Passage::clock_for(double inclination) const {
  const double level = std::max(ClockFace(velocity).north.z, 1e-9);
  const double cosine = std::clamp(elementary::sin_cos(inclination).cos / level, -1.0, 1.0);
  const double angle = elementary::atan2(std::sqrt(1 - cosine * cosine), cosine);
  const double one = std::remainder(angle - clock, 2 * pi);
  const double other = std::remainder(-angle - clock, 2 * pi);
  return clock + (std::abs(one) <= std::abs(other) ? one : other);
}

std::optional<Conic> Passage::conic(const System& system) const {
  const Body& centre = system[body];
  const double speed = length(velocity);
  const Vec3 axis = velocity / speed;
  State state{axis * periapsis, cross(pole(), velocity)};
  if (!is_descent) {
    const double offset = periapsis * speed_at(centre, speed, periapsis) / speed;
    const double depth_square = centre.soi_radius * centre.soi_radius - offset * offset;
    if (!(depth_square > 0)) return std::nullopt;
    state = {cross(axis, pole()) * offset - axis * std::sqrt(depth_square), velocity};
  }
  const auto conic = Conic::from_state(centre.mu, state, time);
  return conic ? std::optional(*conic) : std::nullopt;
}

double speed_at(const Body& body, double edge_speed, double radius) {
  return std::sqrt(edge_speed * edge_speed + 2 * body.mu * (1 / radius - 1 / body.soi_radius));
}

double least_edge_speed(const Body& body, double periapsis) {
  return std::sqrt(2 * body.mu * periapsis / (body.soi_radius * (body.soi_radius + periapsis)));
}

/// On the hodograph, the velocity along the line of apsides is (mu / h) sin(true anomaly).
double half_turn_sine(const Body& body, double edge_speed, double periapsis) {
  const double momentum = periapsis * speed_at(body, edge_speed, periapsis);
  const double latus = momentum * momentum / body.mu;
  const double cosine = (latus / body.soi_radius - 1) / (latus / periapsis - 1);
  const double sine = std::sqrt(std::max(0.0, 1 - cosine * cosine));
  return std::min(1.0, body.mu * sine / (momentum * edge_speed));
}

/// The exit has the eccentricity vector v x h / mu - (its own direction), and the conic must pass
/// through `position`: h² / mu = r + e . r. That is a quadratic in h, but for the slant of the
/// exit, which a few rounds settle. For an infinite sphere it is the formula of Battin, An
/// Introduction to the Mathematics and Methods of Astrodynamics, section 6.8.
Vec3 escape_velocity(const Body& body, Vec3 position, Vec3 at_edge, Vec3 pole) {
  const double speed = length(at_edge);
  const Vec3 away = at_edge / speed;
  Vec3 normal = normalized(cross(position, away), pole);
  if (dot(normal, pole) < 0) normal = -normal;
  const Vec3 side = cross(away, normal);
  const double half = dot(position, side) * (speed - body.mu / (speed * body.soi_radius)) / 2;
  double momentum = 0;
  double sine = 0;  // of the exit's angle from the vertical
  double cosine = 1;
  for (int round = 0; round < 4; ++round) {
    const double rest = length(position) - dot(position, away) * cosine;
    momentum = half + std::sqrt(half * half + body.mu * rest);
    sine = std::min(momentum / (speed * body.soi_radius), 0.99);
    cosine = std::sqrt(1 - sine * sine);
  }
  const Vec3 eccentricity = side * (momentum * speed / body.mu - sine) - away * cosine;
  return cross(normal, eccentricity + normalized(position)) * (body.mu / momentum);
}

}  // namespace periapse::routing
