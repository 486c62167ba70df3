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

TEST(Observation, APanelFollowsTheInverseSquareAndTheShade) {
  const auto panel_at = [](const char* body, double sunward) {
    World world(kerbol());
    const BodyId id = body_named(body).id;
    const Vec3 outward = normalized(kerbol()->relative_state(id, kerbol()->root(), {}).position);
    const Craft craft{"Panel", {Part::of(must(load_catalogue())->find("solarPanels5"))}};
    const State state{outward * -sunward, {0, 0, 500}};
    const auto shared = std::make_shared<const Craft>(craft);
    return read_panels(world, must(world.apply(AddVessel{"", id, state, shared}))).at(0);
  };
  // An OX-STAT gives 0.35 units a second, and cannot track the sun. Duna starts near its apoapsis.
  EXPECT_NEAR(panel_at("Kerbin", 1e6).charge_output, 0.3 * 0.35, 1e-4);
  EXPECT_NEAR(panel_at("Duna", 1e6).charge_output, 0.3 * 0.35 * std::pow(13.6 / 21.783, 2), 1e-4);
  EXPECT_EQ(panel_at("Duna", 1e6).exposure, 0.3);
  EXPECT_EQ(panel_at("Kerbin", -1e6).exposure, 0);
}

}  // namespace
}  // namespace periapse::testing
