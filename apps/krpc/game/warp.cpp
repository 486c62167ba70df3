#include "game/warp.hpp"

#include <algorithm>

#include "game/game.hpp"

namespace periapse::krpc {
namespace {

/// The lowest altitude for each factor, in radii. These are Kerbin's, and serve for every body.
constexpr std::array<double, 8> lowest_altitudes = {0, 0.05, 0.05, 0.1, 0.2, 0.4, 0.8, 1};

/// The highest factor whose threshold `value` reaches.
int factor_within(const std::array<double, 8>& thresholds, double value) {
  const auto above = std::ranges::upper_bound(thresholds, value) - thresholds.begin();
  return std::max(static_cast<int>(above) - 1, 0);
}

Pace pace_of(int rails, int physics) {
  if (rails > 0) return {rails_rates.at(static_cast<std::size_t>(rails)), rails, true};
  return {1.0 + physics, physics, false};
}

Pace pace_toward(Game& game, const Warp& warp) {
  const int rails = std::min(highest_rails_factor(game), factor_within(rails_rates, warp.rate));
  const double physics = std::clamp(game.state.physics_rate - 1, 0.0, 1.0 * highest_physics_factor);
  Pace pace = pace_of(rails, static_cast<int>(physics));
  const double left = std::ceil((warp.until - game.now()) / game.world().step());
  pace.steps = std::clamp(left, 1.0, pace.steps);
  return pace;
}

}  // namespace

int highest_rails_factor(Game& game) {
  constexpr int highest = rails_rates.size() - 1;
  const VesselStatus* vessel = game.readings.find_vessel(game.active());
  if (vessel == nullptr || !vessel->conic) return highest;
  if (vessel->situation == Situation::flying || game.world().controls(vessel->id).throttle > 0)
    return 0;
  const double radii = vessel->surface.altitude / game.system()[vessel->body].radius;
  return factor_within(lowest_altitudes, radii);
}

Pace settle_warp(Game& game) {
  Warp& warp = game.session.warp();
  const auto physics =
      static_cast<int>(std::clamp(warp.rate - 1, 0.0, 1.0 * highest_physics_factor));
  if (warp.mode == Warp::Mode::free) return {1, physics, false};
  if (warp.mode == Warp::Mode::physics) return pace_of(0, physics);
  if (warp.until != Time::never()) return pace_toward(game, warp);
  const Pace pace =
      pace_of(std::min(factor_within(rails_rates, warp.rate), highest_rails_factor(game)), 0);
  warp.rate = pace.steps;
  return pace;
}

}  // namespace periapse::krpc
