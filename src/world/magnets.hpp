// The pull between two docking ports that are about to meet.
#pragma once

#include "encounter/mover.hpp"
#include "flight/contact_solver.hpp"

namespace periapse {

/// Gives the two bodies equal and opposite impulses at one point, which keeps both momenta. They
/// draw each pair of free ports together and into line, at no more than a speed that can capture.
void attract(const Mover& a, ContactBody& first, const Mover& b, ContactBody& second,
             double duration);

}  // namespace periapse
