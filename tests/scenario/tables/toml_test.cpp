#include "support/orbits.hpp"

namespace periapse::testing {
namespace {

constexpr std::string_view small_system = R"(
home = "Rock"
[[body]]
name = "Star"
mass = 2e28
radius = "200Mm"
[[body]]
name = "Rock"
parent = "star"
surface_gravity = 10
radius = "500km"
rotation_period = 30000
atmosphere.depth = "50km"
orbit = { semi_major_axis = "10Gm", inclination = 90, mean_anomaly = 90 }
)";

TEST(SystemFile, DerivesWhatIsNotGiven) {
  const auto system = must(load_system(write_file("small.toml", small_system)));
  const Body& rock = (*system)[system->home()];
  EXPECT_EQ(rock.mu, 2.5e12);
  EXPECT_EQ(rock.atmosphere.depth, 50e3);
  EXPECT_NEAR(rock.soi_radius, 1e10 * std::pow(2.5e12 / (2e28 * 6.6743e-11), 0.4), 1e-6);
  EXPECT_LT(length(rock.orbit.state_at(Time()).position - Vec3{0, 0, 1e10}), 1e-4);
}

TEST(SystemFile, EditsABuiltInSystem) {
  const auto system = must(load_system(write_file(
      "edit.toml", "base = 'kerbol'\n[[body]]\nname = 'mun'\norbit.semi_major_axis = '24Mm'")));
  const Body& mun = (*system)[must(system->find("Mun"))];
  EXPECT_EQ(system->bodies().size(), 17U);
  EXPECT_NEAR(mun.soi_radius, 2 * body_named("Mun").soi_radius, 1e-6);
  EXPECT_NEAR(mun.rotation_period, std::sqrt(8) * 138984.376574476, 1e-6);
}

TEST(SystemFile, FaultsNameTheLine) {
  const auto error = [](const std::string& more) {
    return error_of(load_system(write_file("bad.toml", std::string(small_system) + more)));
  };
  EXPECT_THAT(error("raduis = 1"),
              HasSubstr(R"(bad.toml:15: unknown key "raduis"; did you mean "radius"?)"));
  EXPECT_THAT(error("[[body]]\nnmae = 'a'"), HasSubstr(R"(mean "name"?)"));
  EXPECT_THAT(error_of(load_system(write_file("edit.toml", "base = 'sol'\nbody.name = 'Marz'"))),
              HasSubstr(R"(mean "Mars"?)"));
  EXPECT_THAT(error("mu = 1"), HasSubstr("exactly one of mu, mass, surface_gravity"));
  EXPECT_THAT(error("soi_radius = 5"), HasSubstr("bad.toml:7: body \"Rock\""));
  EXPECT_THAT(error("colour = 'red'"), HasSubstr("bad.toml:15:"));
  EXPECT_THAT(error("= 3"), HasSubstr("bad.toml:15: this is not valid TOML"));
  EXPECT_THAT(error_of(load_system("kerbal")), HasSubstr("did you mean \"kerbol\""));
}

TEST(ScenarioFile, PlacesVesselsInEveryWay) {
  write_file("set/small.toml", small_system);
  const Scenario scenario = must(load_scenario(write_file("set/scenario.toml", R"(
system = "small.toml"
start = "2h"
duration = "15m"
active = "c"
[[vessel]]
name = "a"
orbit = { periapsis_altitude = "100km", apoapsis_altitude = "300km", mean_anomaly = 180 }
[[vessel]]
name = "b"
position = [1e6, 0, 0]
velocity = [0, 1500, 0]
[[vessel]]
name = "c"
surface = { latitude = 30, longitude = 400 }
[[vessel]]
name = "d"
orbit = { periapsis_altitude = "500km", eccentricity = 1 }
)")));
  const auto vessel = [&](std::size_t index) { return scenario.world.vessel(VesselId::at(index)); };
  EXPECT_EQ(scenario.world.time(), Time(7200));
  EXPECT_EQ(scenario.duration, 900);
  EXPECT_EQ(scenario.active, VesselId::at(2));
  EXPECT_NEAR(vessel(0).surface.altitude, 300e3, 1e-8);
  EXPECT_NEAR(vessel(1).state.velocity.y, 1500, 1e-10);
  EXPECT_NEAR(to_degrees(vessel(2).surface.longitude), 40, 1e-12);
  EXPECT_NEAR(length(vessel(3).state.velocity), std::sqrt(2 * 2.5e12 / 1e6), 1e-10);
}

TEST(ScenarioFile, FaultsNameTheLine) {
  const auto error = [](const std::string& text) {
    return error_of(load_scenario(write_file("bad.toml", text)));
  };
  EXPECT_THAT(error("format = 2"), HasSubstr("bad.toml:1: this is format 2"));
  EXPECT_THAT(error("[[vessel]]\nname = 'a'\nbody = 'Mnu'"), HasSubstr("bad.toml:3: unknown body"));
  EXPECT_THAT(error("[[vessel]]\nname = 'a'"),
              HasSubstr("exactly one of orbit, position, surface"));
  EXPECT_THAT(error("\nsystem = 'nowhere'"), HasSubstr("bad.toml:2:"));
  EXPECT_THAT(error(""), HasSubstr("no [[vessel]]"));
  EXPECT_THAT(error("[[vessel]]\ncraft = 'lander'\ncount = 2"),
              HasSubstr("bad.toml:3: copies are spread"));
  EXPECT_THAT(error("[[vessel]]\ncraft = 'lander'\nbody = 'Mun'\nsurface.splashed = true"),
              HasSubstr(R"(bad.toml:4: "Mun" has no sea)"));
  EXPECT_THAT(error("[[swarm]]\ncount = 1_000_000_000"),
              HasSubstr("bad.toml:2: a world has at most"));
  EXPECT_THAT(error("[[vessel]]\ncraft = 'big-station'\ncount = 9999\norbit.altitude = 1e5"),
              HasSubstr("at most 2000000 parts"));
  std::string crowd;
  for (int i = 0; i < 1601; ++i) crowd += "[[vessel]]\ncount = 10_000\norbit.altitude = 1e5\n";
  EXPECT_THAT(error(crowd), HasSubstr("bad.toml:4801: a world has at most"));
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += "a.";
  EXPECT_THAT(error(deep + "a = 1"), HasSubstr("nest"));
}

TEST(ScenarioFile, ASlipGetsAdvice) {
  const std::string tank = "[[part]]\ntype = 'fuelTank'\n";
  const std::map<std::string, std::string> cases = {
      {"[[vessel]]\ncraft = 'mun-roket'", R"(mean "mun-rocket"?)"},
      {"vessel.craft = 'lander'\nmission.steps = [{ od = 'land' }]", R"(mean "do"?)"},
      {"[[parts]]", R"(mean "part"?)"},
      {"[[part]]\ntype = 'FL-T400 fuel tank'", R"(mean "fuelTank"?)"},
      {tank + "resources.Oxidiser = 1", R"(mean "Oxidizer"?)"},
      {tank + tank + "node = 'botom'", R"(mean "bottom"?)"},
      {tank + "[[resource]]\nnmae = 'a'", R"(mean "name"?)"},
      {tank + "[[resource]]\nflow = 'crosfeed'", R"(mean "crossfeed"?)"},
      {tank + "[[part_type]]\nnmae = 'a'", R"(mean "name"?)"},
      {"[[body]]", "give it as --system"},
      {"[[part_type]]", "give it as --game"},
      {"format = '1'", "no unit or quotation marks"},
      {"\nstart = 10d", R"(as in "80km")"},
      {"\nsystem = \"C:\\Users\"", "write a path with /"},
      {"system = \u201csol\u201d", "straight quotation marks"},
      {"format\u00a0= 1", "no-break spaces"}};
  for (const auto& [text, advice] : cases)
    EXPECT_THAT(error_of(load_scenario(write_file("slip.toml", text))), HasSubstr(advice));
}

TEST(ScenarioFile, CopiesAndSwarmsAreSpreadAsAsked) {
  const World world = must(load_scenario(write_file("many.toml", R"(
terrain = "smooth"
vessel = [{ name = "Relay", count = 3, orbit.altitude = "400km" },
  { craft = "lander", body = "Mun", count = 2, surface = { latitude = 60, longitude = 0, spacing = 40, height = 500 } }]
swarm = [{ name = "Dust", count = 500, lowest_altitude = "100km", highest_altitude = "200km", highest_inclination = 10 }]
)"),
                                         {.terrain = "smooth"}))
                          .world;
  const auto apart = [&](const char* a, const char* b) {
    return length(world.vessel(must(world.find(a))).state.position -
                  world.vessel(must(world.find(b))).state.position);
  };
  EXPECT_NEAR(apart("Relay 1", "Relay 3"), std::sqrt(3.0) * 1e6, 1e-6);
  EXPECT_NEAR(apart("Lander 1", "Lander 2"), 40, 0.2);
  EXPECT_NEAR(world.instruments(VesselId::at(3)).height, 502, 2);
  EXPECT_LT(length(world.instruments(VesselId::at(3)).surface_velocity), 1e-9);
  ASSERT_EQ(world.vessel_count(), 505U);
  for (std::size_t i = 5; i < 505; ++i) {
    const Conic conic = world.vessel(VesselId::at(i)).conic.value_or(Conic{});
    EXPECT_TRUE(conic.periapsis() >= 700e3 && conic.apoapsis() <= 800e3);
    EXPECT_GE(conic.normal().z, std::cos(to_radians(10)));
  }
}

TEST(ScenarioFile, EveryBuiltInOneLoads) {
  ASSERT_FALSE(built_in_scenarios().empty());
  for (const std::string_view name : built_in_scenarios()) {
    EXPECT_TRUE(must(load_scenario(std::string(name))).warnings.empty());
  }
}

}  // namespace
}  // namespace periapse::testing
