#pragma once

#include <string>
#include <string_view>

#include "periapse/result.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// As the library writes its own files: whole or not at all, even on a signal or a full disk.
Result<Done> save_file(const std::string& path, std::string_view bytes);

}  // namespace periapse
