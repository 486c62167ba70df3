// What the name of an input stands for.
#pragma once

#include "core/refusal.hpp"
#include "io/toml_table.hpp"

namespace periapse {

/// Also if that cannot be told, so that opening it gives the reason.
bool exists(const std::string& path);

/// The built-in file that `source` names. A real file of that name comes first.
std::optional<TomlTable> built_in(std::initializer_list<std::string_view> folders,
                                  const std::string& source);

/// The extension; or for a name such as persistent.sfs.bak, the one that the first lines suggest.
std::string kind_of(const std::string& path);

std::shared_ptr<const System> read_system(const std::string& source, Warnings& warnings);

/// A scenario names its system relative to its own folder.
std::shared_ptr<const System> system_for(const std::optional<TomlTable>& scenario,
                                         Warnings& warnings);

}  // namespace periapse
