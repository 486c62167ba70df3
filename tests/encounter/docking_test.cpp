#include "encounter/meetings.hpp"

namespace periapse::testing {
namespace {

/// The light one comes from below, nose first.
struct Approach {
  World world = deep_space();
  VesselId light;
  VesselId heavy;

  explicit Approach(Vec3 velocity, Vec3 offset = {}, Vec3 tilt = {})
      : light(add_craft(world, module_of(1000), adrift + State{Vec3{0, 0, -3} + offset, velocity},
                        Rotation::about(tilt))),
        heavy(add_craft(world, module_of(9000), adrift)) {}

  bool docks() { return count_of(world.advance(20), EventKind::docked) == 1; }
};

TEST(Docking, ThePairMovesOnWithTheMomentumOfTheOne) {
  Approach pair({0, 0, 0.3});
  ASSERT_TRUE(pair.docks());
  EXPECT_EQ(pair.world.vessel(pair.light).situation, Situation::docked);
  EXPECT_NEAR(pair.world.vessel(pair.heavy).state.velocity.z, 0.03, 1e-9);
  const Craft& craft = *pair.world.vessel(pair.heavy).craft;
  EXPECT_NEAR(length(craft.parts[3].pose.position - craft.parts[0].pose.position), 1.4, 1e-9);
  pair.world.advance(100);
  EXPECT_NEAR(pair.world.vessel(pair.heavy).state.velocity.z, 0.03, 1e-9)
      << "ports that face each other give no thrust";
}

TEST(Docking, AGuestSharesTheEndOfItsCarrier) {
  Approach pair({0, 0, 0.3});
  ASSERT_TRUE(pair.docks());
  pair.world.advance(1000);
  must(pair.world.apply(RemoveVessel{pair.heavy}));
  EXPECT_EQ(count_of(pair.world.advance(1), EventKind::removed), 2);
  const World world = reloaded(pair.world);
  EXPECT_EQ(world.vessel(pair.light).situation, Situation::destroyed);
  EXPECT_EQ(world.vessel(pair.light).state.position, world.vessel(pair.heavy).state.position);
}

TEST(Docking, CaptureHasLimitsOfPlaceAngleAndSpeed) {
  Approach askew({0, 0, 0.3}, {0.15, 0, 0}, {0.1, 0, 0});
  const Totals before = totals_of(askew.world, adrift);
  EXPECT_TRUE(askew.docks());
  const Totals after = totals_of(askew.world, adrift + State{adrift.velocity * 20, {}});
  EXPECT_LT(length(after.momentum - before.momentum), 1e-6);
  EXPECT_LT(length(after.angular_momentum - before.angular_momentum), 1e-5);
  EXPECT_FALSE(Approach({0, 0, 0.3}, {0.6, 0, 0}).docks());
  EXPECT_TRUE(Approach({0, 0, 0.3}, {}, {0.5, 0, 0}).docks()) << "the magnets turn it into line";
  EXPECT_FALSE(Approach({0, 0, 0.3}, {}, {1, 0, 0}).docks());
  EXPECT_EQ(Approach({0, 0, 3}).world.advance(0.6)[0].kind, EventKind::collision);
}

TEST(Docking, NoForceIsLeftOverForTheUndocking) {
  Approach pair({0, 0, 0.3});
  pair.world.advance(4);
  for (const VesselId id : {pair.light, pair.heavy})
    must(pair.world.apply(SetControls{id, {.rotation = {1, 0, 0}}}));
  ASSERT_TRUE(pair.docks());
  must(pair.world.apply(SetControls{pair.heavy, {}}));
  // Nothing aboard can turn it, so it is given a spin.
  World world = deep_space();
  const VesselId id =
      add_craft(world, *pair.world.vessel(pair.heavy).craft, adrift, {}, {0.1, 0.02, 0});
  must(world.apply(SetControls{id, {.rotation = {1, 0, 0}}}));
  world.advance(1);
  must(world.apply(SetControls{id, {}}));
  world = reloaded(world);
  const VesselStatus stack = world.vessel(id);
  must(world.apply(Decouple{id, part_id(world, id, 2), 0}));
  for (const VesselId half : {id, VesselId::at(1)}) {
    const VesselStatus own = world.vessel(half);
    EXPECT_LT(length(own.spin - stack.spin), 1e-12);
    EXPECT_LT(length(own.state.velocity - stack.state.velocity -
                     cross(stack.spin, own.state.position - stack.state.position)),
              1e-9);
    EXPECT_EQ(world.controls(half), Controls{});
  }
}

TEST(Docking, PortsArmAgainOnlyAfterLeavingEachOthersRange) {
  Approach pair({0, 0, 0.3});
  ASSERT_TRUE(pair.docks());
  World& world = pair.world;
  must(world.apply(Decouple{pair.heavy, part_id(world, pair.heavy, 2), 0.01 * 900}));
  EXPECT_EQ(count_of(world.advance(60), EventKind::docked), 0);
  const auto turn_back = [&](World copy) {
    const State own = copy.vessel(pair.light).state;
    must(copy.apply(PlaceVessel{pair.light, copy.system().home(), own + State{{}, {0, 0, 0.2}}}));
    return count_of(copy.advance(20), EventKind::docked);
  };
  EXPECT_EQ(turn_back(world), 0) << "it is 0.6 m away";
  world.advance(60);
  EXPECT_EQ(turn_back(world), 1);
}

void dock_any(World& world, std::span<const VesselId> free, Random& random) {
  const VesselId host = free[random.below(free.size())];
  const VesselId guest = free[random.below(free.size())];
  for (const Part& port : Craft(*world.vessel(host).craft).parts) {
    for (const Part& other : Craft(*world.vessel(guest).craft).parts) {
      if (world.apply(Dock{host, port.id, guest, other.id})) return;
    }
  }
}

/// Returns how many dockings there have been.
int make_any_move(World& world, Random& random) {
  std::vector<VesselId> free;
  for (std::size_t i = 0; i < world.vessel_count(); ++i) {
    if (world.vessel(VesselId::at(i)).craft != nullptr) free.push_back(VesselId::at(i));
  }
  const VesselId id = free[random.below(free.size())];
  const double choice = random.uniform();
  if (choice < 0.5) {
    dock_any(world, free, random);
  } else if (choice < 0.7) {
    const std::size_t part = random.below(world.vessel(id).craft->parts.size());
    static_cast<void>(world.apply(Decouple{id, part_id(world, id, part)}));
  } else if (choice < 0.8) {
    static_cast<void>(world.apply(FireStage{id}));
  } else if (choice < 0.95) {
    return static_cast<int>(count_of(world.advance(0.04), EventKind::docked));
  } else {
    world = reloaded(world);
  }
  return 0;
}

TEST(Docking, RandomSequencesConserveMassMomentaAndParts) {
  Craft module =
      craft_from(R"(part = [{ id = "core", type = "crate" }, { type = "collar", above = "core" },
    { type = "collar", below = "core", node = "bottom" }, { id = "strap", type = "strap", on = "core", stage = 0 },
    { type = "ball", on = "strap" }])" +
                 meeting_parts + plain_parts);
  const World empty = deep_space();
  Random random(19);
  int dockings = 0;
  for (int sequence = 0; sequence < 1000; ++sequence) {
    World world = empty;
    for (int i = 0; i < 3; ++i) {
      module.parts[0].dry_mass = random.uniform(100, 5000);
      add_craft(world, module, adrift + State{{0, 0, 1.45 * i}, random.direction() * 0.05}, {},
                random.direction() * 0.05);
    }
    const Totals before = totals_of(world, adrift);
    for (int move = 0; move < 8; ++move) dockings += make_any_move(world, random);
    const Totals after =
        totals_of(world, adrift + State{adrift.velocity * world.time().seconds(), {}});
    ASSERT_EQ(after.parts, before.parts) << sequence;
    ASSERT_NEAR(after.mass, before.mass, 1e-9);
    ASSERT_LT(length(after.momentum - before.momentum), 1e-5) << sequence;
    ASSERT_LT(length(after.angular_momentum - before.angular_momentum), 1e-3) << sequence;
  }
  EXPECT_GT(dockings, 500);
}

TEST(Docking, ATransferMovesWhatThereIsRoomForAndNotTheCentreOfMass) {
  World world = deep_space();
  const VesselId id =
      add_craft(world,
                craft_from("part = [{ type = 'tank', resources.fuel = 1000 }, { type = 'tank' }]" +
                           plain_parts),
                adrift, {}, {0.1, 0, 0});
  const Totals before = totals_of(world, adrift);
  must(world.apply(TransferResource{id, PartId::at(1), PartId::at(0), "Fuel"}));
  EXPECT_EQ(world.vessel(id).craft->parts[0].tanks[0].amount, 4000);
  EXPECT_EQ(world.vessel(id).craft->parts[1].tanks[0].amount, 1000);
  EXPECT_LT(length(world.vessel(id).state.position - adrift.position), 1e-9);
  EXPECT_LT(length(totals_of(world, adrift).angular_momentum - before.angular_momentum), 1e-6);
  EXPECT_THAT(error_of(world.apply(TransferResource{id, PartId::at(1), PartId::at(0), "Ore"})),
              HasSubstr("no tank"));
}

TEST(Tether, PullsWhenTautAndNeverPushes) {
  World world = deep_space();
  const VesselId tug = add_craft(world, lone("ball"), adrift + State{{0, 0, 50}, {0, 0, 2}});
  const VesselId load = add_craft(world, lone("ball"), adrift);
  EXPECT_THAT(error_of(world.apply(Tow{tug, PartId::at(0), load, PartId::at(1), 10})),
              HasSubstr("must reach"));
  must(world.apply(Tow{tug, PartId::at(0), load, PartId::at(1), 100}));
  world.advance(24.9);
  EXPECT_NEAR(world.vessel(load).state.velocity.z, 0, 1e-9);
  world = reloaded(world);
  world.advance(100);
  EXPECT_NEAR(world.vessel(load).state.velocity.z, 1, 1e-3);
  EXPECT_NEAR(world.vessel(tug).state.position.z - world.vessel(load).state.position.z, 100, 0.05);
  EXPECT_FALSE(world.instruments(tug).is_stepping);

  const State own = world.vessel(tug).state;
  must(world.apply(
      PlaceVessel{tug, world.system().home(), State{own.position, own.velocity - Vec3{0, 0, 1}}}));
  world.advance(10);
  EXPECT_NEAR(world.vessel(load).state.velocity.z, 1, 1e-3);
  must(world.apply(CastOff{load}));
  EXPECT_TRUE(world.tethers().empty());
}

}  // namespace
}  // namespace periapse::testing
