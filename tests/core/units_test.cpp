#include "periapse/units.hpp"

#include "support/fixtures.hpp"

namespace periapse::testing {
namespace {

constexpr Calendar kerbin_calendar{21600, 426};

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

}  // namespace
}  // namespace periapse::testing
