#include "periapse/drag_cube.hpp"
#include "support/crafts.hpp"

namespace periapse::testing {
namespace {

using ::testing::Each;

DragCube bake_shape(const Shape& shape, int resolution = 256) {
  return bake_cube(std::vector<Component>{{shape}}, {.resolution = resolution});
}

TEST(Baking, PrimitivesMatchTheirClosedForms) {
  struct Case {
    Shape shape;
    std::array<double, 6> area;
    std::array<double, 6> coefficient;
  };
  constexpr double round = pi / 4;
  constexpr double ball = 2.0 / 3;
  const double flank = 0.8 * round;  // the cone's radius, height and slant are 3, 4 and 5
  const std::vector<Case> cases = {
      {Sphere{1}, {pi, pi, pi, pi, pi, pi}, {ball, ball, ball, ball, ball, ball}},
      {Cylinder{1, 3}, {6, 6, 6, 6, pi, pi}, {round, round, round, round, 1, 1}},
      {Cone{3, 0, 4}, {12, 12, 12, 12, 9 * pi, 9 * pi}, {flank, flank, flank, flank, 0.6, 1}},
      {Slab{{1, 2, 3}}, {6, 6, 3, 3, 2, 2}, {1, 1, 1, 1, 1, 1}}};
  for (const auto& [shape, area, coefficient] : cases) {
    const DragCube cube = bake_shape(shape, 640);
    for (std::size_t face = 0; face < 6; ++face) {
      SCOPED_TRACE(::testing::Message() << "shape " << shape.index() << ", face " << face);
      EXPECT_NEAR(cube.area.at(face) / area.at(face), 1, 0.005);
      EXPECT_NEAR(cube.coefficient.at(face) / coefficient.at(face), 1, 0.005);
    }
    EXPECT_EQ(cube.outline, cube.area);
  }
  EXPECT_NEAR(bake_shape(Cylinder{0.625, 1}).area[4], 1.227, 0.0005);
}

TEST(Baking, DepthRunsFromOutsideTheBoxInEightBitSteps) {
  const std::vector<Component> steps = {{Slab{{2, 2, 1}}, {{5, 0, 0.5}}},
                                        {Slab{{1, 1, 2}}, {{5, 0, 2}}}};
  const DragCube cube = bake_cube(steps);
  EXPECT_DOUBLE_EQ(cube.depth[4], 3.2 * 167 / 255);  // 2.1 m is 167.3 steps
  EXPECT_DOUBLE_EQ(cube.depth[5], 3.2 * 8 / 255);    // 0.1 m is 7.97
  EXPECT_EQ(cube.centre, (Vec3{5, 0, 1.5}));
  EXPECT_EQ(cube.size, (Vec3{2, 2, 3}));
}

TEST(Baking, ATubeOfAnyThinnessHasTheOutlineOfASolidCylinder) {
  const DragCube solid = bake_shape(Cylinder{1, 2});
  for (const double bore : {0.5, 0.95, 0.9999}) {
    const DragCube tube = bake_shape(Cylinder{1, 2, bore});
    EXPECT_EQ(tube.outline, solid.outline);
    EXPECT_NEAR(tube.area[4], pi * (1 - bore * bore), 0.005);
  }
}

TEST(Baking, AGapThatIsOpenToTheSideIsNoHole) {
  const std::vector<Component> fork = {
      {Slab{{3, 1, 1}}}, {Slab{{1, 1, 2}}, {{1, 0, 1.5}}}, {Slab{{1, 1, 2}}, {{-1, 0, 1.5}}}};
  const DragCube cube = bake_cube(fork, {.resolution = 300});
  EXPECT_NEAR(cube.area[2], 7, 1e-12);
  EXPECT_EQ(cube.outline, cube.area);
}

TEST(Baking, FollowsJointsAndSeesOnlySolids) {
  const std::vector<Component> flap = {
      {.shape = Slab{{2, 2, 0}}, .joint = Joint{Channel::deployment, {pi / 3, 0, 0}}},
      {.shape = Sphere{9}, .role = Role::trigger}};
  const DragCube cube = bake_cube(flap, {.articulation = {.deployment = 1}});
  EXPECT_NEAR(cube.area[4], 2, 1e-9);
  EXPECT_NEAR(cube.coefficient[4], 0.5, 1e-6);
}

TEST(Baking, DegenerateShapesGiveNumbers) {
  const double nan = std::numeric_limits<double>::quiet_NaN();
  const std::vector<Shape> shapes = {{},
                                     Sphere{0},
                                     Sphere{nan},
                                     Sphere{infinity},
                                     Sphere{1e60},
                                     Sphere{1e-310},
                                     Sphere{1e300},
                                     Cylinder{0, 1},
                                     Cone{1, 0, 0},
                                     Slab{{1, 1, nan}},
                                     Slab{{0, 0, 1}},
                                     std::make_shared<const TriangleMesh>()};
  for (const Shape& shape : shapes) {
    const DragCube cube = bake_shape(shape, 15);
    for (const auto& faces : {cube.area, cube.coefficient, cube.depth, cube.outline})
      EXPECT_THAT(faces, Each(AllOf(::testing::Ge(0), ::testing::Lt(infinity))));
    EXPECT_TRUE(is_finite(cube.centre) && is_finite(cube.size));
  }
  const DragCube nothing = bake_cube({});
  for (const auto& faces : {nothing.area, nothing.coefficient, nothing.depth, nothing.outline})
    EXPECT_THAT(faces, Each(0));
}

}  // namespace
}  // namespace periapse::testing
