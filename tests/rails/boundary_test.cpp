// Events with closed forms, and faults that users have reported against other simulators.
#include "support/orbits.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

/// Kerbin with no air and no moons.
World bare_kerbin_with(const Placement& placement) {
  SystemDefinition definition;
  definition.bodies.resize(1);
  definition.bodies[0].name = "Kerbin";
  definition.bodies[0].mu = kerbin_mu;
  definition.bodies[0].radius = 600e3;
  World world(must(System::create(definition)));
  must(world.apply(AddVessel{"ship", BodyId::at(0), placement}));
  return world;
}

TEST(Boundary, ABodyAtRestFalls) {
  World world = bare_kerbin_with(State{{700e3, 0, 0}, {}});
  const auto events = run_until(world, 1000);
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].kind, EventKind::impact);
  EXPECT_NEAR(events[0].time.seconds(), 162.526, 1e-3);
  EXPECT_EQ(world.vessel(ship).situation, Situation::destroyed);
  EXPECT_NEAR(length(world.vessel(ship).state.velocity), 1296.81, 0.01);
  EXPECT_NEAR(world.vessel(ship).surface.altitude, 0, 1e-6);
}

TEST(Boundary, ANearlyRadialParabolaHits) {
  for (const double e : {1 - 1e-12, 1.0, 1 + 1e-12}) {
    const double across = std::sqrt(kerbin_mu * 1e-6 * (1 + e)) / 700e3;
    const double square = kerbin_mu * (2 / 700e3 - (1 - e) / 1e-6);
    const State start{{700e3, 0, 0}, {-std::sqrt(square - across * across), across, 0}};
    World world = bare_kerbin_with(start);
    const auto events = run_until(world, 1000);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_NEAR(length(integrate(kerbin_mu, start, events[0].time.seconds(), 1000).position), 600e3,
                1e-5);
    EXPECT_TRUE(is_finite(world.vessel(ship).state.velocity));
  }
}

TEST(Boundary, OneLongAdvanceDoesNotPassThroughTheMun) {
  const Body& mun = body_named("Mun");
  const double speed = 378.974;
  const double at_periapsis =
      std::sqrt(speed * speed + 2 * mun.mu * (1 / 150e3 - 1 / mun.soi_radius));
  const double across = 150e3 * at_periapsis / mun.soi_radius;
  World world = world_with("Mun", State{{mun.soi_radius, 0, 0},
                                        {-std::sqrt(speed * speed - across * across), across, 0}});
  const auto events = run_until(world, 21600);
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].kind, EventKind::impact);
  EXPECT_NEAR(events[0].time.seconds(), 5191.70, 0.01);
}

TEST(Boundary, TogglingWarpDoesNotChangeAnOrbit) {
  World unbroken = bare_kerbin_with(mun_transfer(12'000e3, 0));
  World toggled = unbroken;
  Random random(1);
  for (int i = 0; i < 1000; ++i)
    toggled.advance(random.uniform(0.005, 0.2) * (i % 2 == 0 ? 1 : 1e5));
  unbroken.advance_to(toggled.time());
  EXPECT_EQ(toggled.vessel(ship).state, unbroken.vessel(ship).state);
}

TEST(Boundary, TheAirIsEnteredOnceEachTimeRound) {
  const Conic conic = must(Conic::from_elements(
      kerbin_mu, {.semi_major_axis = 800e3, .eccentricity = 0.2, .mean_anomaly = pi}));
  World world = world_with("Kerbin", conic);
  const double anomaly = std::acos((1 - 670.0 / 800) / 0.2);
  const double first = (0.5 - (anomaly - 0.2 * std::sin(anomaly)) / (2 * pi)) * conic.period();
  const auto events = run_until(world, 1000 * conic.period());
  ASSERT_EQ(events.size(), 1000U);
  for (double turn = 0; const Event& event : events) {
    ASSERT_EQ(event.kind, EventKind::atmosphere_entry);
    ASSERT_NEAR(event.time.seconds(), first + turn++ * conic.period(), 1e-6);
  }
}

TEST(Boundary, ACircleAtTheTopOfTheAirNeverEntersIt) {
  Random random(3);
  for (int i = 0; i < 200; ++i) {
    const Vec3 up = random.direction();
    World world = world_with(
        "Kerbin", State{up * 670e3, any_perpendicular(up) * std::sqrt(kerbin_mu / 670e3)});
    ASSERT_TRUE(world.advance(1e4).empty());
  }
}

TEST(Boundary, WhatStartsInTheWrongPlaceIsPutRightAtOnce) {
  const auto first_event = [](const char* body, const State& state) {
    World world = world_with(body, state);
    const auto events = world.advance(0);
    return events.empty() ? "none" : std::string(to_string(events[0].kind));
  };
  const State mun = body_named("Mun").orbit.state_at(Time());
  EXPECT_EQ(first_event("Kerbin", {{500e3, 0, 0}, {0, 3000, 0}}), "impact");
  EXPECT_EQ(first_event("Kerbin", {{1e8, 0, 0}, {-100, 0, 0}}), "soi_exit");
  EXPECT_EQ(first_event("Kerbin", mun + State{{1e6, 0, 0}, {}}), "soi_entry");
  EXPECT_EQ(first_event("Kerbin", mun), "soi_entry");
}

TEST(Boundary, WhatIsThrownFromTheGroundRisesFirst) {
  Random random(2);
  for (int i = 0; i < 100; ++i) {
    const Vec3 up = random.direction();
    World world = bare_kerbin_with(State{up * 600e3, up * 9.81});
    const auto events = run_until(world, 10);
    ASSERT_EQ(events.size(), 1U);
    EXPECT_NEAR(events[0].time.seconds(), 2, 1e-3);
  }
}

TEST(Boundary, CrossingsKeepPositionAndVelocityContinuous) {
  World world = world_with("Kerbin", State{{700e3, 0, 0}, {0, 3500, 300}});
  const Conic before = world.vessel(ship).conic.value_or(Conic());
  const auto events = run_until(world, 1e6);
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(events[0].kind, EventKind::soi_exit);
  const Body& kerbin = body_named("Kerbin");
  const State inside = before.state_at(events[0].time);
  const State outside = world.vessel(ship).conic.value_or(Conic()).state_at(events[0].time) -
                        kerbin.orbit.state_at(events[0].time);
  EXPECT_NEAR(length(inside.position), kerbin.soi_radius, 2e-3);
  EXPECT_LT(length(inside.position - outside.position), 1e-4);
  EXPECT_LT(length(inside.velocity - outside.velocity), 1e-9);
}

}  // namespace
}  // namespace periapse::testing
