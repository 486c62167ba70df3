#include "charts/installed_fonts.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "platform/fonts.hpp"

namespace periapse {
namespace {

auto style_mismatch(const Typeface::Traits& traits, bool bold) {
  return std::tuple(traits.italic, !traits.sans, std::abs(traits.weight - (bold ? 700 : 400)));
}

}  // namespace

InstalledFonts::InstalledFonts(std::span<const std::filesystem::path> folders) {
  for (const std::filesystem::path& folder : folders) {
    for (const std::filesystem::path& file : platform::font_files(folder)) {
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
