#include "planning/aiming.hpp"

#include <algorithm>

#include "core/solve.hpp"
#include "rails/prediction.hpp"

namespace periapse {

Vec3 aiming_error(const Conic& conic, Time time, double radius, std::optional<Vec3> pole) {
  const State state = conic.state_at(time);
  const Vec3 momentum = cross(state.position, state.velocity);
  const double speed = length(state.velocity);
  const double wanted =
      radius * std::sqrt(std::max(0.0, conic.mu() * (2 / radius - 1 / conic.semi_major_axis())));
  if (!pole) return {(length(momentum) - wanted) / speed, 0, 0};
  const Vec3 side = normalized(cross(*pole, state.velocity));
  return Vec3{dot(momentum, cross(state.velocity, side)) / speed - wanted, dot(momentum, side), 0} /
         speed;
}

std::optional<Node> aim_at_periapsis(const Outset& outset, double radius) {
  const auto after = [&](Vec3 burn) {
    return orbit_after(outset.system, outset.orbit, node_of(outset.now, burn));
  };
  const auto miss = [&](Vec3 burn) -> std::optional<Vec3> {
    const auto orbit = after(burn);
    return orbit ? std::optional(aiming_error(orbit->conic, outset.now, radius)) : std::nullopt;
  };
  const auto burn = find_zero(miss, {}, 1e-5, 0.05 + 1e-9 * radius);
  const auto orbit = burn ? after(*burn) : std::nullopt;
  if (!burn || !orbit || std::abs(orbit->conic.periapsis() - radius) > 1 + 1e-8 * radius)
    return std::nullopt;
  const Patch patch = Outset{outset.system, *orbit, outset.now}.patch(1);
  if (!patch.periapsis_time() && patch.ending != PatchEnd::impact) return std::nullopt;
  return node_of(outset.now, *burn);
}

}  // namespace periapse
