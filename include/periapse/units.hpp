// Quantities as people type and read them.
#pragma once

#include <string>
#include <string_view>

#include "periapse/result.hpp"
#include "periapse/time.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// The home world's day and year. Time zero is the start of year 1, day 1.
struct Calendar {
  double day = 86400;  // s
  int days_per_year = 365;

  [[nodiscard]] constexpr double year() const { return day * days_per_year; }
};

/// "90", "90s", "15m", "6h", "30d", "2y", or a sum such as "1y 20d", in seconds.
Result<double> parse_duration(std::string_view text, const Calendar& calendar);
/// "80000", "80km", "12Mm" or "1.5Gm", in metres.
Result<double> parse_length(std::string_view text);

/// "Y1 D001 00:00:00"
std::string format_date(Time time, const Calendar& calendar);
/// The two largest units: "2y 14d", "5m 20s".
std::string format_duration(double seconds, const Calendar& calendar);
/// "812 m", "70.0 km", "13.60 Gm"
std::string format_length(double metres);
/// "7.5 kg", "840 kg", "2.25 t"
std::string format_mass(double kilograms);

/// "41,000": to the nearest whole number, in groups of three digits.
std::string format_whole(double number);

}  // namespace periapse
