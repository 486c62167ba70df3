#include "core/text.hpp"

#include "periapse/units.hpp"
#include "support/fixtures.hpp"

namespace periapse::testing {
namespace {

TEST(Text, ControlCharactersCannotReachATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\xc2\x9b\xff\n"), R"(a\x1b[2J\x9b\xff\x0a)");
  EXPECT_EQ(printable("火星 é 🚀"), "火星 é 🚀");
  EXPECT_EQ(display_width("火星 é"), 6U);
  EXPECT_EQ(printable("a\u202eb\u2028"), R"(a\u202eb\u2028)");
  EXPECT_EQ(display_width("e\u0301\u0e01\u0e34🚀"), 4U);  // two letters with their marks
  EXPECT_EQ(truncate("火星", 4), "火");
}

TEST(Text, SuggestsOnlyWhatIsNear) {
  const std::vector<std::string_view> names = {"Kerbin", "Mun", "Minmus"};
  EXPECT_THAT(suggest("kebrin", names), HasSubstr("Kerbin"));
  EXPECT_EQ(suggest("Jupiter", names), "");
}

TEST(Text, LetterCaseIsIgnoredBeyondEnglish) {
  EXPECT_EQ(to_lower("ÉŁ×Ž ЗЕМЛЯ Ё ΓΗ 火\xff"), "éł×ž земля ё γη 火\xff");
  EXPECT_TRUE(equal_ignoring_case("Mun Юг", "mun юг"));
  EXPECT_FALSE(equal_ignoring_case("Юг", "Яг"));
  EXPECT_TRUE(equal_ignoring_case("VIỆT Ș Ա", "việt ș ա"));
  EXPECT_TRUE(equal_ignoring_case("Ⱥ", "ⱥ"));  // two bytes, and three
  EXPECT_FALSE(equal_ignoring_case("Mun", "Munar"));
}

TEST(Text, ANumberIsTheWholeTextInAnyLocale) {
  EXPECT_EQ(parse_number("+0.1"), 0.1);
  EXPECT_EQ(parse_number("-2.2250738585072014E-308"), -0x1p-1022);
  EXPECT_EQ(parse_number("1e999"), infinity);
  for (const char* text : {"", "+", "+-1", " 1", "1 ", "1,5", "0x10", "1e"})
    EXPECT_EQ(parse_number(text), std::nullopt) << text;
}

}  // namespace
}  // namespace periapse::testing
