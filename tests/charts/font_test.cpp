#include "charts/font.hpp"

#include <gtest/gtest.h>

#include "support/fixtures.hpp"

namespace periapse {
namespace {

// DejaVu Sans has 2,048 units to the em. Only its bold face has the mathematical bold sans "A".
constexpr std::string_view bold_only = "\U0001d5d4";
constexpr double box_advance = 1229.0 / 2048;

std::string bold_font_file() { return {dejavu_sans_bold().begin(), dejavu_sans_bold().end()}; }

/// Writes a file into a folder of its own, and returns the folder.
std::filesystem::path install_font(const std::string& name, std::string_view bytes) {
  const std::filesystem::path file = testing::write_file(name, bytes);
  std::filesystem::path folder = file.parent_path() / ("fonts-" + name);
  std::filesystem::create_directories(folder / "family");
  std::filesystem::rename(file, folder / "family" / name);
  return folder;
}

double advance_in(Font& font, std::string_view text) {
  return total_advance(font.glyphs(text, false));
}

TEST(Font, MeasuresByDejaVusAdvancesWithoutKerning) {
  EXPECT_EQ(text_width("AV", 2048), 1401 + 1401);
  EXPECT_EQ(text_width("AV", 2048, true), 1585 + 1585);
  EXPECT_EQ(text_width("100", 2048), 3 * 1303);
  EXPECT_EQ(text_width("ii", 10), 10);  // never under half an em for each column
  EXPECT_EQ(text_width("", 10), 0);
}

TEST(Font, DrawsABoxForAMissingCharacter) {
  Font font({"no such folder"});
  const Glyph& box = *font.glyphs("月", false).at(0);
  EXPECT_EQ(box.advance, box_advance);
  EXPECT_EQ(box.contours.size(), 2U);
  EXPECT_EQ(font.glyphs("\xff", false), font.glyphs("?", false));
}

TEST(Font, TakesOnlyMissingCharactersFromInstalledFonts) {
  Font font({install_font("whole.TTF", bold_font_file())});
  EXPECT_EQ(advance_in(font, bold_only), 1585.0 / 2048);
  EXPECT_EQ(advance_in(font, "A"), 1401.0 / 2048);
}

TEST(Font, ReadsTheFoldersOnceAndOnlyForAMissingCharacter) {
  const std::filesystem::path folder = install_font("late.ttf", "");
  Font patient({folder});
  Font hasty({folder});
  patient.glyphs("A", false);
  hasty.glyphs("月", false);
  install_font("late.ttf", bold_font_file());
  EXPECT_EQ(advance_in(patient, bold_only), 1585.0 / 2048);
  EXPECT_EQ(advance_in(hasty, bold_only), box_advance);
}

TEST(Font, PassesOverDamagedFiles) {
  Font font({install_font("empty.ttf", ""), install_font("text.otf", "not a font"),
             install_font("cut.ttc", bold_font_file().substr(0, 50'000)),
             install_font("sound.ttf", bold_font_file())});
  EXPECT_EQ(advance_in(font, bold_only), 1585.0 / 2048);
}

}  // namespace
}  // namespace periapse
