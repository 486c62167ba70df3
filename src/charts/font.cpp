#include "charts/font.hpp"

#include "core/text.hpp"
#include "platform/fonts.hpp"

namespace periapse {

Font& Font::shared() {
  static Font font(platform::font_folders());
  return font;
}

std::vector<const Glyph*> Font::glyphs(std::string_view text, bool bold) {
  const std::scoped_lock lock(mutex_);
  std::vector<const Glyph*> glyphs;
  while (!text.empty()) {
    const std::pair key(take_code_point(text).value_or(U'?'), bold);
    auto cached = cache_.find(key);
    if (cached == cache_.end()) cached = cache_.emplace(key, load(key.first, bold)).first;
    glyphs.push_back(&cached->second);
  }
  return glyphs;
}

Glyph Font::load(char32_t code_point, bool bold) {
  if (!regular_ || !bold_) return {};
  // The bold face lacks some characters of the regular one, which then stands in, thickened.
  Typeface& built_in =
      bold && (bold_->has(code_point) || !regular_->has(code_point)) ? *bold_ : *regular_;
  if (!built_in.has(code_point)) {
    if (!fallbacks_) fallbacks_.emplace(fallback_folders_);
    if (auto glyph = fallbacks_->glyph(code_point, bold)) return *std::move(glyph);
  }
  return built_in.glyph(code_point, bold).value_or(Glyph{});
}

double total_advance(std::span<const Glyph* const> glyphs) {
  double advance = 0;
  for (const Glyph* glyph : glyphs) advance += glyph->advance;
  return advance;
}

double text_width(const std::string& text, double size, bool bold) {
  // Glyphs that are missing here may be wider where an SVG is shown.
  const double least = 0.5 * static_cast<double>(display_width(text));
  return size * std::max(total_advance(Font::shared().glyphs(printable(text), bold)), least);
}

}  // namespace periapse
