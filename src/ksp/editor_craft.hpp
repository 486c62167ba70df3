#pragma once

#include "ksp/saved_parts.hpp"
#include "vessel/toml/craft_file.hpp"

namespace periapse::ksp {

/// A .craft file, with its root part at the origin.
Design read_craft(const ConfigFile& file, PartReader& reader);

}  // namespace periapse::ksp
