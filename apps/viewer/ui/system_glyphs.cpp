#include "ui/system_glyphs.hpp"

#include <ft2build.h>
#include FT_FREETYPE_H

#include <algorithm>
#include <cstddef>
#include <memory>

#include "platform/fonts.hpp"
#include "platform/mapped_file.hpp"

namespace periapse::viewer::ui {
namespace {

void paint_glyph(FT_Face face, SystemGlyph& glyph) {
  const FT_UInt index = FT_Get_Char_Index(face, glyph.character);
  if (index == 0 || FT_Set_Pixel_Sizes(face, 0, static_cast<FT_UInt>(glyph.em)) != 0 ||
      FT_Load_Glyph(face, index, FT_LOAD_RENDER | FT_LOAD_NO_BITMAP) != 0)
    return;
  const FT_GlyphSlotRec& slot = *face->glyph;
  glyph.width = static_cast<int>(slot.bitmap.width);
  glyph.height = static_cast<int>(slot.bitmap.rows);
  glyph.left = slot.bitmap_left;
  glyph.top = slot.bitmap_top;
  glyph.advance = static_cast<float>(slot.advance.x) / 64;
  for (std::ptrdiff_t row = 0; row < glyph.height; ++row) {
    const unsigned char* const start = slot.bitmap.buffer + row * slot.bitmap.pitch;
    glyph.coverage.insert(glyph.coverage.end(), start, start + glyph.width);
  }
}

/// Paints those that are still blank, if the file is an upright font.
void paint_from_file(FT_Library library, const std::filesystem::path& file,
                     std::span<SystemGlyph> glyphs) {
  const auto [bytes, size] = platform::map_file(file);
  FT_Face face = nullptr;
  if (FT_New_Memory_Face(library, bytes.get(), static_cast<FT_Long>(size), 0, &face) != 0) return;
  const std::unique_ptr<FT_FaceRec, decltype(&FT_Done_Face)> owner(face, FT_Done_Face);
  if ((face->style_flags & FT_STYLE_FLAG_ITALIC) != 0) return;
  for (SystemGlyph& glyph : glyphs) {
    if (glyph.coverage.empty()) paint_glyph(face, glyph);
  }
}

}  // namespace

void paint_system_glyphs(std::span<SystemGlyph> glyphs) {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) return;
  const std::unique_ptr<FT_LibraryRec_, decltype(&FT_Done_FreeType)> owner(library,
                                                                           FT_Done_FreeType);
  const auto is_blank = [](const SystemGlyph& glyph) { return glyph.coverage.empty(); };
  for (const std::filesystem::path& folder : platform::font_folders()) {
    for (const std::filesystem::path& file : platform::font_files(folder)) {
      if (std::ranges::none_of(glyphs, is_blank)) return;
      paint_from_file(library, file, glyphs);
    }
  }
}

}  // namespace periapse::viewer::ui
