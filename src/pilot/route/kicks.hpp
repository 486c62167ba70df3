// A burn that is too long for one periapsis, cut into kicks at several.
//
// A burn along an arc of A radians loses about A² / 24 of its delta-v to gravity: Robbins, "An
// analytical study of the impulsive approximation", AIAA Journal 4 (1966). So a kick spans a
// radian.
#pragma once

#include "pilot/cockpit.hpp"

namespace periapse {

/// The next kick toward `departure`; none if it is short enough, or the orbit can grow no more.
/// Each leaves a period that brings the vessel back at the departure's time.
std::optional<Node> next_kick(const Cockpit& cockpit, const Node& departure);

/// In s: how long before `departure` the kicks must start; 0 if it needs none.
double time_for_kicks(const Cockpit& cockpit, const Node& departure);

/// The node that gives the direction and energy of `leaving`, as the present orbit passes its place
/// at about `time`.
Node departure_from(const Cockpit& cockpit, Time time, const State& leaving);

/// What can be burnt at one pass of `capture`: all of it, or a kick after which the vessel will
/// come round again.
Node first_kick_of(const Cockpit& cockpit, const Node& capture);

/// In m/s: the least braking at `time`, of `least` or more, after which the vessel comes back to
/// its periapsis clear of any moon.
double braking_to_stay(const Cockpit& cockpit, Time time, double least);

}  // namespace periapse
