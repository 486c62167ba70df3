#pragma once

#include "formats/craft_file.hpp"
#include "formats/ksp/saved_parts.hpp"

namespace periapse::ksp {

/// A .craft file, with its root part at the origin.
Design read_craft(const ConfigFile& file, PartReader& reader);

}  // namespace periapse::ksp
