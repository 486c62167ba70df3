// What pushes a vessel beside its controls, and the readings of heat and of the sea.
#include <gtest/gtest.h>

#include "periapse/observation.hpp"
#include "periapse/records.hpp"
#include "support/flights.hpp"

namespace periapse::testing {
namespace {

Craft lone_block() { return craft_from(plain_parts + "[[part]]\ntype = 'block'\n"); }

TEST(Load, AForceAndATorqueFollowNewtonAndEuler) {
  World world = deep_space();
  const VesselId id = add_craft(world, lone_block(), adrift);
  must(world.apply(SetLoad{id, {0, 0, 500}, {0, 0, 50}}));
  world.advance(4);
  EXPECT_NEAR(world.vessel(id).state.velocity.z, 500.0 / 1000 * 4, 1e-9);
  EXPECT_NEAR(world.vessel(id).spin.z, 50 / (1000.0 / 6) * 4, 1e-9);

  must(world.apply(SetLoad{id}));
  world.advance(4);
  EXPECT_NEAR(world.vessel(id).state.velocity.z, 2, 1e-9);
  EXPECT_FALSE(world.is_stepping(id));
}

TEST(Load, IsKeptByASnapshotAndRefusedIfItIsNoNumber) {
  Scenario scenario{deep_space()};
  const VesselId id = scenario.active = add_craft(scenario.world, lone_block(), adrift);
  EXPECT_FALSE(scenario.world.apply(SetLoad{id, {infinity, 0, 0}}));
  must(scenario.world.apply(SetLoad{id, {100, 0, 0}}));
  Scenario copy = must(load_record_bytes(must(snapshot_bytes(scenario))));
  copy.world.advance(10);
  EXPECT_NEAR(copy.world.vessel(id).state.velocity.x, 1, 1e-9);
}

TEST(Load, AHeldGimbalTurnsItsVesselWithTheControlsAtRest) {
  World world = deep_space();
  const Craft craft = craft_from(plain_parts + R"(
[[part_type]]
name = "swivel"
base = "motor"
gimbal.range = 2
[[part]]
type = "tank"
[[part]]
type = "swivel"
fields.engine.ignited = true
)");
  const VesselId id = add_craft(world, craft, adrift);
  const PartId motor = world.vessel(id).craft->parts[1].id;
  EXPECT_FALSE(world.apply(SetField{id, motor, "gimbal", "pitch", 1}));
  must(world.apply(SetField{id, motor, "gimbal", "is_held", 1}));
  must(world.apply(SetField{id, motor, "gimbal", "pitch", 1}));
  must(world.apply(SetControls{id, {.throttle = 1}}));
  world.advance(0.2);

  // Swung about +x, a thrust along z leans toward -y, behind the centre of mass.
  const MassProperties mass = mass_properties(craft);
  const double arm = craft.parts[1].pose.position.z - mass.centre.z;
  const double spin = arm * 100e3 * std::sin(to_radians(2)) / mass.inertia.x.x * 0.2;
  EXPECT_NEAR(world.vessel(id).spin.x, spin, 0.01 * std::abs(spin));
}

TEST(HeatReading, ConductionOnlyMovesHeatAndTheFlowsGiveTheWarming) {
  Craft craft = craft_from(plain_parts + "[[part]]\ntype = 'block'\n[[part]]\ntype = 'tank'\n");
  craft.parts[0].internal_temperature = 600;
  World world = deep_space();
  const VesselId id = add_craft(world, craft, adrift);
  const std::vector<HeatReading> heat = read_heat(world, id);
  EXPECT_DOUBLE_EQ(heat[0].skin_capacity, 5 * 800);  // one of its six faces is covered
  EXPECT_DOUBLE_EQ(heat[0].capacity, 1000 * 800 - heat[0].skin_capacity);
  EXPECT_DOUBLE_EQ(heat[1].stores_capacity, 4000 * 2010);
  EXPECT_LT(heat[0].conduction, 0);
  EXPECT_DOUBLE_EQ(heat[0].conduction, -heat[1].conduction);

  must(world.apply(SetControls{id, {.keep_flying = true}}));
  world.advance(1);
  const double warming = world.vessel(id).craft->parts[1].internal_temperature - 290;
  EXPECT_NEAR(warming, heat[1].conduction / heat[1].capacity, 0.1 * warming);
}

TEST(BuoyancyReading, AVesselAfloatDisplacesItsOwnMass) {
  World world(
      still_world("[body.terrain]\nocean = true\nheight_map = [[-500, -500], [-500, -500]]\n"));
  Craft craft = lone_block();
  craft.parts[0].dry_mass = 300;
  const VesselId id = add_craft(world, craft, State{{600'001, 0, 0}, {}});
  world.advance(60);
  const BuoyancyReading block = read_buoyancy(world, id).at(0);
  EXPECT_NEAR(block.volume, 1, 0.02);
  EXPECT_NEAR(block.volume * block.submerged * 1000, 300, 3);
}

TEST(Appendage, AKnockTearsOffAPanelThatIsOutAndLeavesItsPart) {
  for (const double speed : {1.0, 4.0}) {
    const Craft craft = craft_from(plain_parts + R"(
[[part_type]]
name = "panel"
base = "block"
generator = { charge_output = 1, is_solar = true, retracts = true }
appendage = {}
[[part]]
type = "panel"
deployed = true
)");
    World world = deep_space();
    const VesselId id = add_craft(world, craft, adrift);
    add_craft(world, lone_block(), adrift + State{{3, 0, 0}, {-speed, 0, 0}});
    world.advance(4);
    ASSERT_EQ(world.vessel(id).craft->parts.size(), 1);
    EXPECT_EQ(world.vessel(id).craft->parts[0].state<Appendage>().is_broken, speed > 2);
  }
}

}  // namespace
}  // namespace periapse::testing
