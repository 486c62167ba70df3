// The pieces that routes are built from, each against a closed form or another method.
#include "planning/finite_burn.hpp"
#include "planning/norm_sum.hpp"
#include "planning/passage.hpp"
#include "support/orbits.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

using routing::NormSum;

/// The point of the plane whose distances from the corners add up to the least.
Vec3 fermat_point(const std::vector<Vec3>& corners, NormSum::Range x = {}) {
  const auto terms = [&](std::span<const double> at) {
    NormSum::Terms distances;
    for (const Vec3 corner : corners)
      distances.push_back({(Vec3{at[0], at[1], 0} - corner) * 1000});
    return std::optional(distances);
  };
  const NormSum problem{terms, {x, {}}, 1};
  const std::vector<double> best = routing::minimise(problem, 50).finish();
  return {best[0], best[1], 0};
}

TEST(NormSum, FindsFermatsPointWhereTheSidesSubtendEqualAngles) {
  EXPECT_LT(
      length(fermat_point({{0, 1, 0}, {2, 1, 0}, {1, 4, 0}}) - Vec3{1, 1 + 1 / std::sqrt(3.0), 0}),
      5e-3);
}

TEST(NormSum, LandsExactlyOnAKink) {
  // At a corner of 120 degrees or more, the corner itself is the answer.
  EXPECT_LT(length(fermat_point({{0, 1, 0}, {2, 1, 0}, {1, 1.3, 0}}) - Vec3{1, 1.3, 0}), 1e-5);
}

TEST(NormSum, KeepsAVariableInItsRange) {
  EXPECT_LT(length(fermat_point({{3, 2, 0}}, {-1, 1}) - Vec3{1, 2, 0}), 1e-2);
}

Vec3 velocity_on_leaving(const Body& body, const Conic& conic) {
  return conic.state_at(conic.next_passage(conic.time_to_radius(body.soi_radius), Time())).velocity;
}

TEST(Passage, AnEscapeLeavesWithTheVelocityAskedFor) {
  Random random(21);
  for (const char* name : {"Kerbin", "Mun", "Ike"}) {
    const Body& body = body_named(name);
    for (int i = 0; i < 100; ++i) {
      const Vec3 position = random.direction() * body.radius * random.uniform(1.1, 1.5);
      const Vec3 wanted = random.direction() * random.log_uniform(170, 3000);
      const Vec3 pole = cross(position, wanted);
      const Vec3 velocity = routing::escape_velocity(body, position, wanted, pole);
      const Conic conic = must(Conic::from_state(body.mu, {position, velocity}));
      EXPECT_LT(length(velocity_on_leaving(body, conic) - wanted), 1e-3 * length(wanted)) << name;
    }
  }
}

TEST(Passage, AFlybyHasItsPeriapsisItsTurnAndItsInclination) {
  Random random(22);
  const Body& mun = body_named("Mun");
  for (int i = 0; i < 100; ++i) {
    const Vec3 entry = random.direction() * random.uniform(200, 2000);
    routing::Passage passage{mun.id, Time(), entry, random.uniform(210e3, 1000e3)};
    const double inclination = random.uniform(0, pi);
    passage.clock = passage.clock_for(inclination);
    const Conic conic = passage.conic(*kerbol()).value_or(Conic{});
    EXPECT_NEAR(conic.periapsis(), passage.periapsis, 1e-3);
    EXPECT_NEAR(length(velocity_on_leaving(mun, conic) - entry) / (2 * length(entry)),
                routing::half_turn_sine(mun, length(entry), passage.periapsis), 1e-9);
    const double declination = std::abs(std::asin(normalized(entry).z));
    EXPECT_NEAR(conic.elements_at({}).inclination,
                std::clamp(inclination, declination, pi - declination), 1e-6);
  }
}

TEST(FiniteBurn, AgreesWithAFineIntegrationOfTangentialThrust) {
  constexpr double acceleration = 2;
  constexpr double duration = 500;
  const Conic parking = must(Conic::from_elements(kerbin_mu, {.semi_major_axis = 7e5}));
  const auto rate = [](const State& state) {
    const double radius = length(state.position);
    return normalized(state.velocity) * acceleration -
           state.position * (kerbin_mu / (radius * radius * radius));
  };
  constexpr int steps = 5000;
  constexpr double step = duration / steps;
  State state = parking.state_at(Time(-duration / 2));
  for (int i = 0; i < steps; ++i) {  // by the midpoint rule
    const State middle = state + State{state.velocity * (step / 2), rate(state) * (step / 2)};
    state = state + State{middle.velocity * step, rate(middle) * step};
  }
  const auto end =
      routing::burn_out(kerbin_mu, parking, {Time(), acceleration * duration}, [](double delta_v) {
        return delta_v / acceleration;
      }).value_or(routing::Burnout{});
  EXPECT_NEAR(end.time.seconds(), duration / 2, 1e-9);
  EXPECT_LT(length(end.conic.state_at(end.time).velocity - state.velocity), 0.5);
  EXPECT_LT(length(end.conic.state_at(end.time).position - state.position), 200);
}

}  // namespace
}  // namespace periapse::testing
