// SpaceCenter: time warp.
#include "game/warp.hpp"

#include <algorithm>

#include "services/classes.hpp"

namespace periapse::krpc {
namespace {

constexpr auto warp_mode = in_space_center("WarpMode", "Rails Physics None");
enum class WarpMode : std::uint8_t { rails, physics, none };
const Declaration& declaration_of(WarpMode /*any*/) { return warp_mode; }

void set_rails_factor(Game& game, int factor) {
  const VesselStatus* vessel = game.readings.find_vessel(game.active());
  if (vessel != nullptr && vessel->craft != nullptr)
    game.adjust(vessel->id, [](Controls& controls) { controls.throttle = 0; });
  const auto allowed = static_cast<std::size_t>(std::clamp(factor, 0, highest_rails_factor(game)));
  game.session.warp() = {rails_rates.at(allowed), Warp::Mode::rails};
}

void warp_to(Call& call, Time time, Float rails_rate, Float physics_rate) {
  if (std::isnan(rails_rate) || std::isnan(physics_rate))
    refuse_argument("a rate must be a number");
  Game& game = call.game;
  game.session.warp() = {};
  if (time <= game.now()) return;
  game.session.warp() = {std::clamp(rails_rate.value, 1.0, rails_rates.back()), Warp::Mode::rails,
                         time};
  game.state.physics_rate = std::min(rails_rate.value, physics_rate.value);
  call.is_done = [&game] { return game.session.warp().until == Time::never(); };
}

}  // namespace

void serve_warp(Table& table) {
  constexpr std::string_view limit_note =
      "Kerbin's altitude limits, in radii, serve for every body.";
  Members center(table, classes::space_center);
  center.get("WarpMode", [](Game& game) {
    const Pace pace = settle_warp(game);
    if (pace.factor == 0) return WarpMode::none;
    return pace.is_on_rails ? WarpMode::rails : WarpMode::physics;
  });
  center.get<Float>("WarpRate", [](Game& game) {
    const Warp& warp = game.session.warp();
    return warp.mode == Warp::Mode::free ? warp.rate : settle_warp(game).steps;
  });
  center.get<Float>("WarpFactor", [](Game& game) { return 1.0 * settle_warp(game).factor; });
  center.get("RailsWarpFactor", [](Game& game) {
    const Pace pace = settle_warp(game);
    return pace.is_on_rails ? pace.factor : 0;
  });
  center.set("RailsWarpFactor", &set_rails_factor);
  center.get("PhysicsWarpFactor", [](Game& game) {
    const Pace pace = settle_warp(game);
    return pace.is_on_rails ? 0 : pace.factor;
  });
  center.set("PhysicsWarpFactor", [](Game& game, int factor) {
    game.session.warp() = {1.0 + std::clamp(factor, 0, highest_physics_factor),
                           Warp::Mode::physics};
  });
  center.get("MaximumRailsWarpFactor", &highest_rails_factor).note(limit_note);
  center.method("CanRailsWarpAt", {{"factor", 1.0}}, [](Game& game, int factor) {
    return factor >= 0 && factor <= highest_rails_factor(game);
  });
  center.method("WarpTo", {"ut", {"maxRailsRate", 100'000.0}, {"maxPhysicsRate", 2.0}}, &warp_to);
}

}  // namespace periapse::krpc
