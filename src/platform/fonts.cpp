#include "platform/fonts.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <set>
#include <string>

namespace periapse::platform {
namespace {

bool is_font_file(const std::filesystem::path& file) {
  std::u8string lower = file.extension().u8string();
  for (char8_t& letter : lower) {
    if (letter >= u8'A' && letter <= u8'Z') letter = static_cast<char8_t>(letter - u8'A' + u8'a');
  }
  std::error_code ignored;
  return (lower == u8".ttf" || lower == u8".otf" || lower == u8".ttc") &&
         std::filesystem::is_regular_file(file, ignored);
}

/// The contents of `folder` by name; empty if it is no folder or cannot be read.
std::vector<std::filesystem::path> sorted_contents(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> contents;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    contents.push_back(entry->path());
  }
  std::ranges::sort(contents);
  return contents;
}

}  // namespace

std::vector<std::filesystem::path> font_files(const std::filesystem::path& folder) {
  constexpr std::size_t path_limit = 10'000;
  std::vector<std::filesystem::path> paths = {folder};
  std::set<std::filesystem::path> seen;
  std::vector<std::filesystem::path> files;
  for (std::size_t i = 0; i < std::min(paths.size(), path_limit); ++i) {
    std::error_code error;
    if (!seen.insert(std::filesystem::canonical(paths[i], error)).second || error) continue;
    if (is_font_file(paths[i])) files.push_back(paths[i]);
    std::ranges::move(sorted_contents(paths[i]), std::back_inserter(paths));
  }
  return files;
}

std::vector<std::filesystem::path> font_folders() {
  std::vector<std::filesystem::path> folders;
  const auto add_under = [&](const char* variable, const char* folder) {
    const char* root = std::getenv(variable);
    if (root != nullptr && *root != '\0') folders.push_back(std::filesystem::path(root) / folder);
  };
#if defined(_WIN32)
  add_under("LOCALAPPDATA", "Microsoft/Windows/Fonts");
  add_under("WINDIR", "Fonts");
#elif defined(__APPLE__)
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
