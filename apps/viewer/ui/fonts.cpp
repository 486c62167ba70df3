#include "ui/fonts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <vector>

#include "ui/system_glyphs.hpp"

namespace periapse::viewer::ui {
namespace {

constexpr float ems_per_line = 1.172F;            // Roboto's; ImGui sizes a font by its line
constexpr std::size_t most_system_glyphs = 4000;  // so that the atlas fits any texture

void add_face(ImFontAtlas& atlas, std::span<const unsigned char> file, float size,
              const ImWchar* ranges) {
  ImFontConfig settings;
  settings.RasterizerMultiply = 1.15F;
  // The atlas frees its copy.
  auto* const copy = static_cast<unsigned char*>(ImGui::MemAlloc(file.size()));
  std::ranges::copy(file, copy);
  atlas.AddFontFromMemoryTTF(copy, static_cast<int>(file.size()), size, &settings, ranges);
}

/// For each of the characters that the built atlas lacks, a glyph for each font in turn.
std::vector<SystemGlyph> missing_glyphs(const ImFontAtlas& atlas,
                                        const ImFontGlyphRangesBuilder& characters) {
  std::vector<SystemGlyph> glyphs;
  for (char32_t character = 0xa0; character <= IM_UNICODE_CODEPOINT_MAX; ++character) {
    if (glyphs.size() >= most_system_glyphs) break;
    if (!characters.GetBit(character) ||
        atlas.Fonts[0]->FindGlyphNoFallback(static_cast<ImWchar>(character)) != nullptr)
      continue;
    for (const ImFont* each : atlas.Fonts)
      glyphs.push_back({character, static_cast<int>(std::lround(each->FontSize / ems_per_line))});
  }
  return glyphs;
}

/// Builds the atlas again with room for the glyphs, and copies them in.
void add_glyphs(ImFontAtlas& atlas, std::span<const SystemGlyph> glyphs) {
  std::vector<std::pair<const SystemGlyph*, int>> rectangles;
  for (int i = 0; const SystemGlyph& glyph : glyphs) {
    ImFont* const owner = atlas.Fonts[i++ % atlas.Fonts.size()];
    if (glyph.coverage.empty()) continue;
    const ImVec2 offset(static_cast<float>(glyph.left),
                        std::round(owner->Ascent) - static_cast<float>(glyph.top));
    // A blank row and column keep its neighbours from bleeding into it.
    rectangles.emplace_back(&glyph, atlas.AddCustomRectFontGlyph(
                                        owner, static_cast<ImWchar>(glyph.character),
                                        glyph.width + 1, glyph.height + 1, glyph.advance, offset));
  }
  atlas.Build();
  for (const auto& [glyph, index] : rectangles) {
    const ImFontAtlasCustomRect& place = *atlas.GetCustomRectByIndex(index);
    for (std::ptrdiff_t row = 0; place.IsPacked() && row < glyph->height; ++row) {
      std::copy_n(glyph->coverage.begin() + row * glyph->width, glyph->width,
                  atlas.TexPixelsAlpha8 + (place.Y + row) * atlas.TexWidth + place.X);
    }
  }
}

}  // namespace

void load_fonts(const std::string& names, float scale) {
  constexpr std::array<ImWchar, 5> alphabets = {0x20, 0x17f, 0x370, 0x45f, 0};
  ImFontGlyphRangesBuilder named;
  named.AddText(names.c_str());
  ImFontGlyphRangesBuilder all = named;
  all.AddRanges(alphabets.data());
  ImVector<ImWchar> ranges;
  all.BuildRanges(&ranges);

  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  // In the order of `Type`.
  add_face(atlas, roboto_regular(), 15 * scale, ranges.Data);
  add_face(atlas, roboto_regular(), 13.5F * scale, ranges.Data);
  add_face(atlas, roboto_medium(), 17 * scale, ranges.Data);
  add_face(atlas, roboto_medium(), 27 * scale, ranges.Data);
  atlas.Build();
  if (std::vector<SystemGlyph> glyphs = missing_glyphs(atlas, named); !glyphs.empty()) {
    paint_system_glyphs(glyphs);
    add_glyphs(atlas, glyphs);
  }
  for (ImFont* each : atlas.Fonts) each->Scale = 1 / scale;
}

ImFont* font(Type type) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(type)]; }

}  // namespace periapse::viewer::ui
