#include "encounter/meetings.hpp"

namespace periapse::testing {
namespace {

Craft watcher(const std::string& fields) {
  return lone("watcher", "[[part_type]]\nname = 'watcher'\nbase = 'ball'\n" + fields);
}

Craft burner() {
  Craft craft = craft_from("part = [{ type = 'tank' }, { type = 'motor' }]" + plain_parts);
  craft.parts[1].set("engine", "ignited", 1);
  return craft;
}

TEST(Sensor, ReportsEntryAndExitAtAnySpeedWithNoForceAndNoFlight) {
  const Craft radar = watcher("sensor.range = 500");
  const Craft ball = lone("ball");
  Random random(20);
  for (int trial = 0; trial < 100; ++trial) {
    const double speed = random.log_uniform(1, 1e5);
    World world = deep_space();
    const VesselId owner = add_craft(world, radar, adrift, {}, random.direction());
    const VesselId other = add_craft(world, ball, adrift + State{{300, 0, -1000}, {0, 0, speed}});
    const Conic path = world.vessel(other).conic.value_or(Conic{});
    const std::vector<Event> events = run_until(world, 2000 / speed + 1);
    ASSERT_EQ(events.size(), 2U) << speed;
    EXPECT_EQ(std::tuple(events[0].kind, events[0].vessel, events[0].other),
              std::tuple(EventKind::region_entry, owner, other));
    EXPECT_NEAR(events[0].time.seconds() * speed, 600, 1e-3);
    EXPECT_NEAR(events[1].time.seconds() * speed, 1400, 0.02);
    EXPECT_EQ(world.vessel(other).state, path.state_at(world.time()));
  }
}

TEST(Sensor, AConeTurnsWithItsVessel) {
  World world = deep_space();
  add_craft(world,
            watcher("shapes = [{ sphere.radius = 0.5 }, { role = 'sensor', position = [0, 0, 50], "
                    "cone = { bottom_radius = 0, top_radius = 100, height = 100 } }]"),
            adrift, {}, {0, 0.01, 0});
  add_craft(world, lone("ball"), adrift + State{{50, 0, 0}, {}});
  const std::vector<Event> events = run_until(world, 400);
  ASSERT_EQ(events.size(), 2U);
  EXPECT_NEAR(events[0].time.seconds(), 100 * pi / 4, 1e-3);
  EXPECT_NEAR(events[1].time.seconds(), 300 * pi / 4, 0.03);
}

TEST(Sensor, ATubeDoesNotSeeIntoItsHollow) {
  World world = deep_space();
  add_craft(world,
            watcher("shapes = [{ sphere.radius = 0.5 }, { role = 'sensor', "
                    "cylinder = { radius = 100, inner_radius = 60, height = 50 } }]"),
            adrift);
  add_craft(world, lone("ball"), adrift + State{{10, 0, 0}, {1, 0, 0}});
  const std::vector<Event> events = run_until(world, 200);
  ASSERT_EQ(events.size(), 2U);
  EXPECT_NEAR(events[0].time.seconds(), 50, 1e-3);
  EXPECT_NEAR(events[1].time.seconds(), 90, 0.03);
}

TEST(Sensor, APassiveOneSeesOnlyThrustAndActiveSensors) {
  World world = deep_space();
  const VesselId listener =
      add_craft(world, watcher("sensor = { range = 1e4, is_active = false }"), adrift);
  const VesselId ship = add_craft(world, burner(), adrift + State{{100, 0, 0}, {}});
  EXPECT_TRUE(world.advance(10).empty());
  must(world.apply(SetControls{ship, {.throttle = 0.1}}));
  EXPECT_EQ(count_of(world.advance(1), EventKind::region_entry), 1);
  world = reloaded(world);
  must(world.apply(SetControls{ship, {}}));
  EXPECT_EQ(count_of(world.advance(1), EventKind::region_exit), 1);
  const VesselId radar =
      add_craft(world, watcher("sensor.range = 10"), adrift + State{{-100, 0, 0}, {}});
  const std::vector<Event> events = run_until(world, 20);
  ASSERT_EQ(events.size(), 1U);
  EXPECT_EQ(std::pair(events[0].vessel, events[0].other), std::pair(listener, radar));
  must(world.apply(PlaceVessel{radar, world.system().home(), State{{-1e6, 0, 0}, {0, 1, 0}}}));
  EXPECT_EQ(count_of(world.advance(1), EventKind::region_exit), 1);
}

TEST(Sensor, OneOnTheGroundSeesEachPassOverhead) {
  World world(still_world());
  add_craft(world, watcher("sensor.range = 3e5"), Resting{{0, 0, 0.5}});
  add_craft(world, lone("ball"),
            must(Conic::from_elements(kerbin_mu, {.semi_major_axis = 700e3, .mean_anomaly = pi})));
  const double period = 2 * pi * std::sqrt(700e3 * 700e3 * 700e3 / kerbin_mu);
  const std::vector<Event> events = run_until(world, 3 * period);
  ASSERT_EQ(events.size(), 6U);
  const double angle = std::acos((49e10 + 600'000.5 * 600'000.5 - 9e10) / (2 * 700e3 * 600'000.5));
  EXPECT_NEAR(events[4].time.seconds(), period * (2.5 - angle / (2 * pi)), 1e-3);
}

TEST(Exhaust, PushesAndHeatsAsFarAsTheThrottleReaches) {
  const auto blown = [](double throttle) {
    World world = deep_space();
    const VesselId ship = add_craft(world, burner(), adrift);
    const VesselId ball = add_craft(world, lone("ball"), adrift + State{{0, 0, -4}, {}});
    must(world.apply(SetControls{ship, {.throttle = throttle}}));
    world.advance(0.2);
    return std::pair(-world.vessel(ball).state.velocity.z,
                     world.vessel(ball).craft->parts[0].temperature);
  };
  const auto [speed, temperature] = blown(1);
  EXPECT_GT(speed, 0.5);
  EXPECT_LT(speed, 100e3 * 0.2 / 1000) << "it cannot take more than the thrust";
  EXPECT_GT(temperature, Part::room_temperature + 5);
  EXPECT_NEAR(blown(0.2).first, 0, 1e-9);
}

}  // namespace
}  // namespace periapse::testing
