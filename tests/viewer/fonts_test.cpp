#include "ui/fonts.hpp"

#include <gtest/gtest.h>

#include <cstddef>
#include <memory>
#include <numeric>

namespace periapse::viewer {
namespace {

/// The sum of a glyph's pixels in the atlas, as a share of its box.
double ink_of(const ImFontGlyph& glyph) {
  const ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  const auto texel = [](float share, int extent) {
    return static_cast<std::ptrdiff_t>(share * static_cast<float>(extent));
  };
  const std::ptrdiff_t width = texel(glyph.U1 - glyph.U0, atlas.TexWidth);
  const std::ptrdiff_t height = texel(glyph.V1 - glyph.V0, atlas.TexHeight);
  double sum = 0;
  for (std::ptrdiff_t row = 0; row < height; ++row) {
    const unsigned char* start = atlas.TexPixelsAlpha8 + texel(glyph.U0, atlas.TexWidth) +
                                 (texel(glyph.V0, atlas.TexHeight) + row) * atlas.TexWidth;
    sum = std::accumulate(start, start + width, sum);
  }
  return sum / static_cast<double>(255 * width * height);
}

TEST(ViewerFonts, ALetterThatRobotoLacksComesFromAnInstalledFont) {
  const std::unique_ptr<ImGuiContext, decltype(&ImGui::DestroyContext)> context(
      ImGui::CreateContext(), ImGui::DestroyContext);
  constexpr ImWchar full_block = 0x2588;  // DejaVu Sans, which the build needs, has it
  ui::load_fonts("", 1);
  EXPECT_NE(ui::font(ui::Type::body)->FindGlyphNoFallback(u'Δ'), nullptr);
  EXPECT_EQ(ui::font(ui::Type::body)->FindGlyphNoFallback(full_block), nullptr);
  ui::load_fonts("█", 2);
  const ImFontGlyph* glyph = ui::font(ui::Type::figure)->FindGlyphNoFallback(full_block);
  ASSERT_NE(glyph, nullptr);
  EXPECT_GT(ink_of(*glyph), 0.85);
}

}  // namespace
}  // namespace periapse::viewer
