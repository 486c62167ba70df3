#include "periapse/observation.hpp"

#include "encounter/meetings.hpp"

namespace periapse::testing {
namespace {

TEST(Observation, ACrateTouchesTheGroundAtItsCorners) {
  const Scenario scenario = standing("part = [{ type = 'crate' }]" + meeting_parts);
  const std::vector<ContactPoint> contacts = contact_points(scenario.world, scenario.active);
  ASSERT_EQ(contacts.size(), 4);
  for (const auto& [part, position, normal, other] : contacts) {
    EXPECT_LT(
        length(Vec3{std::abs(position.x), std::abs(position.y), position.z} - Vec3{0.5, 0.5, -0.5}),
        1e-4);
    EXPECT_NEAR(normal.z, 1, 1e-9);
    EXPECT_FALSE(other);
  }
}

TEST(Observation, OnlyVesselsThatTouchHaveContacts) {
  World world = deep_space();
  const VesselId first = add_craft(world, lone("ball"), adrift, Rotation::about({0, 0, pi / 2}));
  const VesselId second = add_craft(world, lone("ball"), adrift + State{{1.005, 0, 0}, {}});
  const VesselId apart = add_craft(world, lone("ball"), adrift + State{{0, 0, 1.1}, {}});
  const std::vector<ContactPoint> contacts = contact_points(world, first);
  ASSERT_EQ(contacts.size(), 1);
  EXPECT_EQ(contacts[0].other, second);
  EXPECT_LT(length(contacts[0].position - Vec3{0, -0.5, 0}), 0.01);
  EXPECT_LT(length(contacts[0].normal - Vec3{0, 1, 0}), 0.01);
  EXPECT_TRUE(contact_points(world, apart).empty());

  std::vector<Neighbour> found(7);
  locate_vessels(world, world.observer_at(apart), 1.2, found);
  ASSERT_EQ(found.size(), 2);
  EXPECT_EQ(found[0].vessel, first);
  EXPECT_LT(length(found[0].position - Vec3{0, 0, -1.1}), 1e-6);
}

}  // namespace
}  // namespace periapse::testing
