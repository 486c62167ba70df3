#include "periapse/key_curve.hpp"

#include "support/fixtures.hpp"

namespace periapse::testing {
namespace {

TEST(KeyCurve, IsCubicBetweenKeysAndLevelBeyond) {
  const KeyCurve cubic = KeyCurve::from_rows({{2, 8, 12, 12}, {0, 0, 0, 0}});
  EXPECT_DOUBLE_EQ(cubic(1.5), 3.375);
  EXPECT_EQ(cubic(-1), 0);
  EXPECT_EQ(cubic(9), 8);
  const KeyCurve plain = KeyCurve::from_rows({{0, 0}, {1, 2}, {3, 4}});
  EXPECT_EQ(plain.keys[0].slope_out, 2);
  EXPECT_EQ(plain.keys[1].slope_in, 1.5);
}

}  // namespace
}  // namespace periapse::testing
