// Flying a manoeuvre node with an engine that takes time.
#pragma once

#include <functional>

#include "periapse/planning.hpp"
#include "pilot/cockpit.hpp"

namespace periapse {

/// In m/s: what a turn costs a vessel that has only its gimbals to turn by; 0 for any other.
double finest_burn(const Cockpit& cockpit);
/// Plans from far enough ahead that the vessel can turn first.
Planner planner_for(const Cockpit& cockpit, double more_lead = 0);

/// Whether the plan's first burn is less than `delta_v`.
bool is_below(const Planner::Plan& plan, double delta_v);
/// Whether it has thrust that the throttle cannot stop.
bool has_burning_solid(const Cockpit& cockpit);

/// In s: by its engines, as hard as it can steer them, or if they have nothing left, by RCS.
double burn_duration(const Cockpit& cockpit, double delta_v);
/// `burn_duration` for the vessel as it is now, as a function that outlives the cockpit.
std::function<double(double)> burn_timer(const Cockpit& cockpit);

/// Takes the plan's first node into `StepMemory::burn`, or fails with its error.
Progress begin_burn(Cockpit& cockpit, const Planner::Plan& plan, const std::string& purpose);
/// As `begin_burn`, for a burn that is steered as planning/finite_burn.hpp foresees.
Progress begin_turning_burn(Cockpit& cockpit, const Node& node, const std::string& purpose);

/// As `begin_burn`, for a plan that brakes at the periapsis. However long it takes, it leaves the
/// periapsis where it is; it may end a little short for that.
Progress begin_braking(Cockpit& cockpit, const Planner::Plan& plan, const std::string& purpose);

/// Flies `StepMemory::burn`, and clears it when it is done. It never returns `done`.
Progress fly_burn(Cockpit& cockpit);

/// The throttle that gains `delta_v` without overshooting, and none until the aim is near.
double throttle_for(const Cockpit& cockpit, double delta_v, double aim_error);

/// "out of fuel 310 m/s short of orbit"
Progress out_of_fuel(double delta_v, std::string_view goal);

}  // namespace periapse
