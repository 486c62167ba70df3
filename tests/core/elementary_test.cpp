#include "core/elementary.hpp"

#include "periapse/portable_math.hpp"
#include "support/fixtures.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

/// Against the C library in long double.
double relative_error(double value, long double truth) {
  return static_cast<double>(std::abs((value - truth) / truth));
}

TEST(Elementary, IsWithinAFewUlpOfTheExactValue) {
  Random random(1);
  double worst = 0;
  for (int i = 0; i < 20'000; ++i) {
    const double x = random.sign() * random.log_uniform(1e-12, 600);
    const double y = random.sign() * random.log_uniform(1e-6, 1e6);
    const long double wide = x;
    worst = std::max({worst, relative_error(elementary::sin_cos(x).sin, std::sin(wide)),
                      relative_error(elementary::sin_cos(x).cos, std::cos(wide)),
                      relative_error(elementary::atan2(x, y), std::atan2(wide, y)),
                      relative_error(elementary::exp(x), std::exp(wide)),
                      relative_error(elementary::log(std::abs(x)), std::log(std::abs(wide))),
                      relative_error(elementary::asinh(x), std::asinh(wide))});
  }
  EXPECT_LT(worst, 6e-16);
}

TEST(Elementary, InversesAndHyperbolicsAreWithinAFewUlp) {
  Random random(2);
  double worst = 0;
  for (int i = 0; i < 20'000; ++i) {
    const double near = random.log_uniform(1e-12, 1);
    const double x = random.sign() * (i % 2 == 0 ? near : 1 - near);
    const long double wide = x;
    worst = std::max({worst, relative_error(portable::asin(x), std::asin(wide)),
                      relative_error(portable::acos(x), std::acos(wide)),
                      relative_error(portable::atanh(x), std::atanh(wide)),
                      relative_error(portable::sinh(16 * x), std::sinh(16 * wide))});
  }
  EXPECT_LT(worst, 1e-15);
  EXPECT_EQ(portable::acos(1 + 1e-12), 0);
  EXPECT_DOUBLE_EQ(portable::asin(-1 - 1e-12), -pi / 2);
}

TEST(Elementary, KeepsPrecisionWhereTheObviousFormCancels) {
  EXPECT_DOUBLE_EQ(elementary::sine_deficit(1e-9), 1e-27 / 6);
  EXPECT_DOUBLE_EQ(elementary::sinh_excess(-1e-9), -1e-27 / 6);
  EXPECT_DOUBLE_EQ(elementary::sine_deficit(3), 3 - std::sin(3));
  EXPECT_DOUBLE_EQ(elementary::sinh_excess(3), std::sinh(3) - 3);
  EXPECT_EQ(elementary::wrap_positive(-1e-20), 0);
}

TEST(Elementary, NaNPassesThroughExp) { EXPECT_TRUE(std::isnan(elementary::exp(std::nan("")))); }

}  // namespace
}  // namespace periapse::testing
