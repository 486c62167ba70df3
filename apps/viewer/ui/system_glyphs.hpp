// Letters that the built-in font lacks, drawn with whatever fonts the user has.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace periapse::viewer::ui {

/// Measures are in pixels.
struct SystemGlyph {
  char32_t character = 0;
  int em = 0;

  int width = 0;
  int height = 0;
  int left = 0;  // of the image, from the pen
  int top = 0;   // of the image, above the baseline
  float advance = 0;
  std::vector<std::uint8_t> coverage = {};  // in rows from the top; empty if no font has it
};

/// Fills in the image of each glyph, from its character and its em. The desktop takes them from the
/// installed fonts, and apps/web from the browser.
void paint_system_glyphs(std::span<SystemGlyph> glyphs);

}  // namespace periapse::viewer::ui
