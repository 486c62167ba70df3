// The lettering of PNGs: DejaVu Sans, which is built in, and installed fonts for what it lacks.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "charts/installed_fonts.hpp"
#include "charts/typeface.hpp"

namespace periapse {

/// The TrueType files, which the build embeds.
std::span<const unsigned char> dejavu_sans();
std::span<const unsigned char> dejavu_sans_bold();

/// A cache of glyphs that threads may share.
class Font {
 public:
  /// `fallback_folders` are read when DejaVu Sans first lacks a character, and not before.
  explicit Font(std::vector<std::filesystem::path> fallback_folders)
      : fallback_folders_(std::move(fallback_folders)) {}

  /// The font that falls back on the system's folders.
  static Font& shared();

  /// A glyph for each code point, valid as long as the font: a box if no typeface has one. They
  /// are set side by side, without kerning or shaping.
  std::vector<const Glyph*> glyphs(std::string_view text, bool bold);

 private:
  Glyph load(char32_t code_point, bool bold);

  std::mutex mutex_;
  std::optional<Typeface> regular_ = Typeface::open(dejavu_sans());
  std::optional<Typeface> bold_ = Typeface::open(dejavu_sans_bold());
  std::vector<std::filesystem::path> fallback_folders_;
  std::optional<InstalledFonts> fallbacks_;
  std::map<std::pair<char32_t, bool>, Glyph> cache_;  // by code point and boldness
};

/// The width of `glyphs` side by side, in ems.
double total_advance(std::span<const Glyph* const> glyphs);

}  // namespace periapse
