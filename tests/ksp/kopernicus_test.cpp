#include "support/fixtures.hpp"
#include "support/kerbol_facts.hpp"

namespace periapse::testing {
namespace {

const Body& in(const System& system, std::string_view name) {
  return system[must(system.find(name))];
}

TEST(Kopernicus, TemplatesAndEditsOfStockBodies) {
  const auto system = must(load_system(write_file("pack.cfg", R"(
@Kopernicus:AFTER[Kopernicus] {
  Body {
    name = Twin
    Template { name = Duna
               removeAtmosphere = true }
    Properties { radius = 640000 }
    Orbit { referenceBody = Squad/Sun
            semiMajorAxis = 3e10
            meanAnomalyAtEpochD = 90 }
  }
  @Body[Mun] { @Orbit { %semiMajorAxis = 6e6 } @Properties { geeASL = 0.2 } }
  !Body[Dres] {}
})")));
  const Body& twin = in(*system, "Twin");
  EXPECT_DOUBLE_EQ(twin.mu, 4 * body_named("Duna").mu);
  EXPECT_EQ(twin.atmosphere.depth, 0);
  EXPECT_EQ(twin.rotation_period, body_named("Duna").rotation_period);
  EXPECT_NEAR(twin.orbit.elements_at(Time()).mean_anomaly, pi / 2, 1e-14);
  const Body& mun = in(*system, "Mun");
  EXPECT_DOUBLE_EQ(mun.mu, 0.2 * 9.80665 * 4e10);
  EXPECT_NEAR(mun.soi_radius, 6e6 * std::pow(mun.mu / kerbin_mu, 0.4), 1e-6);
  EXPECT_EQ(mun.rotation_period, mun.orbit.period());
  EXPECT_FALSE(system->find("Dres"));
  EXPECT_EQ(in(*system, "Eve").soi_radius, body_named("Eve").soi_radius);
  EXPECT_EQ(system->calendar().days_per_year, 426);
}

Atmosphere air_given_to(const std::string& body, const std::string& keys) {
  const std::string patch =
      "@Kopernicus { @Body[" + body + "] { %Atmosphere {\n" + keys + "\n} } }";
  return in(*must(load_system(write_file("air.cfg", patch))), body).atmosphere;
}

TEST(Kopernicus, AirKeepsWhatItsTemplateHas) {
  const Atmosphere air =
      air_given_to("Laythe", "altitude = 30000\n pressureCurve { key = 0 20\n key = 40000 0 }");
  EXPECT_DOUBLE_EQ(air.air_at(10e3).pressure, 15e3);
  EXPECT_EQ(air.air_at(10e3).temperature, 206);
  EXPECT_EQ(air.air_at(30e3).pressure, 0);
  EXPECT_TRUE(air.has_oxygen);
}

TEST(Kopernicus, NormalisedCurvesSpanTheDepth) {
  const Atmosphere air = air_given_to("Mun", R"(altitude = 8000
    staticPressureASL = 40
    pressureCurveIsNormalized = true
    temperatureCurveIsNormalized = true
    pressureCurve { key = 0 1
                    key = 1 0 }
    temperatureCurve { key = 0 300
                       key = 1 100 })");
  EXPECT_DOUBLE_EQ(air.air_at(2000).pressure, 30e3);
  EXPECT_DOUBLE_EQ(air.air_at(2000).temperature, 250);
}

TEST(Kopernicus, AirWithNoCurvesIsAPolytrope) {
  const Atmosphere air =
      air_given_to("Tylo", "altitude = 70000\n staticPressureASL = 50\n temperatureSeaLevel = 280");
  const double exponent = body_named("Tylo").mu / 36e10 * 0.0289644 / (8.314462618 * 0.004);
  EXPECT_DOUBLE_EQ(air.air_at(35e3).temperature, 140);
  EXPECT_NEAR(air.air_at(35e3).pressure / (50e3 * std::pow(0.5, exponent)), 1, 1e-5);
}

TEST(Kopernicus, OceansComeFromTheTemplateOrTheNode) {
  const auto system = must(load_system(write_file("seas.cfg", R"(
@Kopernicus {
  @Body[Eve] { @Template { removeOcean = true } }
  @Body[Duna] { Ocean {} }
  Body { name = Twin
         Template { name = Kerbin } }
})")));
  EXPECT_FALSE(in(*system, "Eve").terrain.has_ocean);
  EXPECT_TRUE(in(*system, "Duna").terrain.has_ocean);
  EXPECT_TRUE(in(*system, "Twin").terrain.has_ocean);
  EXPECT_EQ(in(*system, "Twin").terrain.level.size(), 0U);
  EXPECT_EQ(in(*system, "Kerbin").terrain.level.size(), 2U);
}

TEST(Kopernicus, EverySolidBodyGetsAStandInOfItsOwn) {
  const World world(must(load_system(write_file("grounds.cfg", R"(
@Kopernicus {
  @Body[Duna] { Ocean { density = 2 } }
  @Body[Jool] { PQS {} }
  @Body[Ike] { @Template { removePQS = true } }
  Body { name = Twin
         Template { name = Mun } }
})"))));
  const auto height = [](const World& of, std::string_view body) {
    return of.ground_height(in(of.system(), body).id, {0.3, 1});
  };
  const auto ground = [&](std::string_view body) {
    return world.ground(in(world.system(), body).id);
  };
  EXPECT_EQ(height(world, "Mun"), height(World(rugged_kerbol()), "Mun"));
  EXPECT_NE(height(world, "Twin"), height(world, "Mun"));
  EXPECT_EQ(ground("Twin")->highest(), ground("Mun")->highest());
  EXPECT_LT(ground("Duna")->lowest(), -500);
  EXPECT_EQ(in(world.system(), "Duna").terrain.sea_density, 2000);
  EXPECT_GT(ground("Jool")->highest(), 1000);
  EXPECT_EQ(ground("Ike")->highest(), 0);
}

TEST(Kopernicus, FaultsNameTheirOwnFileAndLine) {
  const auto error = [](const std::string& text) {
    return error_of(load_system(write_file("bad.cfg", text)));
  };
  EXPECT_THAT(error("@Kopernicus { @Body[Mun] { @Properties {\n radius = big } } }"),
              HasSubstr("bad.cfg:2: radius is \"big\""));
  EXPECT_THAT(error("@Kopernicus { Body { name = X\n Template { name = Dunna } } }"),
              HasSubstr("bad.cfg:2: \"Dunna\" is not a stock body; did you mean \"Duna\"?"));
  EXPECT_THAT(error("PART { name = tank }"), HasSubstr("no Kopernicus node"));
}

TEST(Kopernicus, TheStockDumpsAndTheBaseSystemGiveKerbol) {
  SKIP_WITHOUT_CORPUS();
  expect_kerbol_facts(*must(load_system(corpus_path("systems/stock-dumps"))), 1e-13);
  expect_kerbol_facts(*must(load_system(corpus_path("systems/kopernicus-base"))), 1e-13);
}

TEST(Kopernicus, TheOuterPlanetsPackLoads) {
  SKIP_WITHOUT_CORPUS();
  const auto system = must(load_system(corpus_path("systems/outer-planets")));
  EXPECT_EQ(system->bodies().size(), 32U);
  const Body& sarnus = in(*system, "Sarnus");
  EXPECT_DOUBLE_EQ(sarnus.mu, 0.298 * 9.80665 * 5.3e6 * 5.3e6);
  EXPECT_EQ(sarnus.atmosphere.depth, 580e3);
  const Body& eeloo = in(*system, "Eeloo");
  EXPECT_EQ(eeloo.parent, sarnus.id);
  EXPECT_EQ(eeloo.mu, body_named("Eeloo").mu);
  EXPECT_NEAR(to_degrees(eeloo.orbit.elements_at(Time()).argument_of_periapsis), 260, 1e-9);
  EXPECT_NEAR(eeloo.soi_radius, 19105978 * std::pow(eeloo.mu / sarnus.mu, 0.4), 1e-6);
  EXPECT_EQ(in(*system, "Hale").soi_radius, 41000);
  EXPECT_EQ(in(*system, "Tal").parent, in(*system, "Wal").id);
}

}  // namespace
}  // namespace periapse::testing
