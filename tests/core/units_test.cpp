#include "periapse/units.hpp"

#include "core/text.hpp"
#include "support/fixtures.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

constexpr Calendar kerbin_calendar{21600, 426};

TEST(Time, ResolvesANanosecondAfterAThousandYears) {
  const Time old(1000 * 365.25 * 86400);
  EXPECT_EQ((old + 1e-9) - old, 1e-9);
  EXPECT_LT(old, old + 1e-9);
  EXPECT_LT(old, Time::never());
}

TEST(Time, SumsDoNotDependOnTheirOrder) {
  Random random(1);
  std::vector<double> frames(1000);
  for (double& frame : frames) frame = random.log_uniform(1e-3, 1e4);
  Time forward(1e9);
  Time backward(1e9);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    forward = forward + frames[i];
    backward = backward + frames[frames.size() - 1 - i];
  }
  EXPECT_EQ(forward, backward);
}

TEST(Units, DurationsUseTheCalendar) {
  const std::map<std::string, double> cases = {
      {"90", 90},     {"90s", 90},      {"15m", 900},           {"6H", 21600},
      {"30d", 648e3}, {"2y", 18403200}, {" 1d 30 min ", 23400}, {"1e3", 1000}};
  for (const auto& [text, seconds] : cases) {
    EXPECT_EQ(must(parse_duration(text, kerbin_calendar)), seconds) << text;
  }
  for (const char* text :
       {"", "d", "-1d", "nan", "inf", "1 2", "1d 5", "3 weeks", "1e99y", "1,5h"}) {
    EXPECT_FALSE(parse_duration(text, kerbin_calendar)) << text;
  }
}

TEST(Units, Lengths) {
  EXPECT_EQ(must(parse_length("80km")), 80e3);
  EXPECT_EQ(must(parse_length("-1.5 Mm")), -1.5e6);
  EXPECT_THAT(error_of(parse_length("80 miles")), HasSubstr("not a length"));
  EXPECT_EQ(format_length(70e3), "70.0 km");
  EXPECT_EQ(format_length(13599840256), "13.60 Gm");
}

TEST(Units, DatesCountFromYearOneDayOne) {
  EXPECT_EQ(format_date(Time(), kerbin_calendar), "Y1 D001 00:00:00");
  EXPECT_EQ(format_date(Time(9201600 + 21600 + 3725.9), kerbin_calendar), "Y2 D002 01:02:05");
  EXPECT_EQ(format_duration(2 * 21600 + 3 * 3600 + 10, kerbin_calendar), "2d 3h");
  EXPECT_EQ(format_duration(59.7, kerbin_calendar), "1m");
}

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
