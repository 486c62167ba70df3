#pragma once

#include <cerrno>
#include <system_error>

namespace periapse::platform {

/// Why the last call to the C library failed.
inline std::error_code last_error() { return {errno, std::generic_category()}; }

inline std::error_code error_unless(bool succeeded) {
  return succeeded ? std::error_code() : last_error();
}

}  // namespace periapse::platform
