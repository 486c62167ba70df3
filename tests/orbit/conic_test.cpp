#include "support/orbits.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

State through_elements(const State& state) {
  const Elements elements = must(Conic::from_state(kerbin_mu, state)).elements_at(Time());
  return must(Conic::from_elements(kerbin_mu, elements)).state_at(Time());
}

TEST(Conic, RetrogradeEquatorialOrbitSurvivesItsElements) {
  const State state{{700e3, 0, 0}, {0, -2400, 0}};
  EXPECT_DOUBLE_EQ(must(Conic::from_state(kerbin_mu, state)).elements_at(Time()).inclination, pi);
  EXPECT_LT(length(through_elements(state).position - state.position), 1e-8);
  EXPECT_LT(length(through_elements(state).velocity - state.velocity), 1e-10);
}

TEST(Conic, CircularInclinedOrbitHasFiniteElements) {
  const double along = std::sqrt(kerbin_mu / 700e3 / 2);
  const State state{{700e3, 0, 0}, {0, along, along}};
  const Conic conic = must(Conic::from_state(kerbin_mu, state));
  const Elements elements = conic.elements_at(Time());
  EXPECT_NEAR(elements.eccentricity, 0, 1e-15);
  EXPECT_NEAR(elements.inclination, pi / 4, 1e-15);
  EXPECT_EQ(elements.argument_of_periapsis, 0);
  EXPECT_NEAR(elements.longitude_of_ascending_node, 0, 1e-15);
  EXPECT_NEAR(elements.mean_anomaly, 0, 1e-15);
  EXPECT_NEAR(conic.period(), 1958.1284, 1e-4);
  EXPECT_LT(length(conic.state_at(Time(1958.1284)).position - state.position), 0.25);
}

TEST(Conic, IsContinuousThroughTheParabola) {
  for (const double e : {1 - 1e-12, 1.0, 1 + 1e-12}) {
    const State state{{700e3, 0, 0}, {0, std::sqrt(kerbin_mu * (1 + e) / 700e3), 0}};
    const Elements elements{.semi_major_axis = e == 1 ? infinity : 700e3 / (1 - e),
                            .eccentricity = e,
                            .periapsis = 700e3};
    for (const Conic& conic : {must(Conic::from_state(kerbin_mu, state)),
                               must(Conic::from_elements(kerbin_mu, elements))}) {
      EXPECT_NEAR(length(conic.state_at(Time(1000)).position), 2'041'669.76, 0.01);
    }
  }
}

TEST(Conic, ParabolaTakesBarkersMeanAnomaly) {
  // tan(true anomaly / 2) = 1 puts it a quarter turn on, at twice the periapsis.
  const Conic conic = must(Conic::from_elements(
      kerbin_mu,
      {.semi_major_axis = infinity, .eccentricity = 1, .mean_anomaly = 4.0 / 3, .periapsis = 7e5}));
  EXPECT_LT(length(conic.state_at(Time()).position - Vec3{0, 14e5, 0}), 1e-8);
}

/// Circular, equatorial, polar, parabolic, radial and resting states, as well as ordinary ones.
State awkward_state(Random& random) {
  const std::array<Vec3, 4> axes = {{{1, 0, 0}, {0, -1, 0}, {0, 0, 1}, random.direction()}};
  const Vec3 up = axes.at(random.below(4));
  const Vec3 across = normalized(cross(up, axes.at(random.below(4))));
  const double radius = random.log_uniform(1e5, 1e10);
  const std::array factors = {0.0, 1.0, std::sqrt(2.0), random.uniform(0, 3), 1e3};
  const std::array climbs = {0.0, 1.0, -1.0, 1 - 1e-12, random.uniform(-1, 1)};
  const double climb = climbs.at(random.below(5));
  return {up * radius, (up * climb + across * std::sqrt(1 - climb * climb)) *
                           (factors.at(random.below(5)) * std::sqrt(kerbin_mu / radius))};
}

TEST(Conic, AnyStateSurvivesItsElements) {
  Random random(3);
  for (int i = 0; i < 20'000; ++i) {
    const State state = awkward_state(random);
    const State back = through_elements(state);
    const double radius = length(state.position);
    const double speed = length(state.velocity) + std::sqrt(kerbin_mu / radius);
    ASSERT_LT(length(back.position - state.position), 1e-12 * radius) << i;
    ASSERT_LT(length(back.velocity - state.velocity), 1e-12 * speed) << i;
  }
}

TEST(Conic, IsFiniteAtAnyTimeAndAcrossItsWholeRange) {
  Random random(4);
  for (int i = 0; i < 50'000; ++i) {
    const State wild{random.direction() * random.log_uniform(2e-15, 1e24),
                     random.direction() * random.log_uniform(1e-30, 1e11)};
    const bool extreme = random.chance(0.5);
    const Conic conic =
        must(Conic::from_state(extreme ? random.log_uniform(1e-20, 1e30) : kerbin_mu,
                               extreme ? wild : awkward_state(random)));
    for (const Time time :
         {Time(random.sign() * random.log_uniform(1e-9, 1e20)), conic.terms().periapsis_time}) {
      const State state = conic.state_at(time);
      ASSERT_TRUE(is_finite(state.position) && is_finite(state.velocity)) << i;
    }
  }
}

TEST(Conic, AgreesWithNumericalIntegration) {
  Random random(5);
  for (int i = 0; i < 30; ++i) {
    const Conic conic =
        must(Conic::from_elements(kerbin_mu, random.orbit(7e5, random.uniform(0, 2))));
    const State reference = integrate(kerbin_mu, conic.state_at(Time()), 2000, 4000);
    EXPECT_LT(length(conic.state_at(Time(2000)).position - reference.position), 1e-4);
    EXPECT_NEAR(conic.mu() / kerbin_mu, 1, 1e-14);
  }
}

TEST(Conic, PassagesAreAtTheRadiusAskedForAndNeverRepeat) {
  Random random(6);
  for (int i = 0; i < 2000; ++i) {
    const Conic conic =
        must(Conic::from_elements(kerbin_mu, random.orbit(7e5, random.uniform(0.2, 2))));
    const double radius = random.uniform(7e5, 1e6);
    const Time time = conic.next_passage(conic.time_to_radius(radius), Time(-1e10));
    ASSERT_NEAR(length(conic.state_at(time).position), radius, 1e-6);
    const Time next = conic.next_passage(conic.time_to_radius(radius), time);
    ASSERT_TRUE(conic.is_closed() ? std::abs((next - time) / conic.period() - 1) < 1e-9
                                  : next == Time::never());
  }
}

TEST(Conic, RefusesWhatHasNoOrbit) {
  EXPECT_THAT(error_of(Conic::from_state(0, {{1, 0, 0}, {}})), HasSubstr("mu is 0"));
  EXPECT_THAT(error_of(Conic::from_state(1, {})), HasSubstr("distance"));
  EXPECT_THAT(error_of(Conic::from_state(1, {{1, 0, 0}, {std::nan(""), 0, 0}})),
              HasSubstr("speed"));
  EXPECT_THAT(error_of(Conic::from_elements(1, {.semi_major_axis = 1, .eccentricity = 2})),
              HasSubstr("does not fit"));
  EXPECT_THAT(error_of(Conic::from_elements(1, {.semi_major_axis = -1, .eccentricity = 0.5})),
              HasSubstr("does not fit"));
}

}  // namespace
}  // namespace periapse::testing
