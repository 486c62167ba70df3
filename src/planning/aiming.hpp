// Small burns that put a periapsis where it is wanted.
#pragma once

#include <optional>

#include "planning/outset.hpp"

namespace periapse {

/// In m: how far a path is from one with this periapsis radius, across its velocity at `time`.
/// Angular momentum, unlike the periapsis, is smooth as the path sweeps across the centre. With a
/// `pole`, these are the two coordinates of the B-plane; with none, either side will do.
Vec3 aiming_error(const Conic& conic, Time time, double radius, std::optional<Vec3> pole = {});

/// The least burn, at once, that gives the present orbit this periapsis radius. None if that fails,
/// or if anything comes before the periapsis.
std::optional<Node> aim_at_periapsis(const Outset& outset, double radius);

/// A burn as a solver sees it: prograde, normal and radial, in m/s.
inline Vec3 components_of(const Node& node) { return {node.prograde, node.normal, node.radial}; }
inline Node node_of(Time time, Vec3 burn) { return {time, burn.x, burn.y, burn.z}; }

}  // namespace periapse
