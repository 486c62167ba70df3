// Two-impulse routes between things that go round one body: the first guess of every transfer.
#pragma once

#include <optional>

#include "core/solve.hpp"
#include "periapse/lambert.hpp"
#include "periapse/planning.hpp"

namespace periapse {

/// One end of a route: a vessel on `track`, or a circular orbit about a body on `track`.
struct Terminal {
  Conic track;
  const Body* body = nullptr;
  double orbit_radius = 0;              // m
  std::optional<Vec3> orbit_pole = {};  // if the orbit's plane is not free to suit the route

  static Terminal at_body(const Body& body, double altitude) {
    return {body.orbit, &body, body.radius + altitude};
  }

  /// The burn that joins or leaves this end, for a velocity `relative` to its track.
  [[nodiscard]] double delta_v(Vec3 relative) const;
};

struct RouteSolution {
  Transfer transfer;
  LambertSolution arc;

  [[nodiscard]] double cost() const {
    return transfer.delta_v_departure + transfer.delta_v_arrival;
  }
};

/// A departure, in seconds after the route's `earliest`, and a time of flight.
using Schedule = Point2;

struct Route {
  const Body& centre;
  Terminal from;
  Terminal to;
  Time earliest;
  double latest_departure = infinity;  // s after `earliest`
  int most_revolutions = 0;
  double clearance = centre.atmosphere.depth;  // m of altitude that an arc must keep

  /// The cheapest arc on that schedule that keeps its clearance.
  [[nodiscard]] std::optional<RouteSolution> solve(Schedule schedule) const;
  [[nodiscard]] double cost(Schedule schedule) const;

  /// The time of flight of a Hohmann transfer between the two tracks.
  [[nodiscard]] double typical_flight() const;
  /// How long until the two ends line up the same way again, within reason.
  [[nodiscard]] double synodic_period() const;

  /// The nearest local minimum of the cost.
  [[nodiscard]] Schedule polish(Schedule start) const;
  /// The best few local minima with departures within `span` seconds, cheapest first.
  [[nodiscard]] std::vector<Schedule> search(double span) const;
  /// As `search`, over the shortest span from `least` to `most` that costs little more.
  [[nodiscard]] std::vector<Schedule> search_soonest(double least, double most) const;
};

}  // namespace periapse
