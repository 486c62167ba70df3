#pragma once

#include <string>
#include <string_view>

#include "periapse/result.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// Replaces the file whole, or leaves it as it was: on a full disk, or if the process is
/// interrupted. The library writes all of its own files so.
Result<Done> save_file(const std::string& path, std::string_view bytes);

}  // namespace periapse
