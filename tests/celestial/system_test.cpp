#include "support/fixtures.hpp"
#include "support/kerbol_facts.hpp"

namespace periapse::testing {
namespace {

TEST(System, KerbolHasEveryDigitOfTheGame) {
  SKIP_WITHOUT_CORPUS();
  expect_kerbol_facts(*kerbol(), 0);
}

TEST(System, CalendarsFollowTheHomeWorld) {
  EXPECT_EQ(kerbol()->calendar().day, 21600);
  EXPECT_EQ(kerbol()->calendar().days_per_year, 426);
  const auto sol = must(load_system("Sol"));
  EXPECT_EQ(sol->calendar().day, 86400);
  EXPECT_EQ(sol->calendar().days_per_year, 365);
}

TEST(System, SolReproducesKnownConfigurations) {
  const auto sol = must(load_system("sol"));
  const auto from_earth = [&](const char* name, double days) {
    return sol->relative_state(must(sol->find(name)), sol->home(), Time(days * 86400)).position;
  };
  // Mars came within 55.76 million km on 27 August 2003.
  EXPECT_NEAR(length(from_earth("Mars", 1333.9)), 55.76e9, 0.1e9);
  // The Moon was totally eclipsed on 21 January 2000, at 04:44.
  EXPECT_LT(dot(normalized(from_earth("Moon", 19.7)), normalized(from_earth("Sun", 19.7))),
            -std::cos(to_radians(3)));
  EXPECT_NEAR((*sol)[sol->home()].soi_radius, 925e6, 1e6);
}

TEST(System, RelativeStatesAreSummedAlongTheTree) {
  const Time time(1e6);
  const State expected =
      body_named("Duna").orbit.state_at(time) + body_named("Ike").orbit.state_at(time) -
      body_named("Kerbin").orbit.state_at(time) - body_named("Mun").orbit.state_at(time);
  const State state = kerbol()->relative_state(body_named("Ike").id, body_named("Mun").id, time);
  EXPECT_LT(length(state.position - expected.position), 1e-4);
  EXPECT_EQ(kerbol()->relative_state(body_named("Mun").id, body_named("Kerbin").id, time),
            body_named("Mun").orbit.state_at(time));
}

TEST(System, TheGroundTurnsEastward) {
  const Body& kerbin = body_named("Kerbin");
  const State start = kerbin.surface_state({}, Time());
  EXPECT_LT(length(start.position - Vec3{0, 600e3, 0}), 1e-9);
  EXPECT_NEAR(start.velocity.x, -174.94, 0.01);
  const SurfacePoint point{0.5, -2, 1234};
  const SurfacePoint back =
      kerbin.surface_point(kerbin.surface_state(point, Time(1e10)).position, Time(1e10));
  EXPECT_NEAR(back.latitude, point.latitude, 1e-14);
  EXPECT_NEAR(back.longitude, point.longitude, 1e-14);
  EXPECT_NEAR(back.altitude, point.altitude, 1e-9);
}

TEST(System, RefusesAnImpossibleTree) {
  const auto error_after = [](void (*edit)(BodyDefinition&)) {
    SystemDefinition definition = kerbol()->definition();
    edit(definition.bodies[2]);
    return error_of(System::create(definition));
  };
  EXPECT_THAT(error_after([](auto& mun) { mun.parent = "Kerbn"; }),
              HasSubstr("did you mean \"Kerbin\""));
  EXPECT_THAT(error_after([](auto& mun) { mun.parent = "Mun"; }), HasSubstr("loop"));
  EXPECT_THAT(error_after([](auto& mun) { mun.parent = ""; }), HasSubstr("only one root"));
  EXPECT_THAT(error_after([](auto& mun) { mun.name = "EVE"; }), HasSubstr("has its name"));
  EXPECT_THAT(error_after([](auto& mun) { mun.mu = -1; }), HasSubstr("its mu"));
  EXPECT_THAT(error_after([](auto& mun) { mun.soi_radius = 10; }),
              HasSubstr("sphere of influence"));
  EXPECT_THAT(error_after([](auto& mun) { mun.orbit.eccentricity = 1; }), HasSubstr("ellipse"));
}

}  // namespace
}  // namespace periapse::testing
