#include "periapse/files.hpp"

#include <filesystem>

#include "platform/files.hpp"

namespace periapse {

Result<Done> save_file(const std::string& path, std::string_view bytes) {
  namespace fs = std::filesystem;
  // Write through a link rather than over it, and never over a device or a folder.
  std::error_code ignored;
  const fs::file_status existing = fs::status(path, ignored);
  if (fs::exists(existing) && !fs::is_regular_file(existing)) {
    return Error{"cannot write it: something other than a file has that name", path};
  }
  const fs::path target = fs::exists(existing) ? fs::canonical(path, ignored) : fs::path(path);
  if (const std::error_code error = platform::replace_file(target, bytes))
    return Error{"cannot write it: " + error.message(), path};
  return Done{};
}

}  // namespace periapse
