#include <fmt/format.h>

#include "support/flights.hpp"

namespace periapse::testing {
namespace {

TEST(RoughGround, TheLanderFindsLevelGroundAllRoundTheMunAndLeavesIt) {
  for (int longitude = 0; longitude < 360; longitude += 45) {
    SCOPED_TRACE(longitude);
    Scenario scenario = standing(fmt::format(R"(
mission.steps = [{{ do = "land" }}]
[[vessel]]
craft = "lander"
body = "Mun"
orbit = {{ altitude = "12km", inclination = 30, mean_anomaly = {} }})",
                                             longitude));
    World& world = scenario.world;
    EXPECT_EQ(fly_out(world, scenario.pilot).status(), Pilot::Status::succeeded);
    const VesselStatus lander = world.vessel(scenario.active);
    // Half of the Mun is steeper than 7 degrees.
    EXPECT_LT(to_degrees(world.ground_at(lander.body, lander.surface).slope), 4);
  }
}

TEST(RoughGround, LandersThatComeDownTogetherDoNotChooseOnePlace) {
  for (const int longitude : {20, 50, 80, 110}) {
    Scenario scenario = standing(fmt::format(R"(
[[vessel]]
craft = "lander"
body = "Mun"
count = 4
surface = {{ latitude = 0, longitude = {}, height = 300, spacing = 30 }}
mission.steps = [{{ do = "land" }}])",
                                             longitude));
    const auto events = scenario.world.advance(200);
    EXPECT_EQ(count_of(events, EventKind::landed), 4) << longitude;
    EXPECT_EQ(count_of(events, EventKind::collision), 0) << longitude;
  }
}

TEST(RoughGround, ParachutesOpenOverDunasHighlands) {
  for (int i = 0; i < 6; ++i) {
    Scenario scenario = standing(fmt::format(R"(
mission.steps = [{{ do = "land" }}]
[[vessel]]
craft = "mun-rocket"
body = "Duna"
orbit = {{ altitude = "60km", inclination = {}, mean_anomaly = {} }})",
                                             37 * i, 60 * i));
    EXPECT_EQ(fly_out(scenario.world, scenario.pilot).status(), Pilot::Status::succeeded) << i;
  }
}

TEST(RoughGround, ACruiseClimbsOverTheRidgeAndComesDownAgain) {
  Scenario scenario = standing(R"(
mission.steps = [{ do = "cruise", heading = 270, duration = "8m" }]
vessel = [{ craft = "aeroplane" }])");
  EXPECT_EQ(fly_out(scenario.world, scenario.pilot).status(), Pilot::Status::succeeded);
  const SurfacePoint end = scenario.world.vessel(scenario.active).surface;
  EXPECT_LT(to_degrees(end.longitude), -80);
  EXPECT_NEAR(end.altitude, 1500, 30);
}

/// An airless world of the Mun's size, flat but for a wall along the meridian at 1 degree east.
std::string walled_world(double height) {
  std::string row;
  for (int column = 0; column < 1440; ++column)
    row += fmt::format("{},", column == 724 ? height : 0);
  return write_file("walled.toml",
                    "home = 'Rock'\n[[body]]\nname = 'Rock'\nmu = 6.5e10\nradius = "
                    "200000\nterrain.height_map = [[" +
                        row + "]]");
}

TEST(RoughGround, AnAscentClearsAWallThatItsUsualPathWouldHit) {
  Scenario scenario = standing(R"(
mission.steps = [{ do = "ascend", altitude = "30km" }]
[[vessel]]
craft = "lander"
surface = { latitude = 0, longitude = 0.5 })",
                               {.system = must(load_system(walled_world(6000)))});
  EXPECT_EQ(fly_out(scenario.world, scenario.pilot).status(), Pilot::Status::succeeded);
}

TEST(RoughGround, ADescentClearsAWallOrStopsShortOfIt) {
  const auto system = must(load_system(walled_world(4000)));
  for (const double start : {-3.0, -4.0, -5.0, -6.0, -8.0}) {
    Scenario scenario = standing(fmt::format(R"(
mission.steps = [{{ do = "land" }}]
[[vessel]]
craft = "lander"
orbit = {{ altitude = 3900, mean_anomaly = {} }})",
                                             start),
                                 {.system = system});
    EXPECT_EQ(fly_out(scenario.world, scenario.pilot).status(), Pilot::Status::succeeded) << start;
  }
}

}  // namespace
}  // namespace periapse::testing
