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

std::shared_ptr<const System> pack_of(const std::string& text,
                                      std::vector<Error>* warnings = nullptr) {
  return must(load_system(write_file("pack.cfg", text), warnings));
}

const LevelGround& pad_of(const System& system) {
  return system[system.home()].terrain.level.at(0);
}

TEST(Kopernicus, ABodyAnswersToItsLaterOldAndDisplayedNames) {
  const auto system = pack_of(R"(
@Kopernicus {
  @Body[Kerbin] { cbNameLater = Terra }
  @Body[Mun] { implements = Pack/Moon
               @Properties { displayName = #LOC_moon } }
  @Body[Minmus] { @Orbit { @referenceBody = Pack/Moon
                           semiMajorAxis = 1e6 } } }
Localization { en-us { #LOC_moon = Luna^F } })");
  EXPECT_EQ((*system)[system->home()].name, "Terra");
  EXPECT_EQ(in(*system, "Kerbin").name, "Terra");
  EXPECT_EQ(in(*system, "Luna").name, "Mun");
  EXPECT_EQ(in(*system, "Mun").parent, system->home());
  EXPECT_EQ(in(*system, "Minmus").parent, in(*system, "Mun").id);
}

TEST(Kopernicus, TheFirstOfTwoNamesakesWinsAndDegreesOutrankRadians) {
  std::vector<Error> warnings;
  const auto system = pack_of(R"(@Kopernicus {
  Body { name = Dres
         Template { name = Eve } }
  @Body[Dres] { @Orbit { meanAnomalyAtEpochD = 90
                         meanAnomalyAtEpoch = 1 } } })",
                              &warnings);
  EXPECT_EQ(in(*system, "Dres").radius, 138e3);
  EXPECT_NEAR(in(*system, "Dres").orbit.elements_at(Time()).mean_anomaly, pi / 2, 1e-14);
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_THAT(warnings[0].describe(), HasSubstr("pack.cfg:2: body \"Dres\" is left out"));
}

TEST(Kopernicus, WhatOtherPlugInsWouldChangeIsNamedWithItsLine) {
  std::vector<Error> warnings;
  pack_of(R"(@Kopernicus { @Body[Mun] {} }
principia_gravity_model {}
STATIC { Instances { CelestialBody = Kerbin } }
STATIC { Instances { LaunchSite { LaunchSiteName = Cove } } })",
          &warnings);
  ASSERT_EQ(warnings.size(), 2U);
  EXPECT_THAT(warnings[0].describe(), HasSubstr("pack.cfg:2: Principia"));
  EXPECT_THAT(warnings[1].describe(), HasSubstr("pack.cfg:4: Kerbal Konstructs"));
}

TEST(Kopernicus, KerbinsTemplateKeepsASolarDay) {
  const auto system =
      pack_of("@Kopernicus { @Body[Kerbin] { @Properties { rotationPeriod = 43200 } } }");
  const Body& kerbin = in(*system, "Kerbin");
  EXPECT_NEAR(1 / kerbin.rotation_period, 1 / 43200.0 + 1 / kerbin.orbit.period(), 1e-19);
  EXPECT_EQ(system->calendar().day, 43200);
  EXPECT_EQ(system->calendar().days_per_year, 213);
  EXPECT_EQ(
      in(*pack_of("@Kopernicus { @Body[Kerbin] { @Properties { solarRotationPeriod = False } } }"),
         "Kerbin")
          .rotation_period,
      21600);
}

TEST(Kopernicus, PostSpawnOrbitMovesABody) {
  const auto system = pack_of(R"(@Kopernicus { @Body[Kerbin] {
    PostSpawnOrbit { referenceBody = Jool
                     semiMajorAxis = 5e8 } } })");
  const Body& kerbin = in(*system, "Kerbin");
  const double mu = body_named("Jool").mu;
  EXPECT_EQ(kerbin.parent, in(*system, "Jool").id);
  EXPECT_NEAR(kerbin.orbit.period(), 2 * pi * std::sqrt(1.25e26 / mu), 1e-6);
  EXPECT_NEAR(kerbin.soi_radius, 5e8 * std::pow(kerbin_mu / mu, 0.4), 1e-5);
}

TEST(Kopernicus, TheHomeWorldHasTheSpaceCentreAndTheCalendar) {
  for (const char* text : {"Kopernicus_config { HomeWorldName = Duna }",
                           "@Kopernicus_config { @HomeWorldName = Duna }"}) {
    const auto system = pack_of(text);
    EXPECT_EQ((*system)[system->home()].name, "Duna");
    EXPECT_EQ(pad_of(*system).name, "pad");
    EXPECT_TRUE(in(*system, "Kerbin").terrain.level.empty());
    EXPECT_EQ(system->calendar().day, 65767);  // 1 / (1 / 65,517.86 - 1 / 17,315,400)
    EXPECT_EQ(system->calendar().days_per_year, 263);
  }
}

TEST(Kopernicus, TheYearIsThatAboutTheNearestStar) {
  std::vector<Error> warnings;
  const auto system = pack_of(R"(@Kopernicus {
  Body { name = Far
         Template { name = Sun }
         Orbit { referenceBody = Sun
                 semiMajorAxis = 1e13 } }
  @Body[Kerbin] { @Orbit { @referenceBody = Far } } })",
                              &warnings);
  EXPECT_EQ(system->calendar().day, 21600);
  EXPECT_EQ(system->calendar().days_per_year, 426);
  EXPECT_THAT(warnings.at(0).describe(),
              HasSubstr("pack.cfg:2: \"Far\" gives the home world no light"));
}

TEST(Kopernicus, KronometerSetsTheCalendar) {
  const auto system = pack_of(R"(@Kopernicus {}
Kronometer { useHomeYear = true
             CustomTime { Day { value = 36000 } } })");
  EXPECT_EQ(system->calendar().day, 36000);
  EXPECT_EQ(system->calendar().days_per_year, 255);  // of 9,203,545 s
}

TEST(Kopernicus, TheSpaceCentreMovesThePadOntoLevelGround) {
  const auto with = [](const std::string& keys, const std::string& more = "") {
    return pack_of("@Kopernicus { @Body[Kerbin] { SpaceCenter {\n" + keys + " } } }" + more);
  };
  const std::string place = "latitude = 60\n longitude = 10\n repositionRadiusOffset = 142.7\n";
  const auto plain = with(place);
  EXPECT_NEAR(to_degrees(pad_of(*plain).latitude), 60, 1e-9);
  EXPECT_NEAR(to_degrees(pad_of(*plain).longitude), 10, 1e-9);
  EXPECT_NEAR(World(plain).ground_height(plain->home(), {to_radians(60), to_radians(10)}), 172,
              0.1);

  // The stock pad is 0.0427 degrees of arc from the stock centre.
  EXPECT_NEAR(to_degrees(pad_of(*with(place + "reorientFinalAngle = -100")).longitude), 10.0854,
              1e-3);
  EXPECT_NEAR(to_degrees(pad_of(*with(place + "reorientFinalAngle = -10")).latitude), 59.9573,
              1e-3);
  EXPECT_NEAR(to_degrees(pad_of(*with("repositionRadial = 0, 1, 1")).longitude), 90, 1e-9);

  const auto switched = with(place, R"(KSCSWITCHER { DefaultSite = south
    LaunchSites { Site { name = south
                         PQSCity { latitude = -30
                                   longitude = 136 } } } })");
  EXPECT_NEAR(to_degrees(pad_of(*switched).latitude), -30, 1e-9);
}

TEST(Kopernicus, ARescaleRaisesTheGroundAndExtendsTheAir) {
  const auto system = pack_of(R"(@Kopernicus { @Body[Mun] {
    SigmaDimensions { Resize = 4
                      landscape = 0.5
                      atmoTopLayer = 2 }
    @Properties { radius = 800000 }
    Atmosphere { altitude = 3000
                 pressureCurve { key = 0 64
                                 key = 1000 32
                                 key = 2000 16
                                 key = 3000 0 } } } })");
  const Body& mun = in(*system, "Mun");
  EXPECT_EQ(mun.atmosphere.depth, 6000);
  // It halves every kilometre, to 1 kPa at the top, and that is then taken away.
  EXPECT_NEAR(mun.atmosphere.air_at(4000).pressure, 3000.0 * 64 / 63, 0.1);
  EXPECT_NEAR(World(system).ground_height(mun.id, {0.3, 1}),
              2 * World(rugged_kerbol()).ground_height(mun.id, {0.3, 1}), 10);
}

TEST(Kopernicus, WhatCannotBeDoneIsRefusedAtItsLine) {
  const auto error = [](const std::string& text) {
    return error_of(load_system(write_file("bad.cfg", text)));
  };
  EXPECT_THAT(error("@Kopernicus_config {\n %UseRealWorldDensity = true }"),
              HasSubstr("bad.cfg:2: UseRealWorldDensity"));
  EXPECT_THAT(error("@Kopernicus_config {\n @HomeWorldName = Dunna }"),
              HasSubstr("bad.cfg:2: the home world is an unknown body \"Dunna\"; did you mean"));
  for (const std::string line :
       {"@Orbit { eccentricity = 1.2 }", "@Orbit { semiMajorAxis = 1000 }",
        "@Properties { geeASL = 0 }", "@Properties { sphereOfInfluence = 5 }",
        "Atmosphere { altitude = 100\n adiabaticIndex = -1 }"}) {
    EXPECT_THAT(error("@Kopernicus { @Body[Mun] {\n" + line + " } }"),
                ::testing::ContainsRegex("bad.cfg:[23]: "));
  }
  write_file("blame/A/moon.cfg",
             "@Kopernicus { @Body[Mun] { @Orbit {\n @referenceBody = Nowhere } } }");
  const std::string later =
      write_file("blame/later.cfg", "@Kopernicus:FINAL { @Body,* { x = 1 } }");
  EXPECT_THAT(error_of(load_system(later.substr(0, later.rfind('/')))),
              HasSubstr("moon.cfg:2: body \"Mun\": its parent is an unknown body"));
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
