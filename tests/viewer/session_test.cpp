#include "periapse/records.hpp"
#include "viewer/stage.hpp"

namespace periapse::viewer {
namespace {

std::string bytes_of(const World& world) { return must(snapshot_bytes(Scenario{world})); }

TEST(PlaySession, OrdersWaitForTheNextFrameAndARefusalIsNoted) {
  PlaySession session(must(load_scenario("two-stage")));
  const int stages = session.world().vessel(session.active()).craft->stages_left;
  session.order(FireStage{session.active()});
  EXPECT_EQ(session.world().vessel(session.active()).craft->stages_left, stages);
  session.advance(0);
  EXPECT_EQ(session.world().vessel(session.active()).craft->stages_left, stages - 1);
  session.order(Decouple{session.active(), PartId::at(999)});
  session.advance(0);
  EXPECT_THAT(last_entry(session), HasSubstr("no such part"));
}

TEST(PlaySession, TheStickTakesOverFromThePilotButIdleHandsDoNot) {
  PlaySession session(must(load_scenario("mun-mission")));
  play(session, 2);
  session.hold_stick({}, 0.1);
  ASSERT_NE(session.flying_pilot(), nullptr);
  const double throttle = session.controls().throttle;
  session.hold_stick({.rotation = {1, 0, 0}, .throttle_change = -1}, 0.5);
  session.advance(0.1);
  EXPECT_EQ(session.flying_pilot(), nullptr);
  EXPECT_NEAR(session.world().controls(session.active()).throttle, throttle - 0.35, 1e-12);
  EXPECT_EQ(session.world().controls(session.active()).rotation, (Vec3{1, 0, 0}));
  session.hold_stick({}, 0.1);
  EXPECT_EQ(session.controls().rotation, Vec3{});
}

TEST(PlaySession, APilotStartedByHandFliesAndReports) {
  PlaySession session(must(load_scenario("two-stage")));
  session.engage_pilot(plan_mission(session.world(), session.active(), {.orbit = 10}));
  EXPECT_THAT(last_entry(session), HasSubstr("must lie between"));
  session.engage_pilot(plan_mission(session.world(), session.active(), {}));
  session.set_warp(100);
  play(session, 10);
  EXPECT_EQ(session.world().vessel(session.active()).situation, Situation::orbiting);
  EXPECT_THAT(
      session.journal().entries(),
      ::testing::Contains(::testing::Field(&Journal::Entry::text, "Pilot has flown its mission")));
}

TEST(PlaySession, WarpingWithThePilotFliesToTheMunAndBackInTwoMinutes) {
  PlaySession session(must(load_scenario("mun-mission")));
  session.warp_with_pilot();
  play(session, 1);
  EXPECT_LT(session.world().time().seconds(), 5);  // the lift-off is seen
  play(session, 120);
  ASSERT_EQ(session.flying_pilot(), nullptr);
  EXPECT_EQ(session.pilot(session.active())->status(), Pilot::Status::succeeded);
  EXPECT_EQ(session.warp().rate, 1);
}

TEST(PlaySession, ThePlayersWarpOutranksThePilots) {
  PlaySession session(must(load_scenario("mun-mission")));
  session.warp_with_pilot();
  session.set_warp(4);
  play(session, 10);
  EXPECT_NEAR(session.world().time().seconds(), 40, 1e-6);
}

TEST(PlaySession, ItsLogIsThatOfAnUnwatchedRunAndTheModelsKeepUp) {
  Viewer viewer(PlaySession(must(load_scenario("mun-mission"))));
  Session unwatched(viewer.session.scenario);
  viewer.session.keep_log();
  viewer.session.set_warp(50);
  for (int frame = 0; frame < 4; ++frame) viewer.step(0.23, screen);

  const World& world = viewer.session.world();
  Telemetry telemetry(unwatched.world(), unwatched.active());
  unwatched.advance_to(world.time(), {}, &telemetry);
  EXPECT_TRUE(bytes_of(unwatched.world()) == bytes_of(world));
  const FlightLog* log = viewer.session.log();
  ASSERT_NE(log, nullptr);
  EXPECT_EQ(log->telemetry().csv(world.system()), telemetry.csv(world.system()));
  EXPECT_THAT(log->events(),
              ::testing::Contains(::testing::Field(&Event::kind, EventKind::liftoff)));
  EXPECT_NE(viewer.models().find(VesselId::at(1)), nullptr);  // a booster, dropped within a frame
}

TEST(PlaySession, WatchingChangesNothing) {
  Viewer viewer(PlaySession(must(load_scenario("mun-mission"))));
  viewer.overlays = {true, true, true, true, true, true, true};
  World unwatched = viewer.session.world();
  viewer.session.set_warp(10);
  for (int frame = 0; frame < 40; ++frame) {
    viewer.set_view(frame % 2 == 0 ? View::map : View::flight);
    viewer.step(0.0917, screen);
  }
  unwatched.advance_to(viewer.session.world().time());
  EXPECT_GT(unwatched.vessel_count(), 1);
  EXPECT_TRUE(bytes_of(unwatched) == bytes_of(viewer.session.world()));
}

TEST(PlaySession, WarpsToEachEventInTurnAndStopsThere) {
  PlaySession session(must(load_scenario("traffic")));
  for (const char* name : {"Mun", "Kerbin"}) {
    const Time due = session.trajectory().events.at(0).time;
    session.warp_to_next_event();
    play(session, 0.1);
    EXPECT_GT(session.warp().rate, 1000);
    for (int frame = 0; frame < 1000 && session.warp().rate > 1; ++frame) session.advance(0.1);
    EXPECT_NEAR(session.world().time() - due, session.world().step(), 1e-6);
    EXPECT_EQ(session.world().vessel(session.active()).body, testing::body_named(name).id);
  }
}

TEST(PlaySession, HighWarpStopsAtTheAir) {
  PlaySession session(must(load_scenario("traffic")));
  session.switch_to(must(session.world().find("Returning capsule")));
  session.shift_warp(100);
  EXPECT_EQ(session.warp().rate, PlaySession::warps.back());
  session.advance(1);
  EXPECT_EQ(session.warp().rate, 1);
  EXPECT_NEAR(session.world().vessel(session.active()).surface.altitude, 70e3, 1);
}

TEST(PlaySession, AQuickloadGoesBackToTheBit) {
  const std::string path = testing::write_file("quick.snap", "not a snapshot");
  PlaySession session(must(load_scenario("mun-mission")));
  play(session, 3);
  const std::string saved = bytes_of(session.world());
  session.quickload(path);
  EXPECT_THAT(last_entry(session), HasSubstr("quick.snap"));
  EXPECT_TRUE(bytes_of(session.world()) == saved) << "a bad file changes nothing";
  session.quicksave(path);
  EXPECT_THAT(last_entry(session), HasSubstr("a text file, not a snapshot"));
  session.quicksave(path, /*force=*/true);
  play(session, 30);
  session.quickload(path);
  EXPECT_TRUE(bytes_of(session.world()) == saved);
  EXPECT_NE(session.flying_pilot(), nullptr);
}

TEST(PlaySession, AReplayGoesBackAndForthToTheBitAndTakesNoOrders) {
  Scenario flown = must(load_scenario("mun-mission"));
  const Scenario start = flown;
  flown.world.record_commands();
  flown.world.advance(100);
  const Scenario recording = must(load_record_bytes(must(recording_bytes(start, flown.world))));
  Viewer viewer{PlaySession(recording)};
  for (const double time : {80.0, 10.5, 60.0, 0.0, 30.25}) {
    World straight = recording.world;
    straight.advance(time);
    viewer.seek = Time(time);
    viewer.step(0, screen);
    EXPECT_TRUE(bytes_of(viewer.session.world()) == bytes_of(straight)) << time;
    EXPECT_EQ(viewer.models().vessels().size(), time < 23 ? 1 : 3);
  }
  EXPECT_EQ(viewer.session.journal().entries().size(), 3)
      << "two stagings and the liftoff, once each";
  viewer.session.order(FireStage{viewer.session.active()});
  EXPECT_THAT(last_entry(viewer.session), HasSubstr("cannot be changed"));
  viewer.session.set_warp(1000);
  play(viewer.session, 1);
  EXPECT_EQ(viewer.session.world().time(), Time(100));
}

TEST(PlaySession, AQuicksaveKeepsTheTargetSasAndWarp) {
  PlaySession session(must(load_scenario("rendezvous")));
  session.set_target(must(session.world().find("Station")));
  session.choose_sas(SasMode::anti_target);
  session.set_warp(4);
  session.advance(0);
  const std::string path = testing::write_file("shared.snap", "");
  session.quicksave(path);
  Session saved(must(load_scenario(path)));
  EXPECT_EQ(saved.target(), session.target());
  EXPECT_EQ(saved.sas(saved.active()).mode, SasMode::anti_target);
  EXPECT_EQ(saved.warp().rate, 4);
}

}  // namespace
}  // namespace periapse::viewer
