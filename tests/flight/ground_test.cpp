#include <sstream>

#include "support/flights.hpp"

namespace periapse::testing {
namespace {

constexpr double surface_gravity = kerbin_mu / (600e3 * 600e3);

const std::string lander =
    R"(part = [{ type = "mk1pod_v2" }, { id = "tank", type = "fuelTankSmall" },
  { type = "liquidEngine3_v2" }, { type = "landingLeg1", on = "tank", height = -0.3, symmetry = 4 }])";

std::string pillar(double height) {
  return "part = [{ type = 'pillar' }]\n[[part_type]]\nname = 'pillar'\nmass = "
         "500\ncrash_tolerance = 10\n"
         "shapes = [{ slab.size = [1, 1, " +
         std::to_string(height) + "] }]\n";
}

/// A small moon whose ground rises toward the east, at longitude 0.
std::shared_ptr<const System> hillside(double degrees) {
  constexpr double radius = 2000;
  const double rise = std::tan(to_radians(degrees)) * radius * pi / 4;
  std::ostringstream text;
  text << "[[body]]\nname = 'Hill'\nsurface_gravity = 1.63\nrotation_period = 1e5\nradius = "
       << radius << "\nterrain.height_map = [[0, " << -rise << ", " << rise << ", 0]]\n";
  return must(load_system(write_file("hill.toml", text.str())));
}

double lean_of(const World& world, VesselId id) {
  return to_degrees(
      std::acos(dot(world.instruments(id).nose, normalized(world.vessel(id).state.position))));
}

double distance_between(const SurfacePoint& a, const SurfacePoint& b, double radius) {
  return length({(a.latitude - b.latitude) * radius, (a.longitude - b.longitude) * radius,
                 a.altitude - b.altitude});
}

TEST(Ground, ALanderStandsAnHourOnATenDegreeSlopeAndNeverCreeps) {
  World world(hillside(10));
  const VesselId id = add_craft(world, craft_from(lander), State{{2003.5, 0, 0}, {}},
                                Rotation::about({0, pi / 2, 0}));
  EXPECT_EQ(count_of(world.advance(60), EventKind::landed), 1);
  EXPECT_FALSE(world.instruments(id).is_stepping);
  EXPECT_NEAR(lean_of(world, id), 10, 1);
  const SurfacePoint place = world.vessel(id).surface;

  World awake = world;
  must(awake.apply(SetControls{id, {.keep_flying = true}}));
  awake.advance(60);
  EXPECT_LT(distance_between(awake.vessel(id).surface, place, 2000), 0.01)
      << "even when it is stepped";

  EXPECT_TRUE(world.advance(3600).empty());
  EXPECT_EQ(distance_between(world.vessel(id).surface, place, 2000), 0);
  EXPECT_NEAR(lean_of(world, id), 10, 1);
  EXPECT_EQ(world.vessel(id).craft->parts.size(), 7U);
}

TEST(Ground, APillarTipsOnlyWhenItsCentreIsPastItsEdge) {
  // On 10 degrees, a base of 1 m bears a height of up to 1 / tan 10 = 5.67 m.
  for (const double height : {5.2, 6.2}) {
    Scenario scenario =
        standing("[[vessel]]\nsurface = { latitude = 0, longitude = 0 }\ncraft = '" +
                     write_file("pillar.toml", pillar(height)) + "'",
                 {.system = hillside(10)});
    must(scenario.world.apply(SetControls{scenario.active, {.keep_flying = true}}));
    scenario.world.advance(40);
    EXPECT_NEAR(lean_of(scenario.world, scenario.active), height < 5.67 ? 10 : 100, 1);
  }
}

TEST(Ground, ABoxSlidesAsFarAsItsFrictionAllows) {
  World world(still_world());
  const VesselId id =
      add_craft(world, craft_from(pillar(0.2)), State{{0, 0, 600'000.1}, {8, 0, 0}});
  world.advance(10);
  EXPECT_NEAR(world.vessel(id).state.position.x, 64 / (2 * 0.7 * surface_gravity), 0.1);
  EXPECT_EQ(world.vessel(id).situation, Situation::landed);
}

TEST(Ground, APartSurvivesItsCrashToleranceAndNoMore) {
  for (const double speed : {9.5, 10.5}) {
    World world(still_world());
    const double drop = speed * speed / (2 * surface_gravity);
    const VesselId id =
        add_craft(world, craft_from(pillar(1)), State{{0, 0, 600'000.5 + drop}, {}});
    const std::vector<Event> events = run_until(world, 10);
    EXPECT_EQ(world.vessel(id).situation, speed < 10 ? Situation::landed : Situation::destroyed);
    EXPECT_EQ(events.back().kind, speed < 10 ? EventKind::landed : EventKind::impact);
  }
}

TEST(Ground, WhatBreaksInTheMiddleSplitsTheVessel) {
  World world(still_world());
  const VesselId id = add_craft(
      world, craft_from(R"(part = [{ type = "tough" }, { type = "frail" }, { type = "tough" }]
    part_type = [{ name = "tough", mass = 100, crash_tolerance = 50, shapes = [{ slab.size = [1, 1, 1] }] },
      { name = "frail", mass = 100, crash_tolerance = 2, shapes = [{ slab.size = [2, 2, 1] }] }])"),
      State{{0, 0, 600'003}, {}}, Rotation::about({pi / 2, 0, 0}));
  EXPECT_EQ(count_of(world.advance(20), EventKind::part_broken), 1);
  ASSERT_EQ(world.vessel_count(), 2U);
  for (const VesselId piece : {id, VesselId::at(1)}) {
    EXPECT_EQ(world.vessel(piece).craft->parts.size(), 1U);
    EXPECT_NEAR(world.vessel(piece).surface.altitude, 0.5, 0.01);
  }
}

TEST(Ground, LegsSagAsTheirSpringsSay) {
  Scenario scenario = standing(lander, {.system = still_world()});
  const double unloaded = scenario.world.vessel(scenario.active).surface.altitude;
  must(scenario.world.apply(SetControls{scenario.active, {.keep_flying = true}}));
  scenario.world.advance(10);
  // At one g they use 1 / 2.5 of their travel of 0.75 m.
  EXPECT_NEAR(unloaded - scenario.world.vessel(scenario.active).surface.altitude, 0.3, 0.005);
}

TEST(Ground, ACrateFloatsAtTheDraughtOfArchimedes) {
  World world(still_world("terrain = { ocean = true, height_map = [[-100]] }"));
  const VesselId id = add_craft(world, craft_from(R"(part = [{ type = "crate" }]
    [[part_type]]
    name = "crate"
    mass = 2000
    shapes = [{ slab.size = [2, 2, 2] }])"),
                                State{{0, 0, 600'003}, {}});
  EXPECT_EQ(count_of(world.advance(120), EventKind::splashed), 1);
  EXPECT_EQ(world.vessel(id).situation, Situation::splashed);
  EXPECT_NEAR(world.vessel(id).surface.altitude, 1 - 2000 / (1000.0 * 4), 0.02);
}

TEST(Ground, ACapsuleFloatsWithItsShieldAndParachute) {
  World world(still_world("terrain = { ocean = true, height_map = [[-5000]] }"));
  const VesselId id = add_craft(world, craft_from(R"(part = [{ id = "pod", type = "mk1pod_v2" },
    { type = "HeatShield1" }, { type = "parachuteSingle", above = "pod" }])"),
                                State{{0, 0, 600'002}, {}});
  EXPECT_EQ(count_of(world.advance(120), EventKind::splashed), 1);
  EXPECT_GT(world.vessel(id).surface.altitude, -1.5);
}

class Taxi : public ::testing::Test {
 protected:
  /// In a vacuum, rolling nose first along x.
  Taxi() {
    const Scenario parked = must(load_scenario("aeroplane", {.system = system}));
    const VesselStatus plane = parked.world.vessel(parked.active);
    const Vec3 nose = parked.world.instruments(parked.active).nose;
    id = add_craft(world, *plane.craft, State{plane.state.position, nose * 10}, plane.attitude);
    world.advance(2);
  }

  std::shared_ptr<const System> system = still_world();
  World world{system};
  VesselId id;
};

TEST_F(Taxi, WheelsRollFreelyAndBrake) {
  const double speed = ground_speed(world, id);
  world.advance(10);
  EXPECT_NEAR(speed - ground_speed(world, id), 10 * 0.015 * surface_gravity, 0.05);
  must(world.apply(SetControls{id, {.brakes = true}}));
  world.advance(5);
  EXPECT_FALSE(world.instruments(id).is_stepping);
  EXPECT_EQ(world.vessel(id).craft->parts.size(), 13U);
}

TEST_F(Taxi, WheelsBrakeAsWellOnTheirBumpStops) {
  const auto braking = [&](double spring) {
    World copy = world;
    const Craft craft = *copy.vessel(id).craft;
    for (const Part& part : craft.parts) {
      if (part.type->has<Wheel>())
        must(copy.apply(SetField{id, part.id, "wheel", "spring", spring}));
    }
    copy.advance(3);
    const double speed = ground_speed(copy, id);
    must(copy.apply(SetControls{id, {.brakes = true}}));
    copy.advance(0.8);
    return speed - ground_speed(copy, id);
  };
  EXPECT_NEAR(braking(0.05), braking(1), 0.1 * braking(1));
}

TEST_F(Taxi, SteeringRightTurnsItRight) {
  const Instruments before = world.instruments(id);
  must(world.apply(SetControls{id, {.wheel_steering = 0.05}}));
  world.advance(3);
  EXPECT_GT(
      dot(normalized(world.instruments(id).surface_velocity), cross(before.nose, before.roof)),
      0.05);
}

TEST(Ground, ClampsHoldARocketUntilTheyAreStaged) {
  Scenario scenario =
      standing(R"(part = [{ type = "mk1pod_v2" }, { id = "tank", type = "fuelTank" },
    { type = "liquidEngine2_v2", stage = 1 }, { type = "launchClamp1", on = "tank", symmetry = 2, stage = 0 }])");
  World& world = scenario.world;
  const VesselId id = scenario.active;
  const SurfacePoint place = world.vessel(id).surface;
  must(world.apply(SetControls{id, {.throttle = 1}}));
  must(world.apply(FireStage{id}));
  world.advance(3);
  EXPECT_GT(world.instruments(id).thrust, 100e3);
  EXPECT_LT(distance_between(world.vessel(id).surface, place, 600e3), 0.1);
  must(world.apply(FireStage{id}));
  EXPECT_EQ(count_of(world.advance(3), EventKind::liftoff), 1);
  EXPECT_GT(world.instruments(id).height, 100);
  EXPECT_EQ(world.vessel(VesselId::at(1)).situation, Situation::landed);
  EXPECT_FALSE(world.instruments(VesselId::at(1)).is_stepping);
}

TEST(Ground, EveryLandedVesselOfTheRealSavesFindsGroundUnderIt) {
  SKIP_WITHOUT_CORPUS();
  int landed = 0;
  for (const std::string name : {"1.5.1-chinese-duna.sfs", "1.7.0-vieri-science.sfs"}) {
    World world = must(load_scenario(corpus_path("saves/" + name))).world;
    const World before = world;
    std::vector<VesselId> ids;
    for (std::size_t i = 0; i < world.vessel_count(); ++i) {
      if (world.vessel(VesselId::at(i)).situation == Situation::landed)
        ids.push_back(VesselId::at(i));
    }
    for (const VesselId id : ids)
      must(world.apply(SetControls{id, {.brakes = true, .keep_flying = true}}));
    world.advance(1);
    for (const VesselId id : ids) {
      EXPECT_NEAR(world.vessel(id).surface.altitude, before.vessel(id).surface.altitude, 1.5)
          << world.vessel(id).name;
      EXPECT_EQ(world.vessel(id).craft->parts.size(), before.vessel(id).craft->parts.size());
      ++landed;
    }
  }
  EXPECT_GT(landed, 5);
}

TEST(Ground, FrictionIsTheSameOnEveryHeading) {
  for (const double degrees : {0, 20, 45, 110, 225}) {
    World world(still_world());
    const Vec3 heading{std::cos(to_radians(degrees)), std::sin(to_radians(degrees)), 0};
    const Vec3 start{0, 0, 600'000.1};
    const VesselId id = add_craft(world, craft_from(pillar(0.2)), State{start, heading * 20});
    world.advance(5);
    const Vec3 slid = world.vessel(id).state.position - start;
    EXPECT_NEAR(dot(slid, heading), 20 * 20 / (2 * 0.7 * surface_gravity), 0.3);
    EXPECT_NEAR(cross(slid, heading).z, 0, 0.05);
  }
}

TEST(Ground, GroundThatWasLevelledForAVesselGoesWithIt) {
  Scenario scenario = standing(lander);
  World& world = scenario.world;
  const VesselStatus first = world.vessel(scenario.active);
  const SurfacePoint pad = first.surface;
  const AddVessel on_the_pad{"new", first.body, Resting{pad},
                             std::make_shared<const Craft>(*first.craft), first.attitude};
  const double height = world.ground_height(first.body, pad);
  SurfacePoint raised = pad;
  raised.altitude += 0.5;
  raised.longitude += 1e-6;
  must(world.apply(PlaceVessel{scenario.active, on_the_pad.body, Resting{raised}}));
  ASSERT_NEAR(world.ground_height(on_the_pad.body, pad), height + 0.5, 1e-3);

  World shared = world;
  AddVessel neighbour = on_the_pad;
  neighbour.placement = Resting{{raised.latitude, raised.longitude + 20 / 600e3, raised.altitude}};
  must(shared.apply(neighbour));
  must(shared.apply(RemoveVessel{scenario.active}));
  EXPECT_NEAR(shared.ground_height(on_the_pad.body, pad), height + 0.5, 1e-3) << "it bears another";

  must(world.apply(RemoveVessel{scenario.active}));
  must(world.apply(on_the_pad));
  for (const double metres : {0.0, 0.3, 1.0, 5.0, 60.0})
    EXPECT_EQ(world.ground_height(on_the_pad.body, {pad.latitude, pad.longitude + metres / 600e3}),
              height);
}

}  // namespace
}  // namespace periapse::testing
