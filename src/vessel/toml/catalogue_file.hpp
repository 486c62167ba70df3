// Our own catalogue format; docs/parts.md describes it.
#pragma once

#include <span>

#include "core/refusal.hpp"
#include "io/toml_table.hpp"
#include "periapse/parts.hpp"

namespace periapse {

inline constexpr int catalogue_format = 1;

/// The stock parts. Each is parsed only when it is first asked for.
Catalogue built_in_catalogue();

/// Adds a file's `[[resource]]` and `[[part_type]]` tables, and applies its `[physics]`. What
/// `proof_part` finds is only a warning here, since an export has whatever a mod's configs had.
void read_catalogue_entries(const TomlTable& root, Catalogue& catalogue, Warnings& warnings);

/// The same, for a file that must hold nothing else.
void read_catalogue_file(const TomlTable& root, Catalogue& catalogue, Warnings& warnings);

/// Overwrites those fields of `type` that the table gives.
void read_part_fields(const TomlTable& table, PartType& type);

std::string write_catalogue(const Catalogue& catalogue, std::span<const std::string_view> names);

}  // namespace periapse
