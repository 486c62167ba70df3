// The steps that lead from an orbit of one body to another body.
#pragma once

#include "periapse/pilot.hpp"

namespace periapse {

/// Adds the steps from an orbit of `from` to `leg.to`. If `leg.land` is set, they end where a
/// `land` step can take over. That is an orbit over the latitude of `leg.at`, if it is given.
std::optional<Error> add_journey(Mission& mission, const World& world, BodyId from,
                                 const Itinerary& leg);

}  // namespace periapse
