#include <filesystem>
#include <fstream>
#include <iterator>

#include "scenario/sweeps.hpp"
#include "support/thread_executor.hpp"

namespace periapse::testing {
namespace {

using ::testing::IsEmpty;

/// With 2 t of propellant, and 60 kN at 345 s in vacuum.
constexpr std::string_view tug = R"(part = [
  { type = "mk1pod_v2", resources = { MonoPropellant = 0 } },
  { type = "fuelTank" },
  { type = "liquidEngine3_v2", stage = 0 },
])";

constexpr std::string_view tug_in_orbit = R"(duration = 0
[[vessel]]
craft = "tug.toml"
orbit = { altitude = "100km" }
)";

std::string bytes_in(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

Sweep probes(std::size_t samples, std::uint32_t seed = 0) {
  SweepOptions options = varying({"vessel.0.orbit.altitude=uniform:80km..900km"}, samples);
  options.seed = seed;
  return must(sweep_of(coasting_probe, options));
}

/// Returns the journal's path.
std::string begin_journal(const Sweep& sweep, std::size_t cases) {
  std::string path = write_file("begun.journal", "");
  SweepRun run = must(SweepRun::open(sweep, path));
  must(run.fly(*make_executor(1), [&](std::size_t count) { return count < cases; }));
  return path;
}

TEST(SweepCases, ScalesAndAPayloadFollowTheRocketEquation) {
  write_file("tug.toml", tug);
  const Sweep sweep = must(
      sweep_of(tug_in_orbit, varying({"vessel.0.scale.thrust=1,1.5", "vessel.0.scale.isp=1,0.9",
                                      "vessel.0.scale.propellant=1,1.25",
                                      "vessel.0.scale.dry_mass=1,2", "vessel.0.payload=0,300"})));
  const double dry_mass = sweep.fly(0).mass.value_or(0) - 2000;
  const Scenario last = must(sweep.scenario(31));
  const StagePerformance stage = analyse_stages(*last.world.vessel(last.active).craft)[0].vacuum;
  const double delta_v = 0.9 * 345 * standard_gravity * std::log(1 + 2500 / (2 * dry_mass + 300));
  EXPECT_NEAR(stage.thrust, 90e3, 1e-6);
  EXPECT_NEAR(stage.burn_time, 2500 * 0.9 * 345 * standard_gravity / 90e3, 1e-6);
  EXPECT_NEAR(sweep.fly(31).delta_v_left.value_or(0), delta_v, 1e-6);
  EXPECT_NEAR(sweep.fly(31).mass.value_or(0), 2 * dry_mass + 2800, 1e-9);
}

TEST(SweepCases, TheDynamicPressureOfASteadyFallIsInverseToTheDrag) {
  write_file("ball.toml", R"(part = [{ type = "probeCoreSphere_v2" }])");
  const SweepTable table = flown(must(sweep_of(R"(duration = 40
[[vessel]]
craft = "ball.toml"
surface = { latitude = 0, longitude = 0, height = 3000 })",
                                               varying({"vessel.0.scale.drag=10,20"}))));
  const std::vector<double> pressures = numbers_in(table, "peak_dynamic_pressure");
  EXPECT_NEAR(pressures[0] / pressures[1], 2, 0.2);
}

TEST(SweepCases, WhatFailsOrIsRefusedIsARowWithItsReason) {
  const SweepTable table =
      flown(must(sweep_of(R"(duration = "1h"
[[vessel]]
name = "Probe"
orbit = { periapsis_altitude = "100km", apoapsis_altitude = "200km", mean_anomaly = 180 })",
                          varying({"vessel.0.orbit.periapsis_altitude=300km,100km,-300km"}))));
  EXPECT_THAT(texts_in(table, "outcome"), ElementsAre("refused", "succeeded", "failed"));
  EXPECT_THAT(texts_in(table, "reason"),
              ElementsAre("the periapsis is above the apoapsis", "", "it was destroyed at Kerbin"));
  EXPECT_THAT(table.csv(),
              HasSubstr("\n0,300000,\"refused\",\"the periapsis is above the apoapsis\",,,,"));
}

TEST(SweepCases, AStoredSweepNeedsNoFiles) {
  const std::string craft = write_file("tug.toml", tug);
  const std::string system = write_file("light.toml", R"(base = "kerbol"
body = [{ name = "Kerbin", radius = "500km" }])");
  const Sweep sweep = must(sweep_of(
      tug_in_orbit,
      varying({"vessel.0.craft=tug.toml,lander", "system=kerbol,light.toml", "duration=100"})));
  EXPECT_THAT(error_of(SweepRun::open(sweep, craft)), HasSubstr("this is a craft"));
  EXPECT_THAT(error_of(SweepRun::open(sweep, system)), HasSubstr("this is a system"));
  const SweepTable expected = flown(sweep);
  EXPECT_EQ(summarise(expected).succeeded, 4);
  EXPECT_NE(numbers_in(expected, "mass")[0], numbers_in(expected, "mass")[2]);
  EXPECT_NE(numbers_in(expected, "longitude")[0], numbers_in(expected, "longitude")[1]);

  const std::string bytes = must(sweep.bytes());
  for (const std::string& file : {craft, system, write_file("swept.toml", "")})
    std::filesystem::remove(file);
  EXPECT_EQ(flown(must(Sweep::restore(bytes))).csv(), expected.csv());
  EXPECT_THAT(error_of(Sweep::restore(bytes.substr(0, 99))), HasSubstr("no stored sweep"));
}

TEST(Threads, ASweepGivesTheTableOfOneThread) {
  const Sweep sweep = must(Sweep::load("ascent", varying({"duration=4"}, 2)));
  SweepRun run = must(SweepRun::open(sweep, write_file("threads.journal", "")));
  ThreadExecutor executor(4);
  must(run.fly(executor));
  EXPECT_EQ(run.table().csv(), flown(sweep).csv());
  EXPECT_THAT(texts_in(run.table(), "reason"), ::testing::Each(HasSubstr("outlasts the duration")));
}

TEST(SweepJournal, OnlyWhatIsMissingIsFlownAgain) {
  const Sweep sweep = probes(6);
  SweepRun run = must(SweepRun::open(sweep, begin_journal(sweep, 2)));
  // Which two ended first depends on how many cases this machine flies side by side.
  const std::vector<std::size_t> left = run.remaining();
  ASSERT_EQ(left.size(), 4U);
  must(run.add(sweep.fly(left[2])));
  must(run.add({left[2]}));
  EXPECT_THAT(run.remaining(), ElementsAre(left[0], left[1], left[3]));
  EXPECT_THAT(error_of(run.add({6})), HasSubstr("no case 6"));
  must(run.fly(*make_executor(1)));
  EXPECT_EQ(run.table().csv(), flown(sweep).csv());
}

TEST(SweepJournal, ItMayBeCutOrDamagedAnywhere) {
  const Sweep sweep = probes(2);
  const std::string expected = flown(sweep).csv();
  const std::string whole = bytes_in(begin_journal(sweep, 2));
  const auto resume = [&](const std::string& bytes) {
    const std::string path = write_file("torn.journal", bytes);
    SweepRun run = must(SweepRun::open(sweep, path));
    const std::size_t left = run.remaining().size();
    must(run.fly(*make_executor(1)));
    EXPECT_EQ(run.table().csv(), expected);
    EXPECT_EQ(bytes_in(path), whole);
    return left;
  };
  for (std::size_t size = 0; size < whole.size(); size += 23)
    EXPECT_GT(resume(whole.substr(0, size)), 0);
  EXPECT_EQ(resume(whole.substr(0, whole.size() - 1)), 1);
  EXPECT_EQ(resume(whole + std::string(100, '\0')), 0);
  std::string damaged = whole;
  ++damaged[whole.size() - 40];
  EXPECT_EQ(resume(damaged), 1);
}

TEST(SweepJournal, OneOfAnotherSweepIsRefusedAndLeftAlone) {
  const std::string path = begin_journal(probes(3), 1);
  const std::string before = bytes_in(path);
  const auto refusal = [&](const Sweep& sweep) { return error_of(SweepRun::open(sweep, path)); };
  EXPECT_THAT(refusal(probes(3, 1)),
              AllOf(HasSubstr("begun.journal: "), HasSubstr("differs in its seed;")));
  EXPECT_THAT(refusal(probes(4, 1)), HasSubstr("differs in its samples and seed;"));
  EXPECT_THAT(refusal(must(sweep_of(coasting_probe, varying({"start=uniform:0..1"}, 3)))),
              HasSubstr("differs in its parameters;"));
  const SweepRun running = must(SweepRun::open(probes(3), path));
  EXPECT_THAT(refusal(probes(3)), HasSubstr("in use"));
  EXPECT_EQ(bytes_in(path), before);

  const std::string notes = write_file("notes.txt", "Buy milk");
  EXPECT_THAT(error_of(SweepRun::open(probes(3), notes)), HasSubstr("not a sweep's journal"));
  EXPECT_EQ(bytes_in(notes), "Buy milk");
}

TEST(SweepJournal, AChangeToACraftFileIsNoticed) {
  const auto with_craft = [](const std::string& craft) {
    write_file("tug.toml", craft);
    return must(sweep_of(tug_in_orbit, varying({"start=0,1"})));
  };
  const std::string path = begin_journal(with_craft(std::string(tug)), 2);
  EXPECT_THAT(must(SweepRun::open(with_craft(std::string(tug)), path)).remaining(), IsEmpty());
  const Sweep changed = with_craft(std::string(tug) + "\nphysics = { drag_multiplier = 4 }");
  EXPECT_THAT(error_of(SweepRun::open(changed, path)), HasSubstr("differs in its craft;"));
}

TEST(SweepSummary, StatisticsAreOfTheSuccessesAndReasonsAreGrouped) {
  SweepRun run = must(SweepRun::open(probes(15)));
  for (std::size_t index = 0; index <= 10; ++index) {
    must(run.add({.index = index,
                  .outcome = CaseOutcome::succeeded,
                  .mass = static_cast<double>(index * 7 % 11)}));
  }
  must(run.add({.index = 11, .outcome = CaseOutcome::refused, .reason = "no such body"}));
  must(run.add(
      {.index = 12, .outcome = CaseOutcome::failed, .reason = "lost at 900 m", .mass = 99}));
  must(run.add({.index = 13, .outcome = CaseOutcome::failed, .reason = "lost at 12.5 km"}));
  const SweepSummary summary = summarise(run.table());
  EXPECT_THAT(summary.statistics, ElementsAre(::testing::FieldsAre(
                                      "mass", "kg", 11, 5, std::sqrt(11.0), 0, 0.5, 5, 9.5, 10)));
  EXPECT_THAT(summary.failures, ElementsAre(::testing::FieldsAre(2, 12, "lost at 900 m"),
                                            ::testing::FieldsAre(1, 11, "no such body")));
  // At each end of Wilson's interval, the rate that was seen is 1.96 standard errors away.
  for (const double rate : {summary.lowest_success_rate, summary.highest_success_rate})
    EXPECT_NEAR(std::abs(11.0 / 14 - rate) / std::sqrt(rate * (1 - rate) / 14), 1.96, 1e-4);
  EXPECT_LT(summary.lowest_success_rate, summary.highest_success_rate);
}

}  // namespace
}  // namespace periapse::testing
