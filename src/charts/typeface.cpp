#include "charts/typeface.hpp"

#include <agg_conv_curve.h>
#include <agg_path_storage.h>
#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>

#include <string_view>

#include "platform/mapped_file.hpp"

namespace periapse {
namespace {

/// The lines and Bézier curves of `outline`, in its own units.
agg::path_storage curves_of(FT_Outline& outline) {
  using Point = const FT_Vector*;
  static constexpr auto x = [](Point point) { return static_cast<double>(point->x); };
  static constexpr auto y = [](Point point) { return static_cast<double>(point->y); };
  FT_Outline_Funcs pen{};
  pen.move_to = [](Point to, void* path) {
    static_cast<agg::path_storage*>(path)->move_to(x(to), y(to));
    return 0;
  };
  pen.line_to = [](Point to, void* path) {
    static_cast<agg::path_storage*>(path)->line_to(x(to), y(to));
    return 0;
  };
  pen.conic_to = [](Point a, Point to, void* path) {
    static_cast<agg::path_storage*>(path)->curve3(x(a), y(a), x(to), y(to));
    return 0;
  };
  pen.cubic_to = [](Point a, Point b, Point to, void* path) {
    static_cast<agg::path_storage*>(path)->curve4(x(a), y(a), x(b), y(b), x(to), y(to));
    return 0;
  };
  agg::path_storage curves;
  if (FT_Outline_Decompose(&outline, &pen, &curves) != 0) curves.remove_all();
  return curves;
}

std::vector<std::vector<Pixel>> contours_of(FT_Outline& outline, double units_per_em) {
  constexpr double tolerance = 0.003;  // em; a twentieth of a pixel in a label
  agg::path_storage curves = curves_of(outline);
  agg::conv_curve flattened(curves);
  flattened.approximation_scale(0.5 / (tolerance * units_per_em));  // AGG keeps within 0.5 / scale
  flattened.rewind(0);
  std::vector<std::vector<Pixel>> contours;
  Pixel point;
  while (const unsigned command = flattened.vertex(&point.x, &point.y)) {
    if (agg::is_move_to(command)) contours.emplace_back();
    contours.back().push_back({point.x / units_per_em, -point.y / units_per_em});
  }
  return contours;
}

}  // namespace

void Typeface::Close::operator()(FT_Library library) const { FT_Done_FreeType(library); }

std::optional<Typeface> Typeface::open(std::span<const unsigned char> bytes) {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) return std::nullopt;
  Typeface typeface;
  typeface.library_.reset(library);
  const auto size = static_cast<FT_Long>(bytes.size());
  if (FT_New_Memory_Face(library, bytes.data(), size, 0, &typeface.face_) != 0) return std::nullopt;
  if (!FT_IS_SCALABLE(typeface.face_) || typeface.face_->units_per_EM == 0) return std::nullopt;
  return typeface;
}

std::optional<Typeface> Typeface::open(const std::filesystem::path& file) {
  const auto [bytes, size] = platform::map_file(file);
  std::optional<Typeface> typeface = open(std::span(bytes.get(), size));
  if (typeface) typeface->file_ = bytes;
  return typeface;
}

Typeface::Traits Typeface::traits() const {
  const std::string_view family = face_->family_name != nullptr ? face_->family_name : "";
  Traits traits{.sans = family.find("Sans") != std::string_view::npos,
                .italic = (face_->style_flags & FT_STYLE_FLAG_ITALIC) != 0};
  if (const auto* os2 = static_cast<const TT_OS2*>(FT_Get_Sfnt_Table(face_, FT_SFNT_OS2))) {
    // In PANOSE, family kind 2 is text, and its serif styles from 11 up have no serifs.
    traits.sans = traits.sans || (os2->panose[0] == 2 && os2->panose[1] >= 11);
    traits.weight = os2->usWeightClass;
  }
  return traits;
}

std::vector<char32_t> Typeface::characters() const {
  constexpr FT_ULong last_code_point = 0x10ffff;
  std::vector<char32_t> code_points;
  FT_UInt index = 0;
  for (FT_ULong code = FT_Get_First_Char(face_, &index); index != 0 && code <= last_code_point;
       code = FT_Get_Next_Char(face_, code, &index)) {
    code_points.push_back(static_cast<char32_t>(code));
  }
  return code_points;
}

bool Typeface::has(char32_t code_point) const { return FT_Get_Char_Index(face_, code_point) != 0; }

std::optional<Glyph> Typeface::glyph(char32_t code_point, bool bold) {
  if (FT_Load_Char(face_, code_point, FT_LOAD_NO_SCALE) != 0) return std::nullopt;
  FT_GlyphSlotRec& slot = *face_->glyph;
  if (slot.format != FT_GLYPH_FORMAT_OUTLINE) return std::nullopt;
  // A 24th of an em is what FreeType's own synthetic bold adds.
  if (bold && traits().weight < 600) FT_Outline_Embolden(&slot.outline, face_->units_per_EM / 24);
  const double em = face_->units_per_EM;
  return Glyph{static_cast<double>(slot.metrics.horiAdvance) / em, contours_of(slot.outline, em)};
}

}  // namespace periapse
