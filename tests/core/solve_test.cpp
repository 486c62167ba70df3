#include "core/solve.hpp"

#include "support/fixtures.hpp"

namespace periapse::testing {
namespace {

TEST(Solve, AScanFindsTheLowerOfTwoValleys) {
  const auto valleys = [](double x) { return std::min(1 + std::abs(x - 2), std::abs(x - 7.3)); };
  EXPECT_NEAR(scan_for_minimum(valleys, 1, 10, 1e-6), 7.3, 1e-6);
}

TEST(Solve, AScanKeepsTheFirstOfEqualValues) {
  EXPECT_EQ(scan_for_minimum([](double) { return 5.0; }, 1, 10, 1e-6), 0);
}

}  // namespace
}  // namespace periapse::testing
