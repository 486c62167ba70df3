// What is left alone must come to cost nothing, and stay whole and finite.
#include "periapse/records.hpp"
#include "support/flights.hpp"

namespace periapse::testing {
namespace {

constexpr double year = 426 * 6 * 3600.0;

const std::string ball = R"(part = [{ type = "ball" }]
  part_type = [{ name = "ball", mass = 500, shapes = [{ sphere.radius = 0.5 }] }])";

template <class Test>
int count_vessels(const World& world, const Test& test) {
  int count = 0;
  for (std::size_t i = 0; i < world.vessel_count(); ++i) count += test(VesselId::at(i)) ? 1 : 0;
  return count;
}

int count_stepping(const World& world) {
  return count_vessels(world, [&](VesselId id) { return world.instruments(id).is_stepping; });
}

void expect_finite(const World& world) {
  const auto is_lost = [&](VesselId id) {
    const VesselStatus vessel = world.vessel(id);
    return !std::isfinite(length(vessel.state.position) + length(vessel.state.velocity) +
                          length(vessel.spin));
  };
  EXPECT_EQ(count_vessels(world, is_lost), 0);
}

/// At its apoapsis, over the equator.
Conic orbit_between(const Body& body, double lowest, double highest) {
  const double axis = body.radius + (lowest + highest) / 2;
  return must(Conic::from_elements(body.mu, {.semi_major_axis = axis,
                                             .eccentricity = (highest - lowest) / (2 * axis),
                                             .mean_anomaly = pi}));
}

double axis_of(const World& world, VesselId id) {
  return world.vessel(id).conic.value_or(Conic{}).semi_major_axis();
}

TEST(Endurance, RealSavesRunTenYears) {
  SKIP_WITHOUT_CORPUS();
  for (const std::string name : {"1.0.5-pysfs", "1.12.3-kspdg-lbg1", "1.7.0-vieri-science"}) {
    SCOPED_TRACE(name);
    World world = must(load_scenario(corpus_path("saves/" + name + ".sfs"))).world;
    EXPECT_LT(world.advance(10 * year).size(), 1000U);
    EXPECT_EQ(count_stepping(world), 0);
    expect_finite(world);
  }
}

TEST(Endurance, EveryRealCraftStandsWholeAndStagesThrough) {
  SKIP_WITHOUT_CORPUS();
  for (const std::string& path : corpus_files("craft", ".craft")) {
    SCOPED_TRACE(path);
    Scenario scenario = must(load_scenario(path));
    World& world = scenario.world;
    must(world.apply(SetControls{scenario.active, {.keep_flying = true}}));
    EXPECT_TRUE(world.advance(3).empty());
    must(world.apply(SetControls{scenario.active, {.throttle = 1}}));
    while (world.apply(FireStage{scenario.active})) world.advance(0.04);
    expect_finite(world);
  }
}

TEST(Endurance, ABallRollsAsFarAsItsResistanceAllows) {
  World world(still_world());
  const VesselId id =
      add_craft(world, craft_from(ball), State{{0, 0, 600'000.5}, {2, 0, 0}}, {}, {0, 4, 0});
  world.advance(20);
  EXPECT_EQ(count_stepping(world), 0);
  // Its energy of 0.7 m v2 goes in turning against its weight on an arm of 1 cm.
  EXPECT_NEAR(world.vessel(id).state.position.x, 0.7 * 4 * 0.5 / (0.01 * 9.81), 0.2);
}

TEST(Endurance, LooseWheelsAndPipesComeToRest) {
  Random random(5);
  for (const std::string type : {"GearFree", "GearFixed", "SmallGearBay", "fuelLine"}) {
    World world(still_world());
    const Rotation attitude = random_rotation(random);
    add_craft(world, craft_from("part = [{ type = '" + type + "' }]"),
              State{{0, 0, 600'001}, {2, 0, 0}}, attitude, random.direction() * 10);
    world.advance(300);  // a free wheel may roll for three minutes
    EXPECT_EQ(count_stepping(world), 0) << type;
  }
}

TEST(Endurance, WhatIsWedgedAboveTheGroundComesToRest) {
  World world(still_world());
  const Craft post = craft_from(R"(part = [{ type = "post" }]
    [[part_type]]
    name = "post"
    mass = 1e6
    shapes = [{ cone = { bottom_radius = 1, top_radius = 0.5, height = 4 } }])");
  for (const double angle : {0.0, 2 * pi / 3, 4 * pi / 3})
    add_craft(world, post, State{{1.2 * std::cos(angle), 1.2 * std::sin(angle), 600'001.572}, {}});
  const VesselId id = add_craft(world, craft_from(ball), State{{0, 0, 600'002.5}, {}});
  world.advance(70);
  EXPECT_EQ(count_stepping(world), 0);
  // Each post starts 0.2 m from the middle, and leans away by 1 in 8.
  EXPECT_NEAR(world.vessel(id).surface.altitude, 8 * (0.5 * std::sqrt(65.0) / 8 - 0.2), 0.1);
}

TEST(Endurance, WheelsWithNoChargeNeverTurnIt) {
  World world = deep_space();
  const VesselId id = add_craft(world, craft_from("part = [{ type = 'sasModule' }]"), adrift);
  must(world.apply(SetControls{id, {.hold = Hold::prograde, .keep_flying = true}}));
  world.advance(10);
  EXPECT_EQ(world.vessel(id).spin, Vec3{});
}

TEST(Endurance, AnOrbitJustClearOfTheGroundStaysOnRails) {
  World world(still_world());
  const Conic low = orbit_between(world.system()[world.system().home()], 20, 300);
  const VesselId id = add_craft(world, craft_from(ball), low);
  must(world.apply(SetControls{id, {.keep_flying = true}}));
  world.advance(1);
  must(world.apply(SetControls{id, {}}));
  world.advance(1);
  ASSERT_EQ(count_stepping(world), 0);
  EXPECT_TRUE(world.advance(10 * year).empty());
  EXPECT_NEAR(axis_of(world, id), 600'160, 0.01);
}

TEST(Endurance, SkimmingTheAirOnRailsCostsWhatFlyingThroughItDoes) {
  const Conic orbit = orbit_between(body_named("Kerbin"), 68'800, 500e3);
  World world(kerbol());
  world.advance(0.55 * orbit.period());
  const VesselId id = add_craft(world, craft_from(ball), orbit, {}, {0.11, 0.07, 0.13});
  World flown = world;
  const double in_air = orbit.time_to_radius(670e3) + 1;
  constexpr int passes = 6;
  for (int pass = 0; pass < passes; ++pass) {
    const Time lowest = world.vessel(id).conic.value_or(Conic{}).next_passage(0, world.time());
    flown.advance_to(lowest - in_air);
    must(flown.apply(SetControls{id, {.keep_flying = true}}));
    flown.advance_to(lowest + in_air);
    must(flown.apply(SetControls{id, {}}));
    world.advance_to(lowest + 1);
    EXPECT_EQ(count_stepping(world), 0);
  }
  const double flown_loss = orbit.semi_major_axis() - axis_of(flown, id);
  EXPECT_GT(flown_loss, 100);
  EXPECT_NEAR((orbit.semi_major_axis() - axis_of(world, id)) / flown_loss, 1, 0.1);
}

TEST(Endurance, ACircleThatTouchesTheAirIsNeverStepped) {
  World world(kerbol());
  const Conic orbit = orbit_between(body_named("Kerbin"), 69'999.999, 70'000.001);
  const VesselId id = add_craft(world, craft_from(ball), orbit);
  world.advance(orbit.period() / 2);
  ASSERT_EQ(count_stepping(world), 0);
  world.advance(year);
  EXPECT_NEAR(axis_of(world, id), 670e3, 1);
}

TEST(Endurance, NeitherAdvancesNorASnapshotChangeASkimmingOrbit) {
  Scenario scenario{World(kerbol())};
  World& world = scenario.world;
  const VesselId id = scenario.active =
      add_craft(world, craft_from(ball), orbit_between(body_named("Kerbin"), 69'400, 500e3));
  World unbroken = world;
  unbroken.advance(2e5);
  run_until(world, 77'777, 1234.5);
  World resumed = must(load_record_bytes(must(snapshot_bytes(scenario)))).world;
  resumed.advance_to(Time(2e5));
  EXPECT_EQ(resumed.vessel(id).state.position, unbroken.vessel(id).state.position);
  EXPECT_LT(axis_of(resumed, id), 884'950 - 100);
}

/// On the Mun's own circle, `gap` outside its sphere, and `lower` than it.
Conic behind_the_mun(double gap, double lower) {
  const Body& mun = body_named("Mun");
  Elements elements = mun.orbit.elements_at({});
  elements.mean_anomaly -= 2 * std::asin((mun.soi_radius + gap) / 24e6);
  elements.semi_major_axis -= lower;
  elements.periapsis.reset();
  return must(Conic::from_elements(kerbin_mu, elements));
}

TEST(Endurance, WhatKeepsPaceWithASpheresEdgeCostsNothing) {
  World world(kerbol());
  must(world.apply(AddVessel{"escort", world.system().home(), behind_the_mun(0.01, 0)}));
  EXPECT_TRUE(world.advance(10 * year).empty());
}

TEST(Endurance, WhatCreepsUpOnASphereEntersItOnTime) {
  const Body& mun = body_named("Mun");
  World world(kerbol());
  must(world.apply(AddVessel{"escort", world.system().home(), behind_the_mun(100, 0.01)}));
  // A lower circle gains 1.5 n for each metre, along a path that slants to the line between them.
  const double slant = std::cos(std::asin(mun.soi_radius / 24e6));
  const double expected = 100 / (1.5 * 2 * pi / mun.orbit.period() * 0.01 * slant);
  const std::span<const Event> events = world.advance(1.01 * expected);
  ASSERT_FALSE(events.empty());
  EXPECT_EQ(events[0].kind, EventKind::soi_entry);
  EXPECT_NEAR(events[0].time.seconds() / expected, 1, 1e-3);
}

}  // namespace
}  // namespace periapse::testing
