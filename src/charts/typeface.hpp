// One font, read by FreeType.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "charts/canvas.hpp"

struct FT_FaceRec_;  // NOLINT(readability-identifier-naming)
struct FT_LibraryRec_;

namespace periapse {

/// The shape of a character, in ems from its origin on the baseline, with y downwards.
struct Glyph {
  double advance = 0;
  std::vector<std::vector<Pixel>> contours = {};  // closed, and filled by the non-zero rule
};

/// A typeface serves one thread at a time.
class Typeface {
 public:
  struct Traits {
    bool sans = false;
    bool italic = false;
    int weight = 400;  // as in CSS: 400 is regular, 700 is bold
  };

  /// Gives none if the font is damaged or has no outlines. Of a collection it opens the first
  /// font, since the others are as a rule regional forms of the same characters.
  static std::optional<Typeface> open(const std::filesystem::path& file);
  /// Opens a font in memory, which must outlive the typeface.
  static std::optional<Typeface> open(std::span<const unsigned char> bytes);

  [[nodiscard]] Traits traits() const;
  /// The code points that have a glyph, in rising order.
  [[nodiscard]] std::vector<char32_t> characters() const;
  [[nodiscard]] bool has(char32_t code_point) const;
  /// Gives the font's box for a character that it lacks, and none for a damaged glyph. Asked for
  /// `bold`, a lighter font thickens its strokes.
  std::optional<Glyph> glyph(char32_t code_point, bool bold);

 private:
  struct Close {
    void operator()(FT_LibraryRec_* library) const;
  };

  std::shared_ptr<const unsigned char> file_;  // the bytes, if they are a file's
  // With a library each, typefaces share no state between threads.
  std::unique_ptr<FT_LibraryRec_, Close> library_;
  FT_FaceRec_* face_ = nullptr;  // owned by the library
};

}  // namespace periapse
