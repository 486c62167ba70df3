#include "support/fixtures.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

constexpr double molar_gas_constant = 8.314462618;

Result<std::shared_ptr<const System>> system_with_air(const std::string& keys) {
  return load_system(write_file(
      "air.toml", "[[body]]\nname = 'Rock'\nmu = 1e13\nradius = 1e6\n[body.atmosphere]\n" + keys));
}

Atmosphere air_from(const std::string& keys) {
  return must(system_with_air(keys))->bodies()[0].atmosphere;
}

Atmosphere air_of(const std::string& source, std::string_view name) {
  const auto system = must(load_system(source));
  return (*system)[must(system->find(name))].atmosphere;
}

TEST(Atmosphere, KerbinHasTheGamesDensities) {
  SKIP_WITHOUT_CORPUS();
  const auto rows = read_rows(corpus_path("truth/krpc_expectations.tsv"), '\t');
  ASSERT_EQ(rows.size(), 4U);
  for (const std::string& source : {std::string("kerbol"), corpus_path("systems/stock-dumps")}) {
    const Atmosphere kerbin = air_of(source, "Kerbin");
    for (const Row& row : rows) {
      const Air air = kerbin.air_at(number(row, "altitude_m"));
      if (row.at("quantity").starts_with("Kerbin density")) {
        EXPECT_NEAR(air.density / number(row, "expected"), 1, 1e-4);
      } else {
        EXPECT_NEAR(air.pressure, number(row, "expected"), number(row, "test_tolerance"));
      }
    }
  }
}

TEST(Atmosphere, TheGasLawGivesTheGamesReadouts) {
  SKIP_WITHOUT_CORPUS();
  for (const Row& row : read_rows(corpus_path("truth/part_readouts.tsv"), '\t')) {
    Atmosphere kerbin = body_named("Kerbin").atmosphere;
    kerbin.pressure.keys = {{.y = number(row, "pressure_Pa")}};
    kerbin.temperature.keys = {{.y = number(row, "temp_K")}};
    EXPECT_NEAR(kerbin.air_at(0, 0).density / number(row, "density"), 1, 3e-5);
    EXPECT_NEAR(kerbin.air_at(0, 0).speed_of_sound / number(row, "sound_mps"), 1, 3e-5);
  }
}

TEST(Atmosphere, TheBuiltInAirsAreThoseOfTheDumps) {
  SKIP_WITHOUT_CORPUS();
  const auto dumps = must(load_system(corpus_path("systems/stock-dumps")));
  Random random(1);
  for (const Body& body : dumps->bodies()) {
    const Atmosphere& ours = body_named(body.name).atmosphere;
    EXPECT_EQ(ours.has_oxygen, body.atmosphere.has_oxygen);
    for (int i = 0; i < 100; ++i) {
      const double altitude = random.uniform(0, ours.depth);
      const Climate climate{random.uniform(-1.5, 1.5), random.uniform(), random.uniform(0, 6),
                            random.uniform()};
      const Air truth = body.atmosphere.air_at(altitude, climate);
      EXPECT_NEAR(ours.air_at(altitude, climate).density, truth.density, 1e-9 * truth.density);
      EXPECT_DOUBLE_EQ(ours.air_at(altitude, climate).speed_of_sound, truth.speed_of_sound);
    }
  }
}

TEST(Atmosphere, EarthHasTheStandardAtmosphere) {
  const Atmosphere earth = air_of("sol", "Earth");
  EXPECT_NEAR(earth.air_at(0).density, 1.225, 1e-4);
  EXPECT_NEAR(earth.air_at(0).speed_of_sound, 340.29, 0.01);
  EXPECT_NEAR(earth.air_at(11019).pressure / 22632, 1, 0.005);
  EXPECT_NEAR(earth.air_at(47350).pressure / 110.91, 1, 0.015);
}

TEST(Atmosphere, IsAVacuumFromItsDepthUp) {
  const Atmosphere& kerbin = body_named("Kerbin").atmosphere;
  EXPECT_GT(kerbin.air_at(69'999).density, 0);
  for (const Air air : {kerbin.air_at(70'000), kerbin.air_at(std::nan("")),
                        body_named("Mun").atmosphere.air_at(-100)}) {
    EXPECT_EQ(air.pressure + air.temperature + air.density + air.speed_of_sound, 0);
  }
}

TEST(Atmosphere, CurvesThatOvershootAreClamped) {
  const Atmosphere wild =
      air_from("depth = 1000\npressure = [[0, 10, 0, -1], [1000, 0, 0, 0]]\nlatitude_bias = -1000");
  EXPECT_EQ(wild.air_at(300).pressure, 0);
  EXPECT_GT(wild.air_at(0).temperature, 0);
  EXPECT_GT(wild.air_at(0).speed_of_sound, 0);
}

TEST(Atmosphere, TheSimpleFormIsExponential) {
  const Atmosphere simple = air_from(
      "depth = '60km'\nsurface_pressure = 5e4\nscale_height = '4km'\ntemperature = 200\n"
      "molar_mass = 0.044\nadiabatic_index = 1.3");
  for (int altitude = 0; altitude < 60'000; altitude += 317) {
    const Air air = simple.air_at(altitude);
    const double pressure = 5e4 * std::exp(-altitude / 4e3);
    EXPECT_NEAR(air.pressure / pressure, 1, 1e-5);
    EXPECT_NEAR(air.density / (pressure * 0.044 / (molar_gas_constant * 200)), 1, 1e-5);
    EXPECT_NEAR(air.speed_of_sound, std::sqrt(1.3 * molar_gas_constant * 200 / 0.044), 1e-9);
  }
}

TEST(Atmosphere, WithNoScaleHeightItBearsItsOwnWeight) {
  const Atmosphere air = air_from("depth = '90km'\nsurface_pressure = 1e5\ntemperature = 250");
  const double climb = 1e13 / 1e6 - 1e13 / 1.05e6;  // J/kg, to 50 km
  const double pressure = 1e5 * std::exp(-climb * 0.0289644 / (molar_gas_constant * 250));
  EXPECT_NEAR(air.air_at(50e3).pressure / pressure, 1, 1e-5);
}

TEST(Atmosphere, ADepthAloneGivesEarthLikeAir) {
  const Atmosphere air = air_from("depth = '28km'");
  EXPECT_NEAR(air.air_at(0).density, 1.225, 1e-4);
  EXPECT_NEAR(air.air_at(2000).pressure, 101325 / std::numbers::e, 1);
}

TEST(Atmosphere, ANewDepthStretchesInheritedAir) {
  const Atmosphere deep =
      air_of(write_file("deep.toml",
                        "base = 'kerbol'\n[[body]]\nname = 'Kerbin'\natmosphere.depth = 14e4"),
             "Kerbin");
  EXPECT_DOUBLE_EQ(deep.air_at(20e3).density, body_named("Kerbin").atmosphere.air_at(10e3).density);
}

TEST(Atmosphere, WarmingSumsItsTerms) {
  const Atmosphere air = air_from(
      "depth = 1000\ntemperature = 200\nwarming_by_altitude = 0.5\n"
      "latitude_bias = [[0, 0], [90, -90]]\ndaily_swing = 8\nseasonal_bias = [[0, 0], [360, 36]]\n"
      "seasonal_share = 2\ndistance_bias = [[0, 10], [1, 0]]");
  const Climate climate{to_radians(-30), 0.25, pi, 0.3};
  EXPECT_NEAR(air.air_at(0, climate).temperature, 200 + 0.5 * (-30 + 2 + 36 + 7), 1e-12);
}

TEST(Atmosphere, FaultsAreNamed) {
  const auto error = [](const std::string& keys) {
    return error_of(system_with_air("depth = 1000\n" + keys));
  };
  EXPECT_THAT(error("molar_mass = 29"), AllOf(HasSubstr("air.toml:1:"), HasSubstr("kg/mol")));
  EXPECT_THAT(error("adiabatic_index = 0"), HasSubstr("adiabatic index"));
  EXPECT_THAT(error("surface_pressure = -1"), HasSubstr("pressure is negative"));
  EXPECT_THAT(error("temperature = -40"), HasSubstr("below 0 K"));
  EXPECT_THAT(error("daily_swing = 1e300"), HasSubstr("daily swing"));
  EXPECT_THAT(error("scale_height = 0"), HasSubstr("air.toml:7:"));
  EXPECT_THAT(error("pressure = [[1, 2, 3]]"), HasSubstr("air.toml:7:"));
  EXPECT_THAT(error("pressure = 1\nscale_height = 1"), HasSubstr("give a pressure curve, or"));
}

TEST(Climate, MidAfternoonIsWarmestAndThePolesAreCold) {
  const Body& kerbin = body_named("Kerbin");
  const Time time(1e6);
  const Vec3 sun = -kerbin.orbit.state_at(time).position;
  const auto climate = [&](double latitude, double hour) {
    const double angle = std::atan2(sun.y, sun.x) + (hour - 12) * pi / 12;
    const Vec3 place = Vec3{std::cos(angle), std::sin(angle), std::tan(to_radians(latitude))};
    return kerbol()->climate_at(kerbin.id, normalized(place) * kerbin.radius, time);
  };
  EXPECT_NEAR(climate(40, 15).sunlight, 1, 1e-12);
  EXPECT_NEAR(climate(40, 3).sunlight, 0, 1e-12);
  EXPECT_NEAR(climate(40, 9).sunlight, 0.5, 1e-12);
  EXPECT_NEAR(kerbin.atmosphere.air_at(0, climate(0, 15)).temperature, 288.15 + 17 + 9, 1e-9);
  EXPECT_NEAR(kerbin.atmosphere.air_at(0, climate(-90, 9)).temperature, 288.15 - 50 + 2.5, 1e-9);
}

TEST(Climate, AMoonHasItsPlanetsSeasons) {
  const Conic& jool = body_named("Jool").orbit;
  const Time apoapsis = jool.next_passage(jool.period() / 2, Time());
  const Climate climate = kerbol()->climate_at(body_named("Laythe").id, {5e5, 0, 0}, apoapsis);
  EXPECT_NEAR(climate.anomaly, pi, 1e-9);
  EXPECT_NEAR(climate.distance, 1, 1e-9);
  EXPECT_EQ(kerbol()->climate_at(kerbol()->root(), {3e8, 0, 0}, Time()).sunlight, 0.5);
}

}  // namespace
}  // namespace periapse::testing
