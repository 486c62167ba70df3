#include <cstdlib>

#include "platform/fonts.hpp"

namespace periapse::platform {

std::vector<std::filesystem::path> font_folders() {
  std::vector<std::filesystem::path> folders;
  const auto add_under = [&](const char* variable, const char* folder) {
    const char* root = std::getenv(variable);
    if (root != nullptr && *root != '\0') folders.push_back(std::filesystem::path(root) / folder);
  };
#ifdef __APPLE__
  add_under("HOME", "Library/Fonts");
  folders.insert(folders.end(), {"/Library/Fonts", "/System/Library/Fonts"});
#else
  add_under("XDG_DATA_HOME", "fonts");
  add_under("HOME", ".local/share/fonts");
  add_under("HOME", ".fonts");
  folders.insert(folders.end(), {"/usr/local/share/fonts", "/usr/share/fonts"});
#endif
  return folders;
}

}  // namespace periapse::platform
