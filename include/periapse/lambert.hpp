#pragma once

#include <vector>

#include "periapse/math.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// Which conic leads from one position to another in a given time?
struct LambertProblem {
  double mu = 0;        // m3/s2
  Vec3 from;            // m
  Vec3 to;              // m
  double duration = 0;  // s
  /// Prograde is anticlockwise about this. It also fixes the plane if the positions are in line.
  Vec3 pole = {0, 0, 1};
  bool retrograde = false;
  int most_revolutions = 0;
};

struct LambertSolution {
  Vec3 departure_velocity;  // m/s
  Vec3 arrival_velocity;    // m/s
  int revolutions = 0;
};

/// The direct solution, then two for each number of whole revolutions that the time allows. Empty
/// if the problem has no meaning, as with equal positions or no time.
std::vector<LambertSolution> solve_lambert(const LambertProblem& problem);

}  // namespace periapse
