// The dates of a chain of gravity assists about one centre, in linked conics: each sphere of
// influence is a point, at which a flyby turns the velocity.
//
// It is dynamic programming on a grid of dates, cut to a beam: each stage keeps the best few ways
// to meet its body on each of its best dates. Legs are Lambert arcs, resonant returns, or one of
// those with a burn at its far apsis. Compare Longuski and Williams, "Automated design of
// gravity-assist trajectories to Mars and the outer planets", Celestial Mechanics 52 (1991).
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/task.hpp"
#include "planning/terminal.hpp"

namespace periapse::routing {

/// A route in linked conics. Velocities are in m/s, relative to what is met or left.
struct Sketch {
  struct Encounter {
    BodyId body;
    Time time;
    Vec3 arriving;
    Vec3 leaving = {};
  };

  Time departure;
  Vec3 leaving;
  std::vector<Encounter> encounters;
  double cost = 0;        // m/s
  double time_price = 0;  // m/s that each second until its end is worth
};

struct Chain {
  const System& system;
  const Body& centre;

  /// It starts at `origin`; or with none, it comes into the centre's sphere with the velocity
  /// `entry`.
  std::optional<Terminal> origin = {};
  Vec3 entry = {};
  Time earliest = {};  // the range of dates at the origin, or else at the first body
  double span = 0;

  std::vector<BodyId> via = {};

  /// It ends at `destination`; or with none, it leaves the last thing that it meets with any one of
  /// the velocities about the centre that `exits` gives for that thing's state.
  std::optional<Terminal> destination = {};
  std::function<std::vector<Vec3>(const State&)> exits = {};
  double goal_radius = 0;  // m from the centre, that it must reach; 0 if none is known

  double time_price = 0;  // m/s for each second
};

/// The best few sketches that differ in their dates, cheapest first.
Task<std::vector<Sketch>> sketch_chain(const Chain& chain);

/// As `sketch_chain`, over chains of up to three assists in place of `via`.
Task<std::vector<Sketch>> search_chains(const Chain& chain);

}  // namespace periapse::routing
