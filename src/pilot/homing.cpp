#include "pilot/homing.hpp"

#include <algorithm>

#include "periapse/rotation.hpp"

namespace periapse {
namespace {

constexpr int rounds = 4;
constexpr double probe = 1e-3;     // m/s
constexpr double softness = 0.05;  // a burn must have this share of a straight path's effect

}  // namespace

/// Gauss-Newton steps on the square of the miss plus that of the burn, in Tikhonov's way.
std::optional<Homing> home_in(const Conic& path, Time time, Vec3 goal, Time arrival) {
  const State start = path.state_at(time);
  const auto after = [&](Vec3 change) {
    return Conic::from_state(path.mu(), start + State{{}, change}, time);
  };
  const auto miss_after = [&](Vec3 change) {
    const auto conic = after(change);
    return conic ? conic->state_at(arrival).position - goal : Vec3{};
  };
  const double lever =
      softness * std::min(arrival - time, length(start.position) / length(start.velocity));
  const double weight = lever * lever;
  Vec3 change;
  for (int round = 0; round < rounds; ++round) {
    const Vec3 miss = miss_after(change);
    const auto slope = [&](Vec3 axis) {
      return (miss_after(change + axis * probe) - miss) / probe;
    };
    const Mat3 effect{slope({1, 0, 0}), slope({0, 1, 0}), slope({0, 0, 1})};
    change -= (effect.transposed() * effect + Mat3::diagonal({weight, weight, weight}))
                  .solve(effect.transposed() * miss + change * weight);
  }
  const auto conic = after(change);
  return conic ? std::optional(Homing{change, *conic}) : std::nullopt;
}

}  // namespace periapse
