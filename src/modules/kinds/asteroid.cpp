// A body of rock and ore, which a drill of the same vessel can mine.
#include <algorithm>

#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList asteroid_figures(Asteroid& it) {
  return {{"ore_share", &it.ore_share, Rule::not_negative},
          {"abundance", &it.abundance, Rule::not_negative}};
}

std::optional<Asteroid> read_asteroid(Config module, Config /*part*/) {
  if (module.text("resourceName") != "Ore") return std::nullopt;
  return Asteroid{.abundance =
                      (module.number("lowRange", 80) + module.number("highRange", 95)) / 200};
}

/// The game leaves both figures at zero until the asteroid is first visited.
void read_saved_ore(Config module, Part& part, ModuleIndex place) {
  Asteroid::State& state = part.state<Asteroid>(place);
  if (const double abundance = module.number("abundance", 0); abundance > 0)
    state.abundance = std::min(abundance, 1.0);
  if (const double rock = ksp::kilo(module.number("massThreshold", 0)); rock > 0)
    state.ore = std::max(0.0, part.dry_mass - rock);
  state.ore = std::clamp(state.ore, 0.0, std::max(part.dry_mass, 0.0));
}

}  // namespace

template <>
Behaviour declare<Asteroid>() {
  Behaviour kind = make_kind<Asteroid>(asteroid_figures, read_asteroid);
  kind.game_modules = {"ModuleAsteroidResource", "ModuleCometResource"};
  kind.game_helpers = {"ModuleAsteroidInfo", "ModuleCometInfo"};
  kind.fields = {
      ranged(0, 1e15,
             state_field<&Asteroid::State::ore>({.name = "ore", .access = Access::reading})),
      state_field<&Asteroid::State::abundance>({.name = "abundance", .access = Access::reading})};
  kind.start = [](Part& part, ModuleIndex place) {
    const auto& asteroid = part.type->at<Asteroid>(place);
    part.state<Asteroid>(place) = {part.type->mass * std::clamp(asteroid.ore_share, 0.0, 0.999),
                                   std::clamp(asteroid.abundance, 0.0, 1.0)};
  };
  kind.read_saved = read_saved_ore;
  kind.write_saved = [](Config module, const Part& part, ModuleIndex) -> ksp::SavedKeys {
    if (!module.text("name").ends_with("Info")) return {};
    return {{"currentMass", part.dry_mass / 1000}};
  };
  return kind;
}

}  // namespace periapse
