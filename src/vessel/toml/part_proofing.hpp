// What a part's table can say that the engine would take, and then silently misread.
#pragma once

#include "core/refusal.hpp"
#include "io/toml_table.hpp"
#include "periapse/parts.hpp"

namespace periapse {

/// Gives the names in `type` the letter case of what they refer to, and its directions a length of
/// 1. Returns what is still wrong, among the keys that `table` gives and not those of its base.
Warnings proof_part(const TomlTable& table, PartType& type, const Catalogue& catalogue);

}  // namespace periapse
