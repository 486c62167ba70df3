#include "geometry/raster.hpp"
#include "support/crafts.hpp"

namespace periapse::testing {
namespace {

void expect_body(const MassProperties& body, double volume, double height, Vec3 gyration,
                 double tolerance) {
  EXPECT_NEAR(body.mass, volume, tolerance * volume);
  EXPECT_LT(length(body.centre - Vec3{0, 0, height}), tolerance);
  EXPECT_LT(distance(body.inertia, Mat3::diagonal(gyration * volume)),
            3 * tolerance * volume * length(gyration));
}

TEST(Mass, EveryShapeAndItsMeshMatchTheClosedForm) {
  struct Case {
    Shape shape;
    double volume;
    double centroid;
    Vec3 gyration;  // inertia over mass
  };
  // The frustum is a cone of radius 2 and height 6, less its upper half.
  const double frustum_across =
      (8 * (0.6 + 1.35 + 2.25) - (0.15 + 0.3375 + 3.75 * 3.75)) / 7 - std::pow(33.0 / 28, 2);
  const std::vector<Case> cases = {
      {Cylinder{2, 3}, 12 * pi, 0, {1.75, 1.75, 2}},
      {Cylinder{2, 3, 1}, 9 * pi, 0, {2, 2, 2.5}},
      {Cone{2, 0, 6}, 8 * pi, -1.5, {1.95, 1.95, 1.2}},
      {Cone{2, 1, 3}, 7 * pi, 33.0 / 28 - 1.5, {frustum_across, frustum_across, 0.3 * 31 / 7}},
      {Slab{{1, 2, 3}}, 6, 0, Vec3{13, 10, 5} / 12},
      {Sphere{2}, 32 * pi / 3, 0, {1.6, 1.6, 1.6}}};
  for (const auto& [shape, volume, centroid, gyration] : cases) {
    SCOPED_TRACE(shape.index());
    expect_body(mass_properties(shape), volume, centroid, gyration, 1e-14);
    expect_body(mass_properties(triangulate(shape, 256)), volume, centroid, gyration, 5e-4);
  }
}

TEST(Mass, ATreeOfPiecesEqualsTheWholeAndIgnoresRegions) {
  Random random(1);
  const Pose pose{{5, -3, 1}, random_rotation(random)};
  const Component half{.shape = Slab{{1, 2, 1.5}}, .pose = {{0, 0, 0.75}}};
  const std::vector<Component> tree = {
      {.pose = pose,
       .children = {half, {.pose = {{}, Rotation::about({pi, 0, 0})}, .children = {half}}}},
      {.shape = Sphere{9}, .role = Role::sensor}};
  expect_body(mass_properties(tree).placed(pose.inverse()), 6, 0, Vec3{13, 10, 5} / 12, 1e-14);
}

TEST(Joints, MoveAComponentAndItsChildren) {
  const std::vector<Component> door = {
      {.joint = Joint{Channel::deployment, {0, 0, pi / 2}, {0, 0, 2}},
       .children = {{.shape = Sphere{0.5}, .pose = {{3, 0, 0}}}}}};
  EXPECT_LT(length(bounds_of(door).centre() - Vec3{3, 0, 0}), 1e-14);
  EXPECT_LT(length(bounds_of(door, {.deployment = 1}).centre() - Vec3{0, 3, 2}), 1e-14);
  EXPECT_LT(length(bounds_of(door, {.pitch = 1}).centre() - Vec3{3, 0, 0}), 1e-14);
}

const std::vector<Shape>& sample_shapes() {
  static const std::vector<Shape> shapes = {Cylinder{1, 2},  Cylinder{1, 2, 0.6}, Cone{1, 0, 2},
                                            Cone{0.4, 1, 1}, Slab{{1, 2, 0.5}},   Sphere{1}};
  return shapes;
}

TEST(Rays, ClosedFormsAgreeWithTheirMeshes) {
  Random random(2);
  for (const Shape& shape : sample_shapes()) {
    const Pose pose{random.direction(), random_rotation(random)};
    const std::vector<Component> exact = {{shape, pose}};
    const std::vector<Component> faceted = {{triangulate(shape, 96), pose}};
    int hits = 0;
    int disagreements = 0;
    for (int i = 0; i < 300; ++i) {
      const Ray ray{pose.position + random.direction() * random.uniform(0, 1.6),
                    random.direction()};
      const double distance = cast_ray(exact, ray).value_or(RayHit{-1}).distance;
      hits += distance >= 0 ? 1 : 0;
      disagreements +=
          std::abs(cast_ray(faceted, ray).value_or(RayHit{-1}).distance - distance) > 0.02 ? 1 : 0;
    }
    EXPECT_GT(hits, 60);
    EXPECT_LE(disagreements, 3);  // grazes
    EXPECT_LT(length(bounds_of(exact).high - bounds_of(faceted).high), 3e-3);
    EXPECT_LT(length(bounds_of(exact).low - bounds_of(faceted).low), 3e-3);
  }
}

TEST(Rays, PassDownATubeAndStopAtATriggerOnlyIfAsked) {
  const std::vector<Component> bay = {{Cylinder{1, 2, 0.9}},
                                      {.shape = Cylinder{1, 0.2}, .role = Role::trigger}};
  const Ray ray{{0, 0, 5}, {0, 0, -1}};
  EXPECT_FALSE(cast_ray(bay, ray));
  EXPECT_DOUBLE_EQ(cast_ray(bay, ray, {}, {Role::solid, Role::trigger}).value_or(RayHit{}).distance,
                   4.9);
}

TEST(Raster, CoversASpheresDiscWithItsNearSide) {
  Raster raster(200, 200, 90);
  raster.draw(*triangulate(Sphere{1}, 128), Pose{}, 1);
  double covered = 0;
  for (int row = 0; row < 200; ++row) {
    for (int column = 0; column < 200; ++column) covered += raster.at(column, row).tag;
  }
  EXPECT_NEAR(covered / (90 * 90), pi, 0.01);
  EXPECT_NEAR(raster.at(100, 100).height, 1, 1e-3);
  EXPECT_GT(raster.at(100, 30).normal[1], 0.7);
}

}  // namespace
}  // namespace periapse::testing
