// Any craft file, and where it starts.
#pragma once

#include "core/refusal.hpp"
#include "periapse/world.hpp"
#include "vessel/toml/craft_file.hpp"

namespace periapse {

/// A .craft file, or one of ours.
Design read_design(const std::string& path, const Catalogue& catalogue, Warnings& warnings);
Design read_design(const TomlTable& root, const Catalogue& catalogue, Warnings& warnings);

/// With no choice, it keeps what its own file gave it.
void choose_life_support(Craft& craft, const Catalogue& catalogue, std::optional<bool> is_on);

struct Site {
  double latitude = 0;  // rad
  double longitude = 0;
  std::optional<double> altitude = {};  // m, of the ground; by default, as the world has it
  bool splashed = false;
};

/// Upright on the ground there, or afloat.
AddVessel stand_at(const Design& design, const World& world, BodyId body_id, const Site& site);

/// On the home world's pad or runway.
AddVessel launch(const Design& design, const World& world);

}  // namespace periapse
