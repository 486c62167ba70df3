#include "periapse/time.hpp"

#include "support/fixtures.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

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

}  // namespace
}  // namespace periapse::testing
