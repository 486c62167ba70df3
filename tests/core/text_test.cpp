#include "core/text.hpp"

#include "periapse/units.hpp"
#include "support/fixtures.hpp"

namespace periapse::testing {
namespace {

TEST(Text, ControlCharactersCannotReachATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\xc2\x9b\xff\n"), R"(a\x1b[2J\x9b\xff\x0a)");
  EXPECT_EQ(printable("火星 é 🚀"), "火星 é 🚀");
  EXPECT_EQ(display_width("火星 é"), 6U);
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
}

}  // namespace
}  // namespace periapse::testing
