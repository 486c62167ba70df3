#include "charts/installed_fonts.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <set>
#include <tuple>

#include "core/text.hpp"

namespace periapse {
namespace {

bool is_font_file(const std::filesystem::path& file) {
  const std::u8string extension = file.extension().u8string();
  const std::string lower = to_lower(std::string(extension.begin(), extension.end()));
  std::error_code ignored;
  return (lower == ".ttf" || lower == ".otf" || lower == ".ttc") &&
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

/// Searches breadth first, following links, and visiting no file or folder twice.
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

auto style_mismatch(const Typeface::Traits& traits, bool bold) {
  return std::tuple(traits.italic, !traits.sans, std::abs(traits.weight - (bold ? 700 : 400)));
}

}  // namespace

InstalledFonts::InstalledFonts(std::span<const std::filesystem::path> folders) {
  for (const std::filesystem::path& folder : folders) {
    for (const std::filesystem::path& file : font_files(folder)) {
      if (const auto typeface = Typeface::open(file))
        entries_.push_back({file, typeface->traits(), typeface->characters()});
    }
  }
}

std::optional<Glyph> InstalledFonts::glyph(char32_t code_point, bool bold) {
  std::vector<Entry*> candidates;
  for (Entry& entry : entries_) {
    if (std::ranges::binary_search(entry.characters, code_point)) candidates.push_back(&entry);
  }
  std::ranges::sort(candidates, {}, [&](const Entry* entry) {
    return std::pair(style_mismatch(entry->traits, bold), entry);
  });
  for (Entry* entry : candidates) {
    std::optional<Typeface>& typeface = entry->typeface;
    if (!typeface) typeface = Typeface::open(entry->file);
    if (!typeface) continue;
    if (auto found = typeface->glyph(code_point, bold)) return found;
  }
  return std::nullopt;
}

}  // namespace periapse
