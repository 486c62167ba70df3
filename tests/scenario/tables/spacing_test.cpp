#include "support/flights.hpp"

namespace periapse::testing {
namespace {

Scenario crowd_at(const std::string& place, int count) {
  std::string text;
  for (int i = 0; i < count; ++i)
    text += "[[vessel]]\nname = 'n" + std::to_string(i) + "'\ncraft = 'lander'\n" + place + "\n";
  return must(load_scenario(write_file("crowd.toml", text)));
}

double least_gap(const World& world) {
  double least = infinity;
  for (std::size_t i = 0; i < world.vessel_count(); ++i) {
    for (std::size_t j = 0; j < i; ++j)
      least = std::min(least, length(world.vessel(VesselId::at(i)).state.position -
                                     world.vessel(VesselId::at(j)).state.position));
  }
  return least;
}

TEST(Spacing, CraftThatAreGivenOnePlaceAreSetApartAndStaySo) {
  for (const std::string place :
       {"orbit.altitude = '100km'", "", "body = 'Mun'\nsurface = { latitude = 90, longitude = 0 }",
        "orbit = { periapsis_altitude = '100km', eccentricity = 0.6, mean_anomaly = 180 }"}) {
    Scenario scenario = crowd_at(place, 6);
    ASSERT_EQ(scenario.warnings.size(), 5U);
    EXPECT_THAT(scenario.warnings[0].message, AllOf(HasSubstr("\"n1\""), HasSubstr("\"n0\"")));
    EXPECT_GT(scenario.warnings[0].line, 1);
    for (int look = 0; look < 20; ++look) {
      EXPECT_GT(least_gap(scenario.world), 10) << place;
      EXPECT_TRUE(scenario.world.advance(500).empty());
    }
  }
}

TEST(Spacing, ACraftInAnothersHoldIsLeftThere) {
  write_file("hold.toml", "part = [{ type = 'mk3CargoBayL' }]");
  write_file("cargo.toml", "part = [{ type = 'probeCoreOcto.v2' }]");
  const Scenario scenario =
      must(load_scenario(write_file("stowed.toml",
                                    "vessel = [{ craft = 'hold.toml', orbit.altitude = 1e5 }, "
                                    "{ craft = 'cargo.toml', orbit.altitude = 1e5 }]")));
  EXPECT_TRUE(scenario.warnings.empty());
  EXPECT_EQ(least_gap(scenario.world), 0);
}

TEST(Spacing, TheOneThatMovesKeepsItsOrbit) {
  const Scenario scenario = crowd_at("orbit.altitude = '100km'", 2);
  const Conic moved = scenario.world.vessel(VesselId::at(1)).conic.value_or(Conic{});
  EXPECT_NEAR(moved.periapsis(), 700e3, 1e-6);
  EXPECT_NEAR(moved.apoapsis(), 700e3, 1e-6);
  EXPECT_LT(least_gap(scenario.world), 20);
}

}  // namespace
}  // namespace periapse::testing
