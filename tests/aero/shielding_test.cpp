#include "aero/shielding.hpp"

#include <sstream>

#include "aero/stacks.hpp"

namespace periapse::testing {
namespace {

/// Hangs a pebble on the first part, with its centre at `place` in that part's frame.
PartIndex add_pebble(Craft& craft, Vec3 place) {
  static const Part pebble = stack_of({"pebble"}).parts[0];
  Part& part = craft.parts.emplace_back(pebble);
  part.parent = 0;
  part.node = surface_node;
  part.pose = craft.parts[0].pose * Pose{place};
  return static_cast<PartIndex>(craft.parts.size() - 1);
}

bool shields(Craft craft, Vec3 place) {
  const PartIndex pebble = add_pebble(craft, place);
  return shielded_parts(craft)[pebble];
}

TEST(Shielding, TheWallDecides) {
  const Craft bay = stack_of({"ServiceBay.250.v2"});
  Random random(5);
  for (int i = 0; i < 100; ++i) {
    const Vec3 outward = Rotation::about({0, 0, random.uniform(0, 2 * pi)}) * Vec3{1, 0, 0};
    const Vec3 along{0, 0, random.uniform(-0.5, 0.5)};
    EXPECT_TRUE(shields(bay, outward * 1.13 + along));
    EXPECT_FALSE(shields(bay, outward * 1.32 + along));
  }
  EXPECT_FALSE(shields(bay, {1.15, 1.15, 0})) << "in the corner of its box";
  EXPECT_FALSE(shielded_parts(bay)[0]);
}

TEST(Shielding, APartHalfOutGoesByItsVisualCentreAndNotItsOrigin) {
  for (const double side : {-1.0, 1.0}) {
    Craft craft = stack_of({"ServiceBay.250.v2", "boom"}, R"([[part_type]]
      name = "boom"
      shapes = [{ slab.size = [0.1, 0.1, 2], position = [0, 0, 1] }]
      )");
    // Its origin is on one side of the wall, and most of it on the other.
    craft.parts[1].pose = {{1.25 - 0.4 * side, 0, 0}, Rotation::about({0, side * pi / 2, 0})};
    EXPECT_EQ(shielded_parts(craft)[1], side < 0);
  }
}

TEST(Shielding, ATriggerClosesAnOpenEnd) {
  const Craft tube = stack_of({"tube"}, R"([[part_type]]
    name = "tube"
    bay = {}
    shapes = [{ cylinder = { radius = 1, height = 4, inner_radius = 0.9 } },
              { cylinder = { radius = 1, height = 0.1 }, position = [0, 0, 1], role = "trigger" }]
    )");
  EXPECT_FALSE(shields(tube, {0.3, 0, 1.5}));
  EXPECT_TRUE(shields(tube, {0.3, 0, 0.5}));
}

TEST(Shielding, OnlyTheActiveVariantCounts) {
  Craft craft = stack_of({"ServiceBay.250.v2", "mast"}, R"([[part_type]]
    name = "mast"
    base = "pebble"
    variants = [{ name = "short" }, { name = "long" }]
    cubes = [{ name = "long", centre = [0, 0, 5], size = [1, 1, 10] }, { name = "short" }]
    )");
  craft.parts[1].pose = {};
  EXPECT_TRUE(shielded_parts(craft)[1]);
  craft.parts[1].variant = 1;
  EXPECT_FALSE(shielded_parts(craft)[1]);
}

TEST(Shielding, ChainedBaysAreOneHoldThatAnyDoorOpens) {
  Craft craft = stack_of({"mk3CargoBayS", "mk3CargoBayS", "mk3CargoBayS"});
  for (int i = 0; i <= 100; ++i) EXPECT_TRUE(shields(craft, {0.5, 0, -0.05 * i})) << i;
  craft.parts[2].set_deployment(0.01);
  EXPECT_FALSE(shields(craft, {}));

  Craft apart = stack_of({"ServiceBay.250.v2", "ServiceBay.250.v2"});
  apart.parts[1].set_deployment(1);
  EXPECT_TRUE(shields(apart, {}));
  EXPECT_FALSE(shields(apart, apart.parts[1].pose.position));
}

TEST(Shielding, OnlyTheBayThatShutsIsSearchedAgain) {
  Craft craft = stack_of({"ServiceBay.250.v2", "ServiceBay.250.v2", "ServiceBay.250.v2"});
  const PartIndex cargo = add_pebble(craft, {});
  Shielding shielding(craft);
  EXPECT_EQ(shielding.refresh(craft), 0U);
  craft.parts[0].set_deployment(1);
  EXPECT_EQ(shielding.refresh(craft), 0U);
  EXPECT_FALSE(shielding.shielded()[cargo]);
  craft.parts[0].set_deployment(0);
  EXPECT_EQ(shielding.refresh(craft), 1U);
  EXPECT_TRUE(shielding.shielded()[cargo]);
}

TEST(Shielding, AFairingHidesWhatIsUnderItsShellFromTheAir) {
  Craft craft = craft_from(R"([[part]]
    type = "fairingSize1"
    shell = [[1, 1], [3, 1], [5, 0]])");
  EXPECT_TRUE(shields(craft, {0.9, 0, 2}));
  EXPECT_FALSE(shields(craft, {0.9, 0, 4}));
  const DragReport empty = head_on(craft, 5);
  add_pebble(craft, {0, 0, 2});
  const DragReport loaded = head_on(craft, 5);
  EXPECT_TRUE(loaded.parts[1].shielded);
  EXPECT_EQ(loaded.drag, empty.drag);
  EXPECT_EQ(loaded.lift, empty.lift);
}

TEST(Shielding, OfTwoNestedFairingsOnlyTheInnerIsHidden) {
  Craft craft = craft_from(R"([[part]]
    type = "fairingSize3"
    shell = [[4, 1.875], [7, 1.25]])");
  Part inner = craft_from(R"([[part]]
    type = "fairingSize2"
    shell = [[1, 1.7], [7, 1.7]])")
                   .parts[0];
  inner.parent = 0;
  inner.node = surface_node;
  inner.pose = craft.parts[0].pose * Pose{{0, 0, 2}};
  craft.parts.push_back(inner);
  EXPECT_EQ(shielded_parts(craft), (std::vector{false, true}));
}

TEST(Shielding, AgreesWithTheGamesOwnFlags) {
  SKIP_WITHOUT_CORPUS();
  std::map<std::string, Scenario> saves;
  std::array<std::array<double, 2>, 2> counts{};  // by the game's word, then ours
  for (const Row& row : read_rows(corpus_path("truth/shielded-truth.tsv"), '\t')) {
    const std::string& name = row.at("save");
    if (!saves.contains(name))
      saves.emplace(name, must(load_scenario(corpus_path("saves/" + name))));
    const std::vector<bool> ours =
        saves.at(name).world.shielded_parts(VesselId::at(std::stoul(row.at("vessel_index"))));
    ASSERT_EQ(ours.size(), std::stoul(row.at("parts"))) << name;
    std::vector<bool> theirs(ours.size());
    const auto listed = row.find("shielded_part_indices");
    std::istringstream list(listed == row.end() ? "" : listed->second);
    for (std::string index; std::getline(list, index, ',');) theirs[std::stoul(index)] = true;
    for (std::size_t i = 0; i < ours.size(); ++i) ++counts[theirs[i] ? 1 : 0][ours[i] ? 1 : 0];
  }
  const double agreed = counts[1][1];
  RecordProperty("found", std::to_string(agreed) + " missed " + std::to_string(counts[1][0]) +
                              " false " + std::to_string(counts[0][1]));
  EXPECT_GE(agreed, 0.95 * (agreed + counts[1][0]));
  EXPECT_LE(counts[0][1], 0.05 * (agreed + counts[0][1]));
  EXPECT_GT(agreed, 250);
}

}  // namespace
}  // namespace periapse::testing
