#include "aero/part_cube.hpp"
#include "aero/stacks.hpp"
#include "vessel/part_tree.hpp"

namespace periapse::testing {
namespace {

double exposed(const Craft& craft, std::size_t part, std::size_t face) {
  return head_on(craft).parts[part].exposed.area[face];
}

std::vector<Rotation> the_24_orientations() {
  std::vector<Rotation> all;
  all.reserve(24);
  for (std::size_t face = 0; face < 6; ++face) {
    for (int quarter = 0; quarter < 4; ++quarter) {
      all.push_back(Rotation::between({0, 0, 1}, face_normal(face)) *
                    Rotation::about({0, 0, quarter * pi / 2}));
    }
  }
  return all;
}

void expect_sealed(const DragReport& report) {
  EXPECT_EQ(report.parts[0].exposed.area[tail], 0);
  EXPECT_EQ(report.parts[1].exposed.area[nose], 0);
  EXPECT_EQ(report.parts[1].exposed.area[tail], 0);
  EXPECT_EQ(report.parts[2].exposed.area[nose], 0);
  EXPECT_NEAR(report.parts[0].exposed.area[nose], 1.227, 0.002);
  EXPECT_TRUE(report.open_joints.empty());
}

TEST(Occlusion, AHollowDecouplerSealsItsStackHoweverTheCraftWasBuilt) {
  const Craft upright = stack_of({"drum", "hoop", "drum"});
  const DragReport expected = head_on(upright, 10);
  std::vector<Rotation> turns = the_24_orientations();
  Random random(21);
  std::generate_n(std::back_inserter(turns), 50, [&] { return random_rotation(random); });
  for (const Rotation& turn : turns) {
    Craft craft = upright;
    const Pose move{random.direction() * 10, turn};
    for (Part& part : craft.parts) part.pose = move * part.pose;
    const DragReport report = head_on(craft, 10);
    expect_sealed(report);
    EXPECT_LT(length(report.drag - turn * expected.drag), 1e-8);
    EXPECT_LT(length(report.lift - turn * expected.lift), 1e-8);
    EXPECT_LT(length(report.torque - turn * expected.torque), 1e-8);
  }
}

TEST(Occlusion, ASealedStackDragsLikeASolidOneFromAnyRoot) {
  const std::string disc = R"([[part_type]]
    name = "disc"
    shapes = [{ cylinder = { radius = 0.625, height = 0.2 } }]
    )";
  const double solid =
      length(head_on(stack_of({"drum", "disc", "disc", "disc", "drum"}, disc)).drag);
  Craft hollow = stack_of({"drum", "hoop", "hoop", "hoop", "drum"});
  for (PartIndex root = 0; root < 5; ++root) {
    reroot(hollow, root);
    EXPECT_NEAR(length(head_on(hollow).drag), solid, 1e-6 * solid);
  }
}

TEST(Occlusion, AnOpenRingInFrontHidesOnlyItsRim) {
  const double hole = pi * 0.5 * 0.5;
  EXPECT_NEAR(exposed(stack_of({"hoop", "drum"}), 1, nose), hole, 0.005 * hole);
  EXPECT_NEAR(exposed(stack_of({"hoop", "hoop", "drum"}), 2, nose), hole, 0.005 * hole);
  const Craft plugged = stack_of({"plug", "hoop", "drum"});
  EXPECT_NEAR(exposed(plugged, 2, nose), hole - pi * 0.25 * 0.25, 0.005 * hole);
  EXPECT_NEAR(exposed(plugged, 1, nose), drum_face - hole, 0.005 * hole);
}

TEST(Occlusion, APartWithNoDragStillCovers) {
  const Craft craft = stack_of({"drum", "ghost", "drum"}, R"([[part_type]]
    name = "ghost"
    base = "drum"
    has_cube_drag = false
    )");
  const DragReport report = head_on(craft);
  expect_sealed(report);
  EXPECT_EQ(length(report.parts[1].drag), 0);
}

TEST(Occlusion, APartTurnedOverIsCoveredOnTheFaceThatPointsAtItsNeighbour) {
  const Craft craft = craft_from(round_parts + R"([[part]]
    type = "drum"
    [[part]]
    type = "drum"
    node = "bottom")");
  EXPECT_EQ(exposed(craft, 1, tail), 0);
  EXPECT_NEAR(exposed(craft, 1, nose), drum_face, 0.002);
}

TEST(Occlusion, EveryFlushStockJointExposesNothing) {
  for (const auto& [tank, ring] : {std::pair{"miniFuelTank", "Decoupler.0"},
                                   {"miniFuelTank", "Separator.0"},
                                   {"fuelTank", "Decoupler.1"},
                                   {"MK1Fuselage", "Separator.1"},
                                   {"Rockomax16.BW", "Decoupler.2"},
                                   {"Size3SmallTank", "Decoupler.3"}}) {
    const DragReport report = head_on(stack_of({tank, ring, tank}));
    EXPECT_EQ(report.parts[0].exposed.area[tail], 0) << ring;
    EXPECT_EQ(report.parts[2].exposed.area[nose], 0) << ring;
    EXPECT_TRUE(report.open_joints.empty()) << ring;
  }
}

TEST(Occlusion, AMismatchedJointIsReported) {
  const DragReport report = head_on(stack_of({"plug", "drum"}));
  ASSERT_EQ(report.open_joints.size(), 1U);
  const OpenJoint joint = report.open_joints[0];
  EXPECT_EQ(std::tuple(joint.part, joint.neighbour, joint.face), std::tuple(1U, 0U, nose));
}

TEST(Occlusion, ARoundPartLeavesTheCornersOfASquareOneOfItsWidth) {
  const Craft craft = stack_of({"drum", "crate", "crate"}, R"([[part_type]]
    name = "crate"
    shapes = [{ slab.size = [1.25, 1.25, 1] }]
    )");
  EXPECT_NEAR(exposed(craft, 1, nose), 1.25 * 1.25 - drum_face, 0.005);
  EXPECT_EQ(exposed(craft, 0, tail), 0);
  EXPECT_EQ(exposed(craft, 2, nose), 0);
}

TEST(Occlusion, AnInterstageFairingCoversThePartThatItClosesOn) {
  Craft craft = stack_of({"drum", "fairingSize1"});
  craft.parts[1].shell = {{0, 0.625}, {1, 0.625}};
  EXPECT_EQ(exposed(craft, 0, tail), 0);
  EXPECT_EQ(exposed(craft, 1, nose), 0);
}

TEST(PartCube, ALadderIsShortUntilItIsDeployed) {
  Part ladder = Part::of(stock_parts().find("telescopicLadderBay"));
  EXPECT_LT(cube_of(ladder, false).size.z, 0.3);
  ladder.set_deployment(1);
  EXPECT_GT(cube_of(ladder, false).size.z, 3);
}

TEST(PartCube, EachVariantHasItsOwn) {
  Part part = Part::of(stock_parts().find("liquidEngine3.v2"));
  for (part.variant = 0; part.variant < part.type->variants.size(); ++part.variant) {
    const std::string& name = part.type->variants[part.variant].name;
    EXPECT_EQ(cube_of(part, false).area,
              std::ranges::find(part.type->cubes, name, &DragCube::name)->area);
    EXPECT_EQ(cube_of(part, true).area,
              std::ranges::find(part.type->cubes, "Fairing", &DragCube::name)->area);
  }
}

TEST(PartCube, PosesAreBakedAndBlended) {
  Part part = stack_of({"flap"}, R"([[part_type]]
    name = "flap"
    shapes = [{ slab.size = [2, 0.1, 1], joint = { turn = [90, 0, 0] } }]
    )")
                  .parts[0];
  for (const double deployment : {0.0, 0.25, 1.0}) {
    part.set_deployment(deployment);
    EXPECT_NEAR(cube_of(part, false).area[nose], std::lerp(0.2, 2, deployment), 0.02);
  }
}

TEST(PartCube, AFairingHasThatOfItsShell) {
  const Craft craft = craft_from(R"([[part]]
    type = "fairingSize1"
    shell = [[1, 1], [3, 1], [5, 0]])");
  const Part& part = craft.parts[0];
  const double base = part.type->figures<Fairing>().base_radius;
  const double floor = part.type->figures<Fairing>().base_height;
  const DragCube ours = cube_of(part, false);
  const double bottom = ours.centre.z - ours.size.z / 2;
  const std::vector<Component> solid = {
      {Cylinder{base, floor - bottom}, {{0, 0, (floor + bottom) / 2}}},
      {Cone{base, 1, 1}, {{0, 0, floor + 0.5}}},
      {Cylinder{1, 2}, {{0, 0, floor + 2}}},
      {Cone{1, 0, 2}, {{0, 0, floor + 4}}}};
  const DragCube baked = bake_cube(solid, {.resolution = 512});
  for (std::size_t face = 0; face < 6; ++face) {
    EXPECT_NEAR(ours.area[face], baked.area[face], 0.005 * baked.area[face]);
    EXPECT_NEAR(ours.coefficient[face], baked.coefficient[face], 0.005);
  }
}

TEST(PartCube, ACylinderDisplacesItsVolume) {
  EXPECT_NEAR(displacement_of(cube_of(stack_of({"drum"}).parts[0], false)), 2 * drum_face, 0.02);
}

}  // namespace
}  // namespace periapse::testing
