#include "encounter/meetings.hpp"

namespace periapse::testing {
namespace {

TEST(Frame, AnyBudgetGivesTheBitsOfOneAdvance) {
  const Scenario scenario = must(load_scenario("mun-mission"));
  World whole = scenario.world;
  whole.advance(40);
  for (const double budget : {0.0, 2e-4, infinity}) {
    World world = scenario.world;
    int cut_short = 0;
    while (world.time() < Time(40)) {
      const Time before = world.time();
      const Frame frame = world.frame({std::min(1.0 / 30, (Time(40) - before) / 100), 100, budget});
      EXPECT_EQ(frame.advanced, world.time() - before);
      EXPECT_EQ(frame.times.controllers.size(), 1U);
      cut_short += frame.is_over_budget ? 1 : 0;
    }
    EXPECT_EQ(world.vessel(scenario.active).state, whole.vessel(scenario.active).state);
    EXPECT_TRUE(budget == 0 ? cut_short > 1000 : budget < infinity || cut_short == 0);
  }
}

std::pair<std::vector<Event>, std::vector<State>> play_busy(int threads, double budget) {
  World world = must(load_scenario("busy", {.executor = make_executor(threads)})).world;
  std::vector<Event> events;
  while (world.time() < Time(20)) {
    const Frame frame = world.frame({std::min(0.0333, Time(20) - world.time()), 1, budget});
    events.insert(events.end(), frame.events.begin(), frame.events.end());
  }
  for (int i = 1; i <= 20; ++i) {
    const Instruments lifter = world.instruments(must(world.find("Lifter " + std::to_string(i))));
    EXPECT_TRUE(lifter.thrust > 0 && lifter.dynamic_pressure > 1000) << i;
  }
  for (int i = 1; i <= 4; ++i)
    EXPECT_LT(world.instruments(must(world.find("Lander " + std::to_string(i)))).height, 50) << i;
  std::vector<State> states(world.vessel_count());
  world.states(states);
  return {events, states};
}

TEST(Frame, TheBusySceneIsTheSameAtAnyThreadCountAndBudget) {
  EXPECT_EQ(craft_at("big-station").parts.size(), 1000U);
  EXPECT_EQ(craft_at("lifter").parts.size(), 50U);
  const auto expected = play_busy(1, infinity);
  EXPECT_EQ(expected.second.size(), 100'025U);
  EXPECT_GE(count_of(expected.first, EventKind::region_entry), 20);
  EXPECT_TRUE(play_busy(2, infinity) == expected);
  EXPECT_TRUE(play_busy(2, 0) == expected);
}

/// Eats a unit of fuel a second, and makes up for the time on rails.
class LifeSupport final : public VesselSystem {
 public:
  [[nodiscard]] double period() const override { return 1; }
  void tick_vessel(const World& world, VesselId vessel, std::vector<Command>& commands) override {
    commands.emplace_back(AddResource{vessel, "fuel", -(world.time() - last_turns[vessel])});
    last_turns[vessel] = world.time();
  }
  [[nodiscard]] std::unique_ptr<Controller> clone() const override {
    return std::make_unique<LifeSupport>(*this);
  }
  [[nodiscard]] std::string kind() const override { return "life support"; }
  [[nodiscard]] std::string save() const override { return {}; }

  std::map<VesselId, Time> last_turns;
};

TEST(Frame, AHostsSystemTicksOnlyWhatFliesEachInItsOwnPhase) {
  World world = deep_space();
  const Craft tank = craft_from("part = [{ type = 'tank' }]" + plain_parts);
  for (int i = 0; i < 51; ++i) add_craft(world, tank, adrift + State{{100.0 * i, 0, 0}, {}});
  const ControllerId id = world.add_controller(std::make_unique<LifeSupport>());
  world.advance(1000);
  for (std::size_t i = 0; i < 50; ++i)
    must(world.apply(SetControls{VesselId::at(i), {.keep_flying = true}}));
  world.advance(3);
  const auto& turns = dynamic_cast<const LifeSupport&>(*world.controller(id)).last_turns;
  EXPECT_EQ(turns.size(), 50U);
  for (const auto& [vessel, time] : turns) {
    EXPECT_NEAR(time.seconds(), 1003 - 0.02 * vessel.value, 1e-9);
    EXPECT_NEAR(world.vessel(vessel).craft->parts[0].tanks[0].amount, 4000 - time.seconds(), 1e-9);
  }
}

TEST(Queries, AreRelativeToTheObserverAcrossBodies) {
  World world(kerbol());
  const Body& mun = body_named("Mun");
  const State far{{6e10, 0, 0}, {0, 4000, 0}};
  const auto add = [&](BodyId body, const State& state) {
    return must(
        world.apply(AddVessel{"crate", body, state, std::make_shared<const Craft>(lone("crate"))}));
  };
  const VesselId eye = add(kerbol()->root(), far);
  const VesselId seen = add(kerbol()->root(), far + State{{0, 0, 10.25}, {}});
  const VesselId lunar = add(mun.id, {{3e5, 0, 0}, {0, 460, 0}});
  const Observer observer = world.observer_at(eye);
  EXPECT_LT(length(world.pose(seen, observer).position - Vec3{0, 0, 10.25}), 1e-4);
  const std::vector<Neighbour> near = world.neighbours(observer, 100);
  ASSERT_EQ(near.size(), 2U);
  EXPECT_EQ(near[1].vessel, seen);

  const RayContact hit =
      world.cast_ray(observer, {{0.2, 0, 0}, {0, 0, 2}}, infinity, eye).value_or(RayContact{});
  EXPECT_EQ(std::pair(hit.vessel, hit.part), std::pair(seen, PartId::at(1)));
  EXPECT_NEAR(hit.distance, 9.75, 1e-4);
  EXPECT_FALSE(world.cast_ray(observer, {{0.6, 0, 0}, {0, 0, 1}}));
  EXPECT_FALSE(world.cast_ray(observer, {{}, {0, 0, 1}}, 9, eye));

  const Observer over_kerbin{kerbol()->home(), mun.orbit.state_at({}).position};
  EXPECT_LT(length(world.pose(lunar, over_kerbin).position - Vec3{3e5, 0, 0}), 1e-6);
  EXPECT_EQ(world.neighbours(over_kerbin, 4e5).at(0).vessel, lunar);
}

TEST(Queries, PosesMoveSmoothlyBetweenSteps) {
  Scenario scenario = must(load_scenario("mun-mission"));
  World& world = scenario.world;
  world.advance(12);
  const Observer observer = world.observer_at(scenario.active);
  for (int frame = 0; frame < 300; ++frame) {
    const Vec3 expected = world.pose(scenario.active, observer).position +
                          world.vessel(scenario.active).state.velocity / 144;
    world.frame({1.0 / 144});
    ASSERT_LT(length(world.pose(scenario.active, observer).position - expected), 2e-3) << frame;
  }
}

}  // namespace
}  // namespace periapse::testing
