#pragma once

#include <compare>

#include "periapse/math.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// An instant, in seconds from the calendar's start, held as the unevaluated sum of two doubles.
///
/// With 106 bits, frame lengths add up without rounding and a thousand-year-old world is as precise
/// as a new one. Durations are plain doubles, in seconds.
class Time {
 public:
  /// The furthest from zero that a world can be: some 300,000 years.
  static constexpr double limit = 1e13;

  constexpr Time() = default;
  constexpr explicit Time(double seconds) : high_(seconds) {}

  /// Later than every other time. It takes no part in arithmetic.
  static constexpr Time never() { return Time(infinity); }

  /// The exact sum of two doubles (Knuth's two-sum).
  static constexpr Time sum(double a, double b) {
    Time result(a + b);
    const double b_kept = result.high_ - a;
    result.low_ = (a - (result.high_ - b_kept)) + (b - b_kept);
    return result;
  }

  /// The nearest double.
  [[nodiscard]] constexpr double seconds() const { return high_; }
  /// What `seconds()` leaves out.
  [[nodiscard]] constexpr double residue() const { return low_; }

  friend constexpr Time operator+(Time time, double duration) {
    const Time head = sum(time.high_, duration);
    return sum(head.high_, head.low_ + time.low_);
  }
  friend constexpr Time operator-(Time time, double duration) { return time + -duration; }
  friend constexpr double operator-(Time a, Time b) { return (a - b.high_ - b.low_).high_; }
  friend constexpr std::partial_ordering operator<=>(const Time&, const Time&) = default;

 private:
  double high_ = 0;
  double low_ = 0;
};

}  // namespace periapse
