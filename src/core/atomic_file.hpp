#pragma once

#include <string>
#include <string_view>

#include "periapse/result.hpp"

namespace periapse {

/// Replaces the file at `path` whole, or leaves it as it was: on a full disk, or if the process is
/// interrupted.
Result<Done> write_file_atomically(const std::string& path, std::string_view bytes);

/// Adds all of `bytes` to the end of an open file, or none. Returns an errno value or 0.
int append_atomically(int file, std::string_view bytes);

}  // namespace periapse
