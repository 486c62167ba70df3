// Lambert arcs between two things that go round one body: the first guess of a direct transfer.
#pragma once

#include <optional>

#include "core/solve.hpp"
#include "core/task.hpp"
#include "periapse/planning.hpp"
#include "planning/terminal.hpp"

namespace periapse::routing {

struct TransferArc {
  Transfer transfer;
  Vec3 leaving;  // m/s, relative to the track at each end
  Vec3 arriving;
};

/// A departure, in seconds after the search's `earliest`, and a time of flight.
using Schedule = Point2;

struct TwoBurnSearch {
  const Body& centre;
  Terminal from;
  Terminal to;
  Time earliest;
  double latest_departure = infinity;  // s after `earliest`
  int most_revolutions = 0;
  bool may_break_plane = false;                // with a third burn, on the way
  double clearance = centre.atmosphere.depth;  // m of altitude that an arc must keep

  /// The cheapest arc on that schedule that keeps its clearance.
  [[nodiscard]] std::optional<TransferArc> solve(Schedule schedule) const;
  [[nodiscard]] double cost(Schedule schedule) const;

  /// The time of flight of a Hohmann transfer between the two tracks.
  [[nodiscard]] double typical_flight() const;
  /// How long until the two ends line up the same way again, within reason.
  [[nodiscard]] double synodic_period() const;

  /// The nearest local minimum of the cost.
  [[nodiscard]] Task<Schedule> polish(Schedule start) const;
  /// The best few local minima with departures within `span` seconds, cheapest first.
  [[nodiscard]] Task<std::vector<Schedule>> search(double span) const;
  /// As `search`, over the shortest span from `least` to `most` that costs no more than `tolerance`
  /// times the best.
  [[nodiscard]] Task<std::vector<Schedule>> search_soonest(double least, double most,
                                                           double tolerance) const;
};

}  // namespace periapse::routing
