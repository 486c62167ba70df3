// A route in exact patched conics, in a form that can be flown whatever its figures are.
//
// A course gives the burn that leaves the present orbit, and a passage of each body on the way.
// Each leg is shot forward from its start and backward from its end, out to the body that holds
// both, and a Lambert arc with a burn at each end joins the halves. So a poor course is merely a
// dear one, and making it cheap drives the needless burns to zero. Forward and backward shooting is
// as in Ellison and others, "Analytic gradient computation for bounded-impulse trajectory models"
// (2018).
#pragma once

#include <optional>
#include <vector>

#include "periapse/planning.hpp"
#include "planning/finite_burn.hpp"
#include "planning/outset.hpp"
#include "planning/passage.hpp"

namespace periapse::routing {

struct RouteQuery {
  Outset outset;
  RouteGoal goal;
  BurnTimer timer = {};  // for the departure

  [[nodiscard]] const Body& target() const { return outset.system[goal.target]; }
  /// The share of the burn into orbit that counts toward a route's cost.
  [[nodiscard]] double capture_share() const;
};

struct Leg {
  Passage passage;       // that it ends in
  Time first_burn = {};  // each is held within the coast that the two join
  Time second_burn = {};
  bool is_timed = false;  // its passage keeps its time, so as to miss a moon
};

struct Course {
  std::optional<Node> trim = {};       // at once, by a vessel that is under way
  std::optional<Node> departure = {};  // from a parking orbit, or at the periapsis of a flyby
  std::vector<Leg> legs = {};
};

/// What is left of a course for a vessel that is within its first flyby.
Course from_flyby(Course course, const Outset& outset);

struct Arc {
  Orbit orbit;
  Time start;
  Time end;
};

/// The part of a leg that goes round the body which holds both of its ends.
struct Coast {
  const Body* centre = nullptr;
  Conic outbound;  // from the start
  Conic inbound;   // to the end
  Time start;
  Time end;

  struct Bridge {
    Node first;
    Node second;
    Conic conic;
  };
  /// The Lambert arc from the one conic to the other, between about these two times.
  [[nodiscard]] std::optional<Bridge> bridge(Time first, Time second) const;
};

/// All that follows from a course.
struct Trace {
  std::vector<Node> burns;    // in order, and however small
  std::vector<Arc> arcs;      // from the first burn on; the last is the fall to the target
  std::vector<Coast> coasts;  // one for each leg
  std::vector<RoutePlan::Pass> passes;  // likewise
  double capture = 0;                   // m/s, into a circular orbit
};

/// None if it does not reach the edge of a sphere that it must leave, or its times are out of
/// order.
std::optional<Trace> trace(const RouteQuery& query, const Course& course);

/// The orbit about `centre` into which the course's last flyby, or else its departure, leads.
std::optional<Arc> way_out(const RouteQuery& query, const Course& course, BodyId centre);

}  // namespace periapse::routing
