#include "periapse/lambert.hpp"

#include "support/orbits.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

TEST(Lambert, MatchesATextbookExample) {
  // Curtis, Orbital Mechanics for Engineering Students, example 5.2.
  const auto solutions =
      solve_lambert({398600e9, {5000e3, 10000e3, 2100e3}, {-14600e3, 2500e3, 7000e3}, 3600});
  ASSERT_EQ(solutions.size(), 1U);
  EXPECT_LT(length(solutions[0].departure_velocity - Vec3{-5992.5, 1925.4, 3245.6}), 0.1);
  EXPECT_LT(length(solutions[0].arrival_velocity - Vec3{-3312.5, -4196.6, -385.29}), 0.1);
}

TEST(Lambert, EverySolutionHitsItsTarget) {
  Random random(1);
  int multiple = 0;
  for (int i = 0; i < 10'000; ++i) {
    const LambertProblem problem{.mu = kerbin_mu,
                                 .from = random.direction() * random.log_uniform(7e5, 1e7),
                                 .to = random.direction() * random.log_uniform(7e5, 1e7),
                                 .duration = random.log_uniform(300, 5e5),
                                 .retrograde = random.chance(0.5),
                                 .most_revolutions = 5};
    const auto solutions = solve_lambert(problem);
    ASSERT_EQ(solutions.size() % 2, 1U);
    for (const LambertSolution& solution : solutions) {
      const Conic conic =
          must(Conic::from_state(kerbin_mu, {problem.from, solution.departure_velocity}));
      const State end = conic.state_at(Time(problem.duration));
      ASSERT_LT(length(end.position - problem.to), 1e-2) << i;
      ASSERT_LT(length(end.velocity - solution.arrival_velocity), 1e-4) << i;
      ASSERT_EQ(conic.normal().z < 0, problem.retrograde) << i;
      ASSERT_EQ(std::floor(problem.duration / conic.period()), solution.revolutions) << i;
      multiple += solution.revolutions > 0 ? 1 : 0;
    }
  }
  EXPECT_GT(multiple, 10'000);
}

TEST(Lambert, RecoversAKnownOrbitAmongItsSolutions) {
  Random random(2);
  for (int i = 0; i < 3000; ++i) {
    const double e = random.chance(0.3) ? 1 + random.sign() * random.log_uniform(1e-12, 1e-3)
                                        : random.uniform(0, 2);
    const Conic conic = must(Conic::from_elements(kerbin_mu, random.orbit(7e5, e)));
    const Time start = conic.terms().periapsis_time + random.uniform(-2000, 2000);
    const double duration = random.uniform(10, 20'000);
    const State first = conic.state_at(start);
    double nearest = infinity;
    for (const auto& solution :
         solve_lambert({kerbin_mu, first.position, conic.state_at(start + duration).position,
                        duration, conic.normal(), false, 20})) {
      nearest = std::min(nearest, length(solution.departure_velocity - first.velocity));
    }
    ASSERT_LT(nearest, 1e-5) << i;
  }
}

TEST(Lambert, HalfATurnIsHohmannsTransferInThePolesPlane) {
  const double axis = (7e5 + 12e6) / 2;
  const auto solutions = solve_lambert(
      {kerbin_mu, {7e5, 0, 0}, {-12e6, 0, 0}, pi * std::sqrt(axis * axis * axis / kerbin_mu)});
  ASSERT_EQ(solutions.size(), 1U);
  EXPECT_LT(length(solutions[0].departure_velocity -
                   Vec3{0, std::sqrt(kerbin_mu * (2 / 7e5 - 1 / axis)), 0}),
            1e-8);
}

TEST(Lambert, AMeaninglessProblemHasNoSolutions) {
  EXPECT_TRUE(solve_lambert({1, {1, 0, 0}, {1, 0, 0}, 1}).empty());
  EXPECT_TRUE(solve_lambert({1, {1, 0, 0}, {0, 1, 0}, -1}).empty());
  EXPECT_TRUE(solve_lambert({0, {1, 0, 0}, {0, 1, 0}, 1}).empty());
}

}  // namespace
}  // namespace periapse::testing
