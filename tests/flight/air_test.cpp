#include "support/flights.hpp"

namespace periapse::testing {
namespace {

/// From the Mun's height to a periapsis of 30 km, shortly before the air, tail first.
VesselId come_home(World& world, const std::string& parts) {
  const Conic path = must(Conic::from_elements(
      kerbin_mu,
      {.semi_major_axis = 6315e3, .eccentricity = 1 - 630.0 / 6315, .mean_anomaly = -0.02}));
  return add_craft(world, craft_from(parts), path,
                   Rotation::between({0, 0, -1}, path.state_at({}).velocity));
}

double amount_in(const Part& part) { return part.tanks.at(0).amount; }

TEST(Air, APodComesHomeFromTheMunBehindItsShield) {
  World world(kerbol());
  const VesselId id =
      come_home(world, R"(part = [{ id = "pod", type = "mk1pod_v2" }, { type = "HeatShield1" },
    { type = "parachuteSingle", above = "pod", stage = 0 }])");
  must(world.apply(FireStage{id}));
  double hottest_pod = 0;
  double hottest_shield = 0;
  while (world.vessel(id).conic) {
    world.advance(1);
    hottest_pod = std::max(hottest_pod, world.vessel(id).craft->parts.at(0).temperature);
    hottest_shield = std::max(hottest_shield, world.vessel(id).craft->parts.at(1).temperature);
  }
  world.advance(30);
  const VesselStatus pod = world.vessel(id);
  EXPECT_EQ(pod.situation, Situation::landed);
  ASSERT_EQ(pod.craft->parts.size(), 3U);
  EXPECT_GT(hottest_shield, 1500);
  EXPECT_LT(hottest_pod, 1200);
  EXPECT_LT(amount_in(pod.craft->parts[1]), 190);
  EXPECT_TRUE(pod.craft->parts[2].state<Parachute>().is_spent) << "the canopy is cut on the ground";
}

TEST(Air, ABareProbeDoesNot) {
  for (const std::string type : {"probeCoreOcto.v2", "probeCoreHex.v2", "probeCoreSphere.v2"}) {
    World world(kerbol());
    const VesselId id = come_home(world, "part = [{ type = '" + type + "' }]");
    EXPECT_EQ(count_of(world.advance(2000), EventKind::burned_up), 1) << type;
    EXPECT_GT(world.vessel(id).surface.altitude, 25e3);
  }
}

TEST(Air, DebrisDecaysAndDroppedBoostersFall) {
  World world(kerbol());
  const VesselId id = add_craft(
      world, craft_from("part = [{ type = 'fuelTank' }]"),
      must(Conic::from_elements(
          kerbin_mu, {.semi_major_axis = 680e3, .eccentricity = 0.025, .mean_anomaly = pi})));
  EXPECT_GT(count_of(world.advance(1e6), EventKind::atmosphere_entry), 1);
  EXPECT_EQ(world.vessel(id).situation, Situation::destroyed);

  Scenario launch = must(load_scenario("two-stage"));
  must(launch.world.apply(SetControls{launch.active, {.throttle = 1, .hold = Hold::attitude}}));
  must(launch.world.apply(FireStage{launch.active}));
  launch.world.advance(35);
  must(launch.world.apply(FireStage{launch.active}));
  EXPECT_EQ(count_of(launch.world.advance(200), EventKind::impact), 2);
}

class Cargo : public ::testing::Test {
 protected:
  /// A bay that falls through thick air, with a decoupler and a solar panel on its floor.
  Cargo() {
    Craft craft = craft_from(R"(part = [{ id = "bay", type = "ServiceBay.250.v2" },
      { id = "ring", type = "Decoupler.0", parent = "bay", parent_node = "bottom2", node = "bottom" },
      { id = "core", type = "probeCoreOcto.v2", above = "ring" }, { type = "solarPanels3", on = "core" }])");
    craft.control = 0;
    id = add_craft(world, craft, State{{0, 0, 610e3}, {0, 0, -1500}});
  }

  [[nodiscard]] const Part& part(std::size_t index) const {
    return world.vessel(id).craft->parts[index];
  }

  World world{kerbol()};
  VesselId id;
};

TEST_F(Cargo, FeelsNoAirUntilTheDoorsOpen) {
  world.advance(1);
  EXPECT_GT(part(0).temperature, 300);
  EXPECT_NEAR(part(2).temperature, Part::room_temperature, 1e-3);
  EXPECT_THAT(error_of(world.apply(Deploy{id, part(3).id})), HasSubstr("shielded"));
  must(world.apply(TriggerGroup{id, "bays"}));
  world.advance(0.5);
  EXPECT_THAT(world.shielded_parts(id), ElementsAre(false, false, false, false));
  EXPECT_GT(std::abs(part(2).temperature - Part::room_temperature), 1);
  must(world.apply(Deploy{id, part(3).id}));
  EXPECT_EQ(count_of(world.advance(2.1), EventKind::part_broken), 1);
}

TEST_F(Cargo, AdriftInsideIsStillShielded) {
  must(world.apply(PlaceVessel{id, kerbol()->home(), State{{0, 0, 665e3}, {500, 0, 0}}}));
  must(world.apply(Decouple{id, part(1).id, 0}));
  const VesselId loose = VesselId::at(1);
  must(world.apply(PlaceVessel{
      loose, kerbol()->home(),
      world.vessel(loose).state + State{world.vessel(loose).attitude * Vec3{0, 0, 0.2}, {}}}));
  EXPECT_THAT(world.shielded_parts(loose), ElementsAre(true, true));
  const auto energy = [&](VesselId vessel) {
    return 1 / world.vessel(vessel).conic.value_or(Conic{}).semi_major_axis();
  };
  const double bay = energy(id);
  const double cargo = energy(loose);
  world.advance(0.04);
  EXPECT_LT(std::abs(energy(loose) - cargo), 0.01 * (energy(id) - bay));
  world.advance(5);
  EXPECT_THAT(world.shielded_parts(loose), ElementsAre(true, true)) << "the walls keep it in";
}

TEST(Air, AVesselThatAbsurdFiguresOverwhelmIsWreckedWhereItWas) {
  Craft craft = craft_at("lander");
  auto physics = std::make_shared<Physics>();
  physics->drag_multiplier = 1e308;
  craft.physics = physics;
  World world(must(load_system()));
  const VesselId id = add_craft(world, craft, State{{605e3, 0, 0}, {0, 500, 0}});
  world.advance(100);
  EXPECT_EQ(world.vessel(id).situation, Situation::destroyed);
  EXPECT_LT(length(world.vessel(id).state.position - Vec3{605e3, 0, 0}), 1e3);
}

}  // namespace
}  // namespace periapse::testing
