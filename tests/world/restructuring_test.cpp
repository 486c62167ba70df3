#include <algorithm>

#include "support/crafts.hpp"

namespace periapse::testing {
namespace {

constexpr State low_orbit{{700e3, 0, 0}, {0, 2300, 0}};

VesselId add(World& world, const std::string& name, const Craft& craft, Vec3 offset = {},
             Vec3 spin = {}) {
  return must(world.apply(AddVessel{name,
                                    kerbol()->home(),
                                    low_orbit + State{offset, {}},
                                    std::make_shared<const Craft>(craft),
                                    {},
                                    spin}));
}

std::size_t part_count(const World& world, VesselId id) {
  return world.vessel(id).craft->parts.size();
}

TEST(Restructuring, FiringAnInvertedDecouplerAgreesWithItsDropStage) {
  World world(kerbol());
  const VesselId id = add(world, "Pod",
                          craft_from("part = [{ type = 'pod' }, { type = 'ring', stage = 0, node = "
                                     "'bottom' }, { type = 'tank' }]\n" +
                                     plain_parts));
  const PartId tank = world.vessel(id).craft->parts[2].id;
  const World before = world;
  must(world.apply(FireStage{id}));
  const VesselId debris = VesselId::at(1);
  EXPECT_EQ(part_count(world, id), 2U);
  EXPECT_EQ(world.vessel(debris).name, "Pod Debris");
  EXPECT_EQ(world.vessel(debris).craft->parts.at(0).id, tank);
  EXPECT_NEAR(world.vessel(id).state.velocity.z, 0.5, 1e-9);
  EXPECT_EQ(part_count(before, id), 3U);
  EXPECT_THAT(error_of(world.apply(FireStage{id})), HasSubstr("no stage"));

  ASSERT_EQ(world.advance(1).size(), 1U);
  EXPECT_THAT(std::vector(world.changes().begin(), world.changes().end()),
              ElementsAre(Change{id, ChangeKind::added}, Change{id, ChangeKind::reshaped},
                          Change{debris, ChangeKind::added}));
  world.advance(1);
  EXPECT_TRUE(world.changes().empty());
}

TEST(Restructuring, StagingThroughEveryRealCraftDropsWhatWasForetold) {
  SKIP_WITHOUT_CORPUS();
  for (const std::string& path : corpus_files("", ".craft")) {
    SCOPED_TRACE(path);
    World world(kerbol());
    const Craft craft = craft_at(path);
    const VesselId id = add(world, "craft", craft, {}, {0.1, 0, 0.2});
    const std::vector<int> drops = drop_stages(craft);
    for (int stage = craft.stages_left - 1; stage >= 0; --stage) {
      must(world.apply(FireStage{id}));
      EXPECT_EQ(std::ssize(world.vessel(id).craft->parts),
                std::ranges::count_if(drops, [&](int drop) { return drop < stage; }));
    }
  }
}

/// A short module with a port at each end: part 1 on top, and part 2 below.
class Station : public ::testing::Test {
 protected:
  Station() {
    const Craft module = craft_from(
        R"(part = [{ id = "core", type = "probeStackSmall" }, { type = "dockingPort2", above = "core" },
      { type = "dockingPort2", below = "core", node = "bottom" }])");
    const double height =
        2 * (module.parts[1].pose * module.parts[1].type->node("top")->position).z;
    for (const char* name : {"A", "B", "C"})
      add(world, name, module, {0, 0, height * static_cast<double>(world.vessel_count())});
  }

  static PartId top_of(VesselId id) { return PartId::at(3 * id.index() + 1); }
  static PartId bottom_of(VesselId id) { return PartId::at(3 * id.index() + 2); }

  static constexpr VesselId a = VesselId::at(0);
  static constexpr VesselId b = VesselId::at(1);
  static constexpr VesselId c = VesselId::at(2);
  World world{kerbol()};
};

TEST_F(Station, DockedVesselsGetTheirNamesAndIdsBackInAnyOrder) {
  const Vec3 place = world.vessel(c).state.position;
  must(world.apply(Dock{b, top_of(b), c, bottom_of(c)}));
  must(world.apply(Dock{a, top_of(a), b, bottom_of(b)}));
  EXPECT_EQ(part_count(world, a), 9U);
  EXPECT_EQ(world.vessel(c).situation, Situation::docked);
  EXPECT_THAT(error_of(world.apply(FireStage{b})), HasSubstr("docked"));

  for (const bool inner_first : {true, false}) {
    World copy = world;
    must(copy.apply(Decouple{a, inner_first ? bottom_of(c) : top_of(a)}));
    must(copy.apply(Decouple{inner_first ? a : b, inner_first ? bottom_of(b) : top_of(b)}));
    ASSERT_EQ(copy.vessel_count(), 3U);
    for (const VesselId id : {a, b, c}) {
      EXPECT_EQ(copy.vessel(id).name, std::string(1, "ABC"[id.index()]));
      EXPECT_EQ(part_count(copy, id), 3U);
      EXPECT_TRUE(copy.vessel(id).craft->docked.empty());
    }
    EXPECT_LT(length(copy.vessel(c).state.position - place), 1e-8);
  }
}

TEST_F(Station, DockingNeedsMatchingPortsWithinReach) {
  EXPECT_THAT(error_of(world.apply(Dock{a, bottom_of(a), c, top_of(c)})), HasSubstr("apart"));
  EXPECT_THAT(error_of(world.apply(Dock{a, top_of(a), b, PartId::at(3)})),
              HasSubstr("do not match"));
  EXPECT_THAT(error_of(world.apply(Dock{a, top_of(b), b, bottom_of(b)})),
              HasSubstr("no such part"));
  EXPECT_THAT(error_of(world.apply(Decouple{a, top_of(a)})), HasSubstr("holds nothing"));
  EXPECT_EQ(part_count(world, a), 3U);
}

/// Returns the names of the vessels that were docked at the start.
std::vector<std::string> undock_everything(World& world) {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < world.vessel_count(); ++i) {
    const VesselStatus vessel = world.vessel(VesselId::at(i));
    for (const DockedVessel& docked : vessel.craft->docked) names.push_back(docked.name);
  }
  for (std::size_t i = 0; i < world.vessel_count(); ++i) {
    const Craft craft = *world.vessel(VesselId::at(i)).craft;
    if (craft.docked.empty()) continue;
    for (const Part& part : craft.parts) {
      if (part.type->has<DockingPort>())
        static_cast<void>(world.apply(Decouple{VesselId::at(i), part.id}));
    }
  }
  return names;
}

TEST(Restructuring, EveryDockingInTheRealSavesCanBeUndone) {
  SKIP_WITHOUT_CORPUS();
  std::size_t recorded = 0;
  std::size_t restored = 0;
  for (const std::string& path : corpus_files("saves", ".sfs")) {
    World world = must(load_scenario(path)).world;
    std::vector<std::string> names = undock_everything(world);
    recorded += names.size();
    for (std::size_t i = 0; i < world.vessel_count(); ++i) {
      const VesselStatus vessel = world.vessel(VesselId::at(i));
      EXPECT_TRUE(vessel.craft->docked.empty()) << path << ' ' << vessel.name;
      const auto name = std::ranges::find(names, vessel.name);
      if (name == names.end()) continue;
      names.erase(name);
      ++restored;
    }
  }
  EXPECT_GT(recorded, 20U);
  EXPECT_EQ(restored, recorded);
}

TEST(Restructuring, ACoastingVesselKeepsItsAngularMomentum) {
  World world(kerbol());
  const VesselId id = add(world, "tumbler", craft_at("two-stage"), {}, {0.1, 0.2, 0.7});
  const auto momentum = [&] {
    const VesselStatus vessel = world.vessel(id);
    return mass_properties(*vessel.craft).placed({{}, vessel.attitude}).inertia * vessel.spin;
  };
  const Vec3 before = momentum();
  world.advance(1234.5);
  EXPECT_LT(length(momentum() - before), 1e-11 * length(before));
}

}  // namespace
}  // namespace periapse::testing
