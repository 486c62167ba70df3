#include "records/runs.hpp"

namespace periapse::testing {
namespace {

/// Takes `run` to `end`, and returns its recording, by way of a file.
Trial record(Trial& run, Time end) {
  const Scenario start = run.scenario;
  run.scenario.world.record_commands();
  run.go_to(end);
  const std::string path = write_file("flight.record", "");
  must(save_recording(start, run.scenario.world, path));
  return {must(load_scenario(path))};
}

TEST(Recording, ReplaysCommandsOnAndOffTheGridThroughASnapshot) {
  Trial original = scripted_ascent();
  Trial replay = record(original, Time(35));
  EXPECT_EQ(replay.scenario.duration, 35);
  replay.go_to(Time(7.003), 0.37);
  replay.scenario = reopened(replay.scenario);
  replay.go_to(Time(35));
  EXPECT_TRUE(bits_of(replay.scenario.world) == bits_of(original.scenario.world));
  EXPECT_EQ(replay.events, original.events);
}

TEST(Recording, GivesTheCommandsOfItsLastInstant) {
  Trial original = scripted_ascent();
  Trial replay = record(original, Time(9.111));
  replay.go_to(Time(9.111));
  EXPECT_EQ(replay.scenario.world.vessel_count(), 3U);
  EXPECT_TRUE(bits_of(replay.scenario.world) == bits_of(original.scenario.world));
}

TEST(Recording, ReplaysTheMunMissionWithoutItsPilot) {
  Trial original{must(load_scenario("mun-mission"))};
  const Time end = Time::sum(1.5e5, 0.02);
  Trial replay = record(original, end);
  EXPECT_EQ(replay.scenario.world.controller_count(), 0U);
  EXPECT_FALSE(replay.scenario.pilot);
  EXPECT_EQ(recording_end(replay.scenario.world), end);
  EXPECT_GE(Time(replay.scenario.duration.value_or(0)), end);
  replay.go_to(end, 777.7);
  EXPECT_TRUE(bits_of(replay.scenario.world) == bits_of(original.scenario.world));
  EXPECT_EQ(replay.events, original.events);
}

TEST(Recording, NeedsALogThatFollowsItsStart) {
  Scenario scenario{World(kerbol())};
  World end = scenario.world;
  EXPECT_EQ(recording_end(end), std::nullopt);
  EXPECT_THAT(error_of(recording_bytes(scenario, end)), HasSubstr("no log"));
  end.record_commands();
  scenario.world.advance(1);
  EXPECT_THAT(error_of(recording_bytes(scenario, end)), HasSubstr("later than its log"));
}

}  // namespace
}  // namespace periapse::testing
