// The expected bits are always those of a run that no snapshot has touched.
#include "records/runs.hpp"
#include "support/thread_executor.hpp"
#include "support/traffic.hpp"

namespace periapse::testing {
namespace {

/// Seeded moments, half of them on the grid, and the instant of each command and just after it.
std::vector<Time> moments_of(const Trial& run, double duration, int count) {
  Random random(7);
  const Time start = run.scenario.world.time();
  std::vector<Time> moments = {start};
  for (int i = 0; i < count; ++i) {
    const Time moment = start + random.uniform(0, duration);
    moments.push_back(i % 2 == 0 ? moment : std::max(start, Time(std::floor(moment.seconds()))));
  }
  for (const TimedCommand& command : run.script)
    moments.insert(moments.end(), {command.time, command.time + 0.001});
  std::ranges::sort(moments);
  return moments;
}

/// Saves and opens one run at each moment, and cuts its time differently from the other's. Returns
/// the unbroken one.
Trial expect_continuity(const Trial& start, double duration, int count) {
  const Time end = start.scenario.world.time() + duration;
  Trial unbroken = start;
  unbroken.go_to(end);

  Trial broken = start;
  Random random(3);
  for (const Time moment : moments_of(start, duration, count)) {
    broken.go_to(moment, duration * random.log_uniform(1e-3, 1));
    const auto before = bits_of(broken.scenario.world);
    broken.scenario = reopened(broken.scenario, {random.chance(0.3) ? make_executor(2) : nullptr});
    EXPECT_TRUE(bits_of(broken.scenario.world) == before) << "at " << moment.seconds();
  }
  broken.go_to(end);
  EXPECT_TRUE(bits_of(broken.scenario.world) == bits_of(unbroken.scenario.world));
  EXPECT_EQ(broken.events, unbroken.events);
  EXPECT_TRUE(must(snapshot_bytes(broken.scenario)) == must(snapshot_bytes(unbroken.scenario)));
  return unbroken;
}

/// Over the equator at zero longitude, at rest against the ground.
AddVessel dropped(const std::string& parts, const Body& body, double altitude) {
  return {"Dropped", body.id, body.surface_state({0, 0, altitude}, {}),
          std::make_shared<const Craft>(craft_from(parts)),
          Rotation::between({0, 0, 1}, {1, 0, 0})};
}

TEST(Continuity, AnAscentWithStagingAndFallingDebris) {
  const Trial run = expect_continuity(scripted_ascent(), 60, 20);
  EXPECT_TRUE(run.saw(EventKind::liftoff));
  EXPECT_TRUE(run.saw(EventKind::impact));
}

TEST(Continuity, ALandingUnderAParachute) {
  Trial run{{World(kerbol())}};
  run.script = {
      {Time(0), dropped("part = [{ id = 'pod', type = 'mk1pod_v2' }, { type = 'parachuteSingle', "
                        "above = 'pod', stage = 0 }]",
                        body_named("Kerbin"), 300)},
      {Time(0.25), FireStage{VesselId::at(0)}}};
  const Trial end = expect_continuity(run, 120, 20);
  EXPECT_TRUE(end.saw(EventKind::landed) || end.saw(EventKind::splashed));
}

TEST(Continuity, ALandingOnAHeightMapBesideLevelledGround) {
  const auto system = must(load_system(
      write_file("hills.toml",
                 "[[body]]\nname = 'Rock'\nmu = 1e9\nradius = 2e4\nrotation_period = 9000\n"
                 "[body.terrain]\nheight_map = [[0, 100, 900, 50], [30, 300, 700, 0]]")));
  const Body& rock = system->bodies()[0];
  Trial run{{World(system)}};
  const std::string block = "part = [{ type = 'pod' }]\n" + plain_parts;
  AddVessel neighbour = dropped(block, rock, 0);
  neighbour.placement = Resting{{0.004, 0, 510}};
  run.script = {{Time(0), neighbour}, {Time(0), dropped(block, rock, 512)}};
  EXPECT_TRUE(expect_continuity(run, 20, 16).saw(EventKind::landed));
}

TEST(Continuity, DockingDoorsPlansAndATumbleOnRails) {
  const auto module = std::make_shared<const Craft>(craft_from(
      R"(part = [{ id = "core", type = "probeStackSmall" }, { type = "dockingPort2", above = "core" },
      { type = "ServiceBay_125_v2", below = "core" }, { type = "dockingPort2", node = "bottom" }])"));
  const State orbit{{700e3, 0, 0}, {0, 2300, 0}};
  const VesselId a = VesselId::at(0);
  const VesselId b = VesselId::at(1);
  const BodyId home = kerbol()->home();
  Trial run{{World(kerbol())}};
  run.script = {{Time(0), AddVessel{"A", home, orbit, module, {}, {0.1, 0, 0.2}}},
                {Time(0), AddVessel{"B", home, orbit + State{{0, 0, 2}, {}}, module}},
                {Time(0.5), Dock{a, PartId::at(1), b, PartId::at(7)}},
                {Time(1), SetNodes{a, {{Time(900), 10, 2, 3}}}},
                {Time(20.005), TriggerGroup{a, "bays"}},
                {Time(21), Deploy{a, PartId::at(2), false}},
                {Time(40), Decouple{a, PartId::at(1)}},
                {Time(50), SetControls{b, {.hold = Hold::prograde}}}};
  const Trial end = expect_continuity(run, 200, 8);
  EXPECT_EQ(reopened(end.scenario).world.nodes(a)[0], (Node{Time(900), 10, 2, 3}));
  EXPECT_EQ(end.scenario.world.vessel(b).name, "B");
}

TEST(Continuity, BareObjectsAcrossSpheresOfInfluence) {
  const Trial run = expect_continuity({{make_traffic(300)}}, 2e6, 8);
  EXPECT_TRUE(run.saw(EventKind::soi_entry));
  EXPECT_TRUE(run.saw(EventKind::impact));
}

TEST(Continuity, TheWholeMunMission) {
  const Trial start{must(load_scenario("mun-mission"))};
  expect_continuity(start, 300, 6);
  const Scenario end = reopened(expect_continuity(start, 1.5e5, 12).scenario);
  EXPECT_EQ(dynamic_cast<const Pilot&>(*end.world.controller(end.pilot)).status(),
            Pilot::Status::succeeded);
}

TEST(Continuity, RealSaves) {
  SKIP_WITHOUT_CORPUS();
  for (const std::string& path : corpus_files("saves", ".sfs")) {
    SCOPED_TRACE(path);
    const Trial run = expect_continuity({must(load_scenario(path))}, 20, 1);
    EXPECT_TRUE(reopened(run.scenario).has_game_axes);
  }
}

TEST(Continuity, SavingChangesNothing) {
  Trial plain = scripted_ascent();
  Trial saved = plain;
  plain.go_to(Time(2));
  for (const double moment : {0.5, 1.03, 2.0}) {
    saved.go_to(Time(moment));
    must(snapshot_bytes(saved.scenario));
  }
  EXPECT_TRUE(bits_of(saved.scenario.world) == bits_of(plain.scenario.world));
}

TEST(Threads, ASnapshotGoesOnWithAnotherExecutor) {
  Trial plain{{make_traffic(200)}};
  Trial threaded{reopened(plain.scenario, {std::make_shared<ThreadExecutor>(3)})};
  plain.go_to(Time(1e6));
  threaded.go_to(Time(1e6), 3e5);
  EXPECT_TRUE(bits_of(threaded.scenario.world) == bits_of(plain.scenario.world));
  EXPECT_EQ(threaded.events, plain.events);
}

}  // namespace
}  // namespace periapse::testing
