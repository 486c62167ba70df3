#pragma once

#include "flight/formation.hpp"

namespace periapse {

struct PackMember {
  FlightJob* job = nullptr;
  Flight::ClearLeg leg;
};

/// Flies each member's leg. They must be alike, with as many steps on the same grid. A member that
/// meets what the lanes cannot do, such as a tank that runs dry, is left as it was, with its job's
/// `was_packed` unset.
void step_in_packs(std::span<const PackMember> members);

}  // namespace periapse
