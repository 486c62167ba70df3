#pragma once

#include <span>

#include "io/toml_table.hpp"
#include "periapse/craft.hpp"

namespace periapse {

/// One of the `tracks` of a `[[part]]`, which `owner` gains for each of the `targets`.
void read_track(const TomlTable& table, Craft& craft, PartIndex owner,
                std::span<const PartIndex> targets);

}  // namespace periapse
