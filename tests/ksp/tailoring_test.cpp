// What the editor does to a part: the towers of clamps, and shrouds that are switched off.
#include <fmt/format.h>

#include "periapse/aerodynamics.hpp"
#include "periapse/observation.hpp"
#include "support/flights.hpp"

namespace periapse::testing {
namespace {

/// A tank whose centre is `height` over the editor's floor, with a clamp that is turned by `turn`.
Scenario tank_on_a_clamp(double height, const Rotation& turn) {
  const auto [x, y, z] = turn.vector;
  return must(
      load_scenario(write_file("clamped.craft", fmt::format(R"(ship = Clamped
    PART {{ part = fuelTank_1
      pos = 0, {0}, 0
      rot = 0, 0, 0, 1
      link = launchClamp1_2 }}
    PART {{ part = launchClamp1_2
      pos = 0, {0}, 0
      rot = {1}, {2}, {3}, {4}
      attm = 1 }})",
                                                            height, x, y, z, turn.scalar))));
}

TEST(ClampTower, HoldsACraftAsHighOverThePadAsItWasOverTheEditorsFloor) {
  Random random(11);
  for (int trial = 0; trial < 20; ++trial) {
    const double height = random.uniform(3, 40);
    Scenario scenario = tank_on_a_clamp(height, trial == 0 ? Rotation{} : random_rotation(random));
    scenario.world.advance(2);
    const VesselStatus vessel = scenario.world.vessel(scenario.active);
    EXPECT_NEAR(vessel.surface.altitude, 72 + height, 0.01);
    EXPECT_EQ(scenario.world.ground_height(vessel.body, vessel.surface), 72);
    const std::vector<ContactPoint> contacts = contact_points(scenario.world, scenario.active);
    EXPECT_FALSE(contacts.empty());
    for (const ContactPoint& contact : contacts) EXPECT_EQ(contact.part, vessel.craft->parts[1].id);
  }
}

TEST(ClampTower, OneThatASaveLeftOnThePadReachesIt) {
  const Scenario scenario = must(load_scenario(write_file("left.sfs", R"(GAME { FLIGHTSTATE {
    UT = 0
    VESSEL { name = Debris
      landed = True
      lat = -0.0972
      lon = -74.5577
      alt = 84
      ORBIT { REF = 1 }
      PART { name = launchClamp1
        MODULE { name = LaunchClamp
          height = 12.66 } } } } })")));
  const Part& clamp = scenario.world.vessel(VesselId::at(0)).craft->parts[0];
  EXPECT_NEAR(bounds_of(clamp.type->shapes).low.z, -12, 1e-3);
}

TEST(HiddenShroud, LeavesTheEngineItsBareCube) {
  const auto side_area = [](const char* is_hidden) {
    const Craft craft = craft_at(write_file("stack.craft", fmt::format(R"(ship = Stack
      PART {{ part = liquidEngine2_1
        pos = 0, 5, 0
        rot = 0, 0, 0, 1
        link = Decoupler.1_2
        attN = bottom,Decoupler.1_2
        MODULE {{ name = ModuleJettison
          shroudHideOverride = {} }} }}
      PART {{ part = Decoupler.1_2
        pos = 0, 4.2, 0
        rot = 0, 0, 0, 1
        attN = top,liquidEngine2_1 }})",
                                                                       is_hidden)));
    return WindTunnel(craft).measure({{0, 0, 100}, 1.2, 0.3}).parts[0].exposed.area[0];
  };
  // The Swivel's two cubes in the game's PartDatabase.cfg.
  EXPECT_DOUBLE_EQ(side_area("False"), 2.111);
  EXPECT_DOUBLE_EQ(side_area("True"), 0.9307);
}

}  // namespace
}  // namespace periapse::testing
