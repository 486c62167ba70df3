// The stretches of time for which two things that coast are within a distance.
#pragma once

#include <functional>

#include "periapse/trajectory.hpp"
#include "rails/conjunction.hpp"

namespace periapse {

struct NearStretch {
  Time start;
  Time end;
  ClosestApproach closest;
  std::size_t strides = 0;  // that it took to follow: some thirty for each orbit
};

struct PairQuery {
  double within = 0;  // m
  Time start;
  Time end;
  /// Takes each stretch, in order, and returns whether to go on.
  std::function<bool(const NearStretch&)> take;
};

/// For two paths about one body.
void find_near_stretches(const Path& a, const Path& b, const PairQuery& query);

/// For two orbits about different bodies.
void find_near_stretches(const System& system, const Orbit& a, const Orbit& b,
                         const PairQuery& query);

}  // namespace periapse
