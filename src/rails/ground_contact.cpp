#include "rails/ground_contact.hpp"

#include <algorithm>

#include "celestial/ground/first_contact.hpp"
#include "celestial/spin.hpp"

namespace periapse {
namespace {

constexpr double sample_spacing = 0.25;  // m along the path
constexpr double buried = 1e-3;          // m; what starts less deep than this is on the surface

Time sphere_impact_time(const Conic& path, double radius, Time from) {
  const double offset = path.time_to_radius(radius);
  const bool underground = std::abs(path.time_since_periapsis(from)) <= offset;
  if (!underground) return path.next_passage(-offset, from);
  // What is launched from the very surface rises first.
  const State state = path.state_at(from);
  const bool rising = dot(state.position, state.velocity) > 0 && path.apoapsis() > radius &&
                      length(state.position) > radius * (1 - 1e-12);
  return rising ? path.next_passage(-offset, from) : from;
}

/// By the time in s from `periapsis`.
GroundTrack track_of(const Conic& path, const Body& body, const Relief& relief, Time periapsis,
                     double clearance) {
  const State lowest = path.state_at(periapsis);
  const double momentum = std::sqrt(path.mu() * path.periapsis() * (1 + path.eccentricity()));
  // None of the path that is over the ground is faster.
  const double deepest = std::max(path.periapsis(), body.radius + relief.model()->lowest());
  const double top = body.radius + clearance + relief.highest();
  const double speed =
      std::sqrt(std::max(0.0, path.mu() * (2 / deepest - 1 / path.semi_major_axis()))) +
      length(angular_velocity(body)) * top;
  return {[&path, &body, periapsis](double offset) {
            const Time time = periapsis + offset;
            return to_body_fixed(body, time) * path.state_at(time).position;
          },
          normalized(cross(lowest.position, lowest.velocity)) * momentum, angular_velocity(body),
          body.radius + clearance, sample_spacing / speed};
}

}  // namespace

GroundContact next_ground_contact(const Conic& path, const Body& body, const Relief& relief,
                                  Time from, double clearance) {
  const double top = body.radius + clearance + relief.highest();
  if (path.periapsis() >= top) return {};
  const double lowest = relief.model()->lowest();
  const double bottom =
      body.radius + clearance + (body.terrain.has_ocean ? std::max(lowest, 0.0) : lowest);
  if (bottom == top) {
    const Time time = sphere_impact_time(path, top, from);
    return {time, time != Time::never()};
  }

  // A pass falls from the top to its periapsis or to the bottom, and rises again.
  const double outer = path.time_to_radius(top);
  Time periapsis = path.next_passage(0, from - outer);
  if (periapsis != Time::never() && periapsis + outer <= from)
    periapsis = path.next_passage(0, periapsis);
  if (periapsis == Time::never()) return {};
  if (from < periapsis - outer) return {periapsis - outer};

  const GroundTrack track = track_of(path, body, relief, periapsis, clearance);
  const double now = from - periapsis;
  if (track.gap(relief, now) < -buried || length(track.position(now)) < bottom - buried)
    return {from, true};
  const double inner = path.time_to_radius(bottom);
  auto contact = first_contact(track, relief, -outer, -inner, now);
  if (!contact && path.periapsis() < bottom && now <= 0) contact = -inner;
  if (!contact) contact = first_contact(track, relief, inner, outer, now);
  if (contact) return {std::max(from, periapsis + *contact), true};
  return {periapsis + outer};
}

}  // namespace periapse
