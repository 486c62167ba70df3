#include "platform/fonts.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <string>

#include "platform/paths.hpp"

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
    if (!seen.insert(resolved(paths[i])).second) continue;
    if (is_font_file(paths[i])) files.push_back(paths[i]);
    std::ranges::move(sorted_contents(paths[i]), std::back_inserter(paths));
  }
  return files;
}

}  // namespace periapse::platform
