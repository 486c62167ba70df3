#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "charts/typeface.hpp"

namespace periapse {

/// The .ttf, .otf and .ttc files under some folders, and the characters that each has.
class InstalledFonts {
 public:
  explicit InstalledFonts(std::span<const std::filesystem::path> folders);

  /// The glyph from the font that best matches an upright sans of the weight. Among equals, the
  /// order of the folders decides, and then that of the file names.
  std::optional<Glyph> glyph(char32_t code_point, bool bold);

 private:
  struct Entry {
    std::filesystem::path file;
    Typeface::Traits traits;
    std::vector<char32_t> characters;
    std::optional<Typeface> typeface = {};  // open from its first use
  };

  std::vector<Entry> entries_;
};

}  // namespace periapse
