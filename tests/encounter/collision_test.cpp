#include "encounter/meetings.hpp"
#include "rails/conjunction.hpp"
#include "support/thread_executor.hpp"

namespace periapse::testing {
namespace {

/// Two balls whose surfaces touch, or clear each other, at a chosen instant; run back from there.
struct Crossing {
  Time time;
  std::array<Conic, 2> paths;
  double speed;

  Crossing(Random& random, double lead, bool hits)
      : time(lead + random.uniform(0, 0.02)), speed(random.log_uniform(0.1, 1e4)) {
    const Vec3 up = random.direction();
    const State first{up * random.uniform(2e6, 4e6),
                      normalized(cross(up, random.direction())) * random.uniform(1000, 1200)};
    const Vec3 way = random.direction();
    const Vec3 aside = normalized(cross(way, random.direction()));
    const double off = random.uniform(0, 0.9);
    const Vec3 offset = hits ? aside * off - way * std::sqrt(1 - off * off) : aside * 2;
    paths = {must(Conic::from_state(kerbin_mu, first, time)),
             must(Conic::from_state(kerbin_mu, first + State{offset, way * speed}, time))};
  }
};

std::optional<Time> first_collision(std::span<const Event> events) {
  const auto found = std::ranges::find(events, EventKind::collision, &Event::kind);
  return found == events.end() ? std::nullopt : std::optional(found->time);
}

TEST(Collision, EveryPlantedCrossingOnRailsHitsOnTimeAndNoNearMissDoes) {
  const Craft ball = lone("ball");
  Random random(14);
  for (int trial = 0; trial < 1000; ++trial) {
    const bool hits = trial % 2 == 0;
    const Crossing crossing(random, random.log_uniform(1, 100), hits);
    World world(kerbol());
    for (const Conic& path : crossing.paths) add_craft(world, ball, path, random_rotation(random));
    const auto time = first_collision(world.advance_to(crossing.time + 30));
    ASSERT_EQ(time.has_value(), hits) << trial << " at " << crossing.speed;
    ASSERT_NEAR(time.value_or(crossing.time) - crossing.time, 0, 1e-3 / crossing.speed) << trial;
  }
}

TEST(Collision, EveryPlantedCrossingUnderThrustToo) {
  const Craft rocket = lone("rocket", R"([[resource]]
    name = "fuel"
    unit_mass = 1
    [[part_type]]
    name = "rocket"
    base = "ball"
    tanks = [{ resource = "fuel", amount = 100 }]
    engines = [{ thrust = 20, isp = 300, propellants = [{ resource = "fuel" }] }])");
  const Craft ball = lone("ball");
  Random random(15);
  for (int trial = 0; trial < 1000; ++trial) {
    const bool hits = trial % 2 == 0;
    const Crossing crossing(random, 1, hits);
    World world(kerbol());
    const VesselId id = add_craft(world, rocket, crossing.paths[0], random_rotation(random));
    must(world.apply(SetEngine{id, part_id(world, id, 0), true}));
    must(world.apply(SetControls{id, {.throttle = 1}}));
    // A rehearsal alone tells where thrust has put it by then.
    World alone = world;
    alone.advance_to(crossing.time);
    const State apart =
        crossing.paths[1].state_at(crossing.time) - crossing.paths[0].state_at(crossing.time);
    add_craft(world, ball,
              must(Conic::from_state(kerbin_mu, alone.vessel(id).state + apart, crossing.time)));
    const auto time = first_collision(world.advance_to(crossing.time + 1));
    ASSERT_EQ(time.has_value(), hits) << trial << " at " << crossing.speed;
    ASSERT_NEAR(time.value_or(crossing.time) - crossing.time, 0, 1e-3 / crossing.speed) << trial;
  }
}

TEST(Collision, AMeetingManyOrbitsAheadIsFoundInOneAdvance) {
  const Craft crate = lone("crate");
  Random random(16);
  for (int trial = 0; trial < 60; ++trial) {
    const Time time(random.uniform(1e5, 5e6));
    const State first{{800e3, 0, 0}, {random.uniform(-50, 50), 2110, 0}};
    const double tilt = trial % 3 == 0 ? 0 : (trial % 3 == 1 ? random.log_uniform(1e-6, pi) : pi);
    const State second{first.position,
                       Rotation::about({tilt, 0, 0}) *
                           Vec3{random.uniform(-50, 50), random.uniform(2120, 2400), 0}};
    World world(kerbol());
    const std::array paths = {must(Conic::from_state(kerbin_mu, first, time)),
                              must(Conic::from_state(kerbin_mu, second, time))};
    for (const Conic& path : paths) add_craft(world, crate, path);
    // Orbits in one plane may well meet before then.
    const Time found = first_collision(world.advance(1e7)).value_or(Time());
    EXPECT_LE(found - time, 0) << trial;
    EXPECT_LT(length(paths[0].state_at(found).position - paths[1].state_at(found).position),
              std::sqrt(3.0) + 0.01)
        << trial;
  }
}

TEST(Collision, ScreeningNeverRulesOutATimeWhenTwoAreNear) {
  Random random(17);
  int approaches = 0;
  for (int trial = 0; trial < 30000; ++trial) {
    const double distance = random.log_uniform(5, 1e5);
    const Time time(random.log_uniform(100, 1e6));
    const Vec3 place = random.direction() * random.uniform(7e5, 3e6);
    const Vec3 circling =
        any_perpendicular(normalized(place)) * std::sqrt(kerbin_mu / length(place));
    const State first{place, circling + random.direction() * random.log_uniform(0.01, 3000)};
    const Vec3 change = random.direction() * random.log_uniform(1e-3, 3000);
    const State second{first.position + random.direction() * (0.99 * distance),
                       (random.chance(0.2) ? -first.velocity : first.velocity) + change};
    const Path a(must(Conic::from_state(kerbin_mu, first, time)));
    const Path b(must(Conic::from_state(kerbin_mu, second, time)));
    const Time from = time - random.log_uniform(1, 1e8);
    const auto conjunction = Conjunction::between(a, b, distance, from);
    if (!conjunction) FAIL() << trial;

    ASSERT_LE(conjunction->clear_until(a, b, from) - time, 1e-6) << trial;
    approaches += conjunction->clear_until(a, b, from) > from ? 1 : 0;
  }
  EXPECT_GT(approaches, 15000);
}

TEST(Collision, AGentleOnePushesAndKeepsBothMomenta) {
  World world = deep_space();
  Craft heavy = lone("crate");
  heavy.parts[0].dry_mass = 3000;
  const VesselId light = add_craft(world, lone("crate"), adrift + State{{0, 0, -3}, {0, 0, 2}});
  World glancing = world;
  const VesselId other = add_craft(world, heavy, adrift);
  const std::vector<Event> events = run_until(world, 5);
  ASSERT_EQ(events.size(), 2U);
  EXPECT_EQ(std::tuple(events[0].vessel, events[0].other, events[1].vessel),
            std::tuple(light, other, other));
  EXPECT_NEAR(events[0].time.seconds(), 1, 1e-4);
  for (const VesselId id : {light, other}) {
    EXPECT_NEAR(world.vessel(id).state.velocity.z, 0.5, 1e-3);
    EXPECT_LT(length(world.vessel(id).spin), 1e-3) << "face to face, nothing turns";
  }

  add_craft(glancing, heavy, adrift + State{{0.7, 0.1, 0}, {}}, Rotation::about({0.3, 0.2, 0}),
            {0.1, 0, 0.5});
  const Totals before = totals_of(glancing, adrift);
  EXPECT_GE(count_of(glancing.advance(5), EventKind::collision), 2);
  const Totals after = totals_of(glancing, adrift + State{adrift.velocity * 5, {}});
  EXPECT_LT(length(after.momentum - before.momentum), 1e-6);
  EXPECT_LT(length(after.angular_momentum - before.angular_momentum), 1e-4);
}

TEST(Collision, AHardOneBreaksWhatIsHitAndLeavesTheRest) {
  World world(kerbol());
  const State orbit{{700e3, 0, 0}, {0, 2300, 0}};
  const VesselId tower =
      add_craft(world,
                craft_from("part = [{ type = 'crate' }, { type = 'crate' }, { type = 'crate' }]" +
                           meeting_parts),
                orbit);
  const VesselId bullet = add_craft(
      world,
      lone("ball", "[[part_type]]\nname = 'ball'\nmass = 1\nshapes = [{ sphere.radius = 0.1 }]"),
      orbit + State{{0, 31, 0}, {0, -3000, 0}});
  const std::vector<Event> events = run_until(world, 1);
  EXPECT_EQ(events.at(0).part, PartId::at(1));
  EXPECT_EQ(count_of(events, EventKind::smashed), 1);
  EXPECT_EQ(world.vessel(bullet).situation, Situation::destroyed);
  EXPECT_EQ(world.vessel(tower).craft->parts.size(), 1U);
  EXPECT_EQ(world.vessel(VesselId::at(2)).craft->parts.size(), 1U);
}

TEST(Collision, BareObjectsPassThrough) {
  World world = deep_space();
  add_craft(
      world,
      lone("ball",
           "[[part_type]]\nname = 'ball'\nshapes = [{ sphere.radius = 1 }]\nsensor.range = 10"),
      adrift);
  must(world.apply(
      AddVessel{"ghost", world.system().home(), adrift + State{{0, 0, -50}, {0, 0, 10}}}));
  EXPECT_TRUE(world.advance(10).empty());
}

TEST(Collision, WhatStartsOverlappingDoesNotExplodeAndCoastsAsOne) {
  World world(kerbol());
  const Craft rocket = craft_at("two-stage");
  const State orbit{{700e3, 0, 0}, {0, 2300, 0}};
  const VesselId first = add_craft(world, rocket, orbit);
  const VesselId second = add_craft(world, rocket, orbit + State{{0.3, 0, 0.4}, {}});
  EXPECT_TRUE(world.advance(5).empty());
  EXPECT_FALSE(world.instruments(first).is_stepping || world.instruments(second).is_stepping);
  EXPECT_TRUE(reloaded(world).advance(1e7).empty());
  world.advance(1e7);
  EXPECT_NEAR(length(world.vessel(first).state.position - world.vessel(second).state.position), 0.5,
              0.01);
  const Vec3 before = world.vessel(second).state.position - world.vessel(first).state.position;
  must(world.apply(SetControls{second, {.keep_flying = true}}));
  world.advance(0.02);
  EXPECT_TRUE(world.instruments(first).is_stepping) << "they fly as a group";
  EXPECT_LT(
      length(world.vessel(second).state.position - world.vessel(first).state.position - before),
      1e-3);
}

TEST(Collision, StagesThatPartLoseNothing) {
  SKIP_WITHOUT_CORPUS();
  for (const std::string name :
       {"game/Ships/VAB/Kerbal X", "craft/kmarzec/Viator 16", "craft/krpc/PartsDecoupler"}) {
    World world = deep_space();
    const Craft craft = craft_at(corpus_path(name + ".craft"));
    const VesselId id = add_craft(world, craft, adrift);
    while (world.apply(FireStage{id})) world.advance(0.5);
    EXPECT_EQ(totals_of(world, adrift).parts, craft.parts.size()) << name;
  }
}

TEST(Collision, ACrateComesToRestOnAnother) {
  World world(still_world());
  const VesselId low = add_craft(world, lone("crate"), State{{0, 0, 600'000.5}, {}});
  world.advance(5);
  const VesselId high = add_craft(world, lone("crate"), State{{0.2, 0, 600'002.5}, {}});
  world.advance(100);
  EXPECT_NEAR(world.vessel(low).surface.altitude, 0.5, 0.02);
  EXPECT_NEAR(world.vessel(high).surface.altitude, 1.5, 0.02);
  EXPECT_EQ(world.vessel(high).situation, Situation::landed);
  EXPECT_FALSE(world.instruments(low).is_stepping || world.instruments(high).is_stepping);
}

TEST(Collision, ASatelliteFloatsShieldedInItsBayAndLeavesWhenTheDoorsOpen) {
  World world(kerbol());
  const Craft craft =
      craft_from(R"(part = [{ type = "mk1pod_v2" }, { id = "bay", type = "ServiceBay.250.v2" },
    { id = "ring", type = "Decoupler.0", parent = "bay", parent_node = "bottom2", node = "bottom" },
    { type = "probeCoreOcto.v2", above = "ring" }])");
  const VesselId ship = add_craft(world, craft, State{{700e3, 0, 0}, {0, 2246, 0}});
  must(world.apply(Decouple{ship, part_id(world, ship, 2), 5}));
  const VesselId satellite = VesselId::at(1);
  for (int look = 0; look < 20; ++look) {
    world.advance(500);
    EXPECT_THAT(world.shielded_parts(satellite), ElementsAre(true)) << look;
  }
  EXPECT_FALSE(world.instruments(ship).is_stepping) << "it has settled against a wall";
  must(world.apply(TriggerGroup{ship, "bays"}));
  world.advance(3);
  EXPECT_THAT(world.shielded_parts(satellite), ElementsAre(false));
  // The doors are on the ship's back.
  const Vec3 roof = world.instruments(ship).roof;
  must(world.apply(
      PlaceVessel{ship, kerbol()->home(), world.vessel(ship).state + State{{}, roof * -0.2}}));
  world.advance(60);
  EXPECT_GT(length(world.vessel(satellite).state.position - world.vessel(ship).state.position), 5);
}

std::pair<std::vector<Event>, std::vector<State>> jostle(std::shared_ptr<Executor> executor,
                                                         double step, bool reloads) {
  World world(kerbol(), {}, std::move(executor));
  const Craft module = module_of(500);
  Random random(18);
  for (int i = 0; i < 40; ++i) {
    const Vec3 place = random.direction() * random.uniform(3, 12);
    const State centre{{700e3, 0, 200.0 * (i % 10)}, {0, 2300, 0}};
    add_craft(world, module, centre + State{place, place * -random.uniform(0.3, 1.5)},
              random_rotation(random), random.direction());
  }
  std::vector<Event> events;
  for (const double end : {0.777, 1.5, 2.31, 8.0}) {
    std::ranges::copy(run_until(world, end, step), std::back_inserter(events));
    if (reloads) world = reloaded(world);
  }
  std::vector<State> states(world.vessel_count());
  world.states(states);
  return {events, states};
}

TEST(Collision, NeitherWarpNorASnapshotChangesABit) {
  const auto expected = jostle(nullptr, infinity, false);
  EXPECT_GT(count_of(expected.first, EventKind::collision), 20);
  EXPECT_TRUE(std::ranges::is_sorted(expected.first, {}, &Event::time));
  EXPECT_TRUE(jostle(nullptr, 0.013, false) == expected);
  EXPECT_TRUE(jostle(nullptr, infinity, true) == expected);
}

TEST(Threads, GroupsCollideSideBySide) {
  EXPECT_TRUE(jostle(std::make_shared<ThreadExecutor>(3), infinity, false) ==
              jostle(nullptr, infinity, false));
}

TEST(Collision, APartThatWasClippedIntoAnotherDoesNotHookOnIt) {
  // The ring starts sunk in the body, and must pass the flange below it.
  const Craft craft = craft_from(R"(
part = [{ type = "flanged" }, { type = "ring", stage = 0, offset = [0, 0, 0.7] }]
[[part_type]]
name = "flanged"
mass = 1000
command = {}
shapes = [{ slab.size = [1, 1, 1] }, { slab.size = [1, 1, 0.1], position = [0, 0, -1] }]
[[part_type]]
name = "ring"
mass = 100
shapes = [{ cylinder = { radius = 0.4, height = 0.2 } }]
decoupler = { impulse = 100 }
)");
  World world = deep_space();
  const VesselId id = add_craft(world, craft, adrift);
  must(world.apply(FireStage{id}));
  world.advance(0.3);
  World restored = reloaded(world);
  for (World* own : {&world, &restored}) {
    own->advance(10);
    const State apart = own->vessel(VesselId::at(1)).state - own->vessel(id).state;
    EXPECT_NEAR(length(apart.velocity), 100.0 / 100 + 100.0 / 1000, 1e-6);
  }
}

}  // namespace
}  // namespace periapse::testing
