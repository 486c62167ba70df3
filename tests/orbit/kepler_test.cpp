#include <hwy/targets.h>

#include "support/fixtures.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

Vec3 vector_in(const Row& row, const char* x, const char* y, const char* z) {
  return {number(row, x), number(row, y), number(row, z)};
}

/// Calls `check` with dispatch pinned to each instruction set that this machine has.
template <class Check>
void on_each_target(const Check& check) {
  const auto targets = hwy::SupportedAndGeneratedTargets();
  for (const auto target : targets) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Kepler, MatchesSixtyDigitSolutionsOnEveryPathAndTarget) {
  const std::vector<Row> rows = read_rows(PERIAPSE_TEST_DATA "/kepler-truth.csv", ',');
  ASSERT_EQ(rows.size(), 600U);
  ConicBatch batch;
  for (const Row& row : rows) {
    const State start{vector_in(row, "x", "y", "z"), vector_in(row, "vx", "vy", "vz")};
    batch.push_back(must(Conic::from_state(number(row, "mu"), start, Time(-number(row, "dt")))));
  }
  const auto expect_right = [](const Row& row, const State& state) {
    EXPECT_LE(length(state.position - vector_in(row, "X", "Y", "Z")), number(row, "tol_pos"))
        << row.at("kind");
    EXPECT_LE(length(state.velocity - vector_in(row, "VX", "VY", "VZ")), number(row, "tol_vel"))
        << row.at("kind");
  };
  for (std::size_t i = 0; i < rows.size(); ++i) expect_right(rows[i], batch[i].state_at(Time()));
  on_each_target([&] {
    std::vector<State> states(rows.size());
    batch.states_at(Time(), states);
    for (std::size_t i = 0; i < rows.size(); ++i) expect_right(rows[i], states[i]);
  });
}

TEST(Kepler, EveryTargetGivesTheBitsOfTheScalarPath) {
  Random random(2);
  ConicBatch batch;
  for (int i = 0; i < 10'007; ++i) {
    const double near_one = 1 + random.sign() * random.log_uniform(1e-15, 1);
    const double e = random.chance(0.5) ? near_one : random.uniform(0, 1.3);
    batch.push_back(must(Conic::from_elements(kerbin_mu, random.orbit(7e5, e))));
  }
  const Time time = Time(123456789) + 1e-9;
  on_each_target([&] {
    std::vector<State> states(batch.size());
    batch.states_at(time, states);
    for (std::size_t i = 0; i < batch.size(); ++i)
      ASSERT_EQ(states[i], batch[i].state_at(time)) << i;
  });
}

TEST(Kepler, WritesNoFurtherThanEitherEnd) {
  ConicBatch batch;
  for (int i = 0; i < 20; ++i) batch.push_back(must(Conic::from_state(1, {{1, 0, 0}, {0, 2, 0}})));
  std::vector<State> states(22);
  batch.states_at(Time(), std::span(states).first(17));
  EXPECT_NEAR(states[16].position.x, 1, 1e-15);
  EXPECT_EQ(states[17], State{});
  batch.states_at(Time(), states);
  EXPECT_NEAR(states[19].position.x, 1, 1e-15);
  EXPECT_EQ(states[20], State{});
}

TEST(Kepler, AnOldOrbitIsAsPreciseAsANewOne) {
  const Conic conic =
      must(Conic::from_elements(kerbin_mu, {.semi_major_axis = 7e5, .eccentricity = 0.1}));
  const Time much_later(conic.period() * 0x1p24);  // a thousand Earth years, and exact
  EXPECT_LT(length(conic.state_at(much_later + 100.001).position -
                   conic.state_at(Time(100.001)).position),
            1e-8);
}

}  // namespace
}  // namespace periapse::testing
