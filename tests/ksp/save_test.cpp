#include "ksp/save_file.hpp"
#include "support/orbits.hpp"

namespace periapse::testing {
namespace {

/// `orbit` comes first in its node, so it outranks the defaults after it.
std::string saved_vessel(const std::string& name, const std::string& flags,
                         const std::string& orbit) {
  return "VESSEL { name = " + name + "\n" + flags + "\nlat = 10\nlon = -384\nalt = 70\nORBIT { " +
         orbit +
         "\nECC = 0\nINC = 0\nLPE = 0\nLAN = 90\nMNA = 0\nEPH = 50\nSMA = 700000\nREF = 1 } }\n";
}

Result<Scenario> load_save(const std::string& vessels) {
  return load_scenario(write_file(
      "game.sfs", "GAME { FLIGHTSTATE {\nUT = 50\nactiveVessel = 1\n" + vessels + "} }"));
}

TEST(Save, FlagsOutrankTheSituation) {
  const Scenario scenario =
      must(load_save(saved_vessel("a", "sit = LANDED\nlanded = False", "") +
                     saved_vessel("b", "sit = FLYING\nlanded = True", "SMA = NaN") +
                     saved_vessel("c", "sit = ORBITING\nsplashed = true", "") +
                     saved_vessel("d", "sit = PRELAUNCH", "")));
  const auto vessel = [&](std::size_t index) { return scenario.world.vessel(VesselId::at(index)); };
  EXPECT_LT(length(vessel(0).state.position - Vec3{0, 700e3, 0}), 1e-8);
  EXPECT_EQ(vessel(1).situation, Situation::landed);
  EXPECT_NEAR(to_degrees(vessel(1).surface.longitude), -24, 1e-12);
  EXPECT_EQ(vessel(2).situation, Situation::splashed);
  EXPECT_EQ(vessel(3).situation, Situation::landed);
  EXPECT_EQ(scenario.active, VesselId::at(1));
}

TEST(Save, AnUnusableVesselIsNamedAndTheRestLoad) {
  const Scenario scenario = must(load_save(
      saved_vessel("Far", "", "REF = 30") + saved_vessel("Good", "", "IDENT = Squad/Mun") +
      saved_vessel("Junk", "", "SMA = NaN") + saved_vessel("Odd", "", "SMA = -5")));
  ASSERT_EQ(scenario.world.vessel_count(), 1U);
  EXPECT_EQ(scenario.world.vessel(scenario.active).body, body_named("Mun").id);
  ASSERT_EQ(scenario.warnings.size(), 3U);
  EXPECT_THAT(scenario.warnings[0].describe(),
              AllOf(HasSubstr("game.sfs:9: vessel \"Far\""), HasSubstr("30")));
  EXPECT_THAT(scenario.warnings[1].describe(), AllOf(HasSubstr("Junk"), HasSubstr("SMA")));
  EXPECT_THAT(error_of(load_save(saved_vessel("Far", "", "REF = 30"))),
              AllOf(HasSubstr("none"), HasSubstr("Far")));
}

TEST(Save, ATruncatedOrForeignFileIsRefused) {
  EXPECT_THAT(error_of(load_save("VESSEL {\n")),
              AllOf(HasSubstr("game.sfs:5:"), HasSubstr("cut short")));
  EXPECT_THAT(error_of(load_scenario(write_file("x.sfs", "Dear diary"))),
              HasSubstr("x.sfs:1: this is not a KSP save"));
  EXPECT_THAT(error_of(load_scenario(write_file("x.sfs.bak", "GAME\n{\n}"))),
              HasSubstr("no FLIGHTSTATE"));
}

TEST(Save, EveryRealSaveRunsAYearTheSameInAnySteps) {
  SKIP_WITHOUT_CORPUS();
  const auto paths = corpus_files("saves", ".sfs");
  EXPECT_GE(paths.size(), 14U);
  for (const std::string& path : paths) {
    SCOPED_TRACE(path);
    const auto file = ksp::ConfigFile::read(path);
    World world = must(load_scenario(path)).world;
    EXPECT_EQ(world.vessel_count(),
              file.root().child("GAME")->child("FLIGHTSTATE")->children_named("VESSEL").size());
    World stepped = world;
    const double end = world.time().seconds() + kerbol()->calendar().year();
    EXPECT_TRUE(run_until(world, end) == run_until(stepped, end, 1234.5));
    for (std::size_t i = 0; i < world.vessel_count(); ++i) {
      EXPECT_EQ(world.vessel(VesselId::at(i)).state, stepped.vessel(VesselId::at(i)).state);
    }
  }
}

TEST(Save, OrbitsReproduceTheGamesAltitudeLatitudeAndLongitude) {
  SKIP_WITHOUT_CORPUS();
  std::map<std::string, ksp::ConfigFile> files;
  int checked = 0;
  for (const Row& row : read_rows(corpus_path("truth/orbit-truth.tsv"), '\t')) {
    const std::string& save = row.at("save");
    if (row.at("agrees") != "1" || save.starts_with("0.")) continue;
    SCOPED_TRACE(save + " " + row.at("name"));
    if (!files.contains(save))
      files.emplace(save, ksp::ConfigFile::read(corpus_path("saves/" + save)));
    const auto vessels =
        files.at(save).root().child("GAME")->child("FLIGHTSTATE")->children_named("VESSEL");
    const ksp::ConfigNode& node = *vessels.at(std::stoul(row.at("vessel_index")));
    World world(kerbol(), Time(number(row, "best_time")));
    const VesselStatus vessel =
        world.vessel(must(world.apply(ksp::read_saved_vessel(node, *kerbol()))));
    // The table gives the misses of an independent solver, to four digits; ours must be no worse.
    const auto allowed = [&](const char* column, double noise) {
      return 1.01 * std::abs(number(row, column)) + noise;
    };
    EXPECT_NEAR(vessel.surface.altitude, node.number("alt", 0), allowed("alt_err_m", 1e-3));
    EXPECT_NEAR(to_degrees(vessel.surface.latitude), node.number("lat", 0),
                allowed("lat_err_deg", 1e-7));
    EXPECT_NEAR(std::remainder(to_degrees(vessel.surface.longitude) - node.number("lon", 0), 360),
                0, allowed("lon_err_deg", 1e-6));
    ++checked;
  }
  EXPECT_EQ(checked, 293);
}

}  // namespace
}  // namespace periapse::testing
