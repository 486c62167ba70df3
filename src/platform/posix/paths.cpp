#include "platform/paths.hpp"

namespace periapse::platform {

namespace fs = std::filesystem;

fs::path to_path(std::string_view utf8) { return utf8; }

std::string to_utf8(const fs::path& path) { return path.native(); }

fs::path absolute(const fs::path& path) {
  std::error_code error;
  const fs::path whole = fs::absolute(path, error);
  return error ? path : whole;
}

fs::path normalised(const fs::path& path) { return platform::absolute(path).lexically_normal(); }

fs::path resolved(const fs::path& path) {
  std::error_code error;
  const fs::path whole = platform::absolute(path);
  const fs::path real = fs::weakly_canonical(whole, error);
  return error ? whole : real;
}

bool is_same_place(const fs::path& a, const fs::path& b) { return resolved(a) == resolved(b); }

}  // namespace periapse::platform
