#pragma once

#include <string_view>

namespace periapse {

/// Adds all of `bytes` to the end of an open file, or none. Returns an errno value or 0.
int append_atomically(int file, std::string_view bytes);

}  // namespace periapse
