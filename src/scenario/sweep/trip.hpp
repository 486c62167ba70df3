// The scenario of a craft that is swept alone, written out so that its mission's values have paths.
#pragma once

#include "scenario/sweep/plan.hpp"

namespace periapse {

/// The craft's key among the plan's designs.
inline constexpr const char* swept_craft = "the input";

/// The craft on the pad, with no mission.
std::string write_launch();
std::string write_mission(const Mission& mission, const System& system);

/// The source that release 1.0 wrote for the plan's trip, of which its journals hold a digest. That
/// release parked at each body on the way. A scenario's own source is given back as it is.
std::string source_of_first_release(const SweepPlan& plan);

}  // namespace periapse
