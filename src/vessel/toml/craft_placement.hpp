// Where the words of a craft file put a part.
#pragma once

#include "io/toml_table.hpp"
#include "periapse/craft.hpp"

namespace periapse {

/// Sets the two ends of the part's joint, and returns its pose in the parent for each copy.
std::vector<Pose> attach(const TomlTable& table, Part& part, const Part& parent);

/// The table's `rotation`.
Rotation own_rotation(const TomlTable& table);

}  // namespace periapse
