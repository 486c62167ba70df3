// Spheres of influence.
#pragma once

#include <algorithm>

#include "core/elementary.hpp"
#include "periapse/system.hpp"

namespace periapse {

inline double laplace_radius(double semi_major_axis, double mu, double parent_mu) {
  return semi_major_axis * elementary::pow(mu / parent_mu, 0.4);
}

/// How near counts as touching a sphere of influence: half a millimetre, or more where the body is
/// so far from its parent that rounding could reach that.
inline double soi_margin(const Body& body) { return std::max(5e-4, 2e-15 * body.orbit.apoapsis()); }

/// A vessel leaves further out than it enters, so that a new patch cannot trigger again at once.
inline double exit_radius(const Body& body) { return body.soi_radius + 3 * soi_margin(body); }

}  // namespace periapse
