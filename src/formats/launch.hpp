// Any craft file, and where it starts.
#pragma once

#include "formats/craft_file.hpp"
#include "formats/refusal.hpp"
#include "periapse/world.hpp"

namespace periapse {

/// A .craft file, or one of ours.
Design read_design(const std::string& path, const Catalogue& catalogue, Warnings& warnings);

/// Standing at `site`, with its lowest point at that altitude.
AddVessel stand_at(const Design& design, const Body& body, Resting site, Time time);

/// On the home world's pad or runway.
AddVessel launch(const Design& design, const World& world);

}  // namespace periapse
