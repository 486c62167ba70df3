#include "encounter/meetings.hpp"

namespace periapse::testing {
namespace {

const std::string carrier =
    R"(part = [{ type = "mk1-3pod" }, { id = "bay", type = "ServiceBay.250.v2" },
  { type = "Rockomax16_BW" }, { type = "liquidEngine2-2_v2", stage = 0 }, { type = "Decoupler_2", stage = 0 },
  { id = "core", type = "Rockomax64_BW" }, { type = "liquidEngineMainsail_v2", stage = 1 },
  { type = "winglet3", on = "core", height = -3, symmetry = 4 },
  { id = "ring", type = "Decoupler.0", parent = "bay", parent_node = "bottom2", node = "bottom" },
  { type = "probeCoreOcto.v2", above = "ring" }])";

TEST(Pilot, ASatelliteRidesToOrbitInABayAndLeavesWhenTheDoorsOpen) {
  Scenario scenario = standing(carrier);
  World& world = scenario.world;
  const VesselId ship = scenario.active;
  const std::size_t count = world.vessel(ship).craft->parts.size();
  const PartId ring = part_id(world, ship, count - 2);
  const PartId probe = part_id(world, ship, count - 1);
  const auto is_shielded = [&](VesselId id) -> bool {
    const std::vector<Part>& parts = world.vessel(id).craft->parts;
    const auto place = std::ranges::find(parts, probe, &Part::id) - parts.begin();
    return world.shielded_parts(id).at(static_cast<std::size_t>(place));
  };
  const ControllerId pilot =
      world.add_controller(std::make_unique<Pilot>(ship, must(plan_mission(world, ship, {80e3}))));
  while (world.next_tick(pilot) != Time::never()) {
    world.advance(10);
    ASSERT_TRUE(is_shielded(ship)) << world.time().seconds();
  }
  ASSERT_EQ(pilot_of(world, pilot).status(), Pilot::Status::succeeded);

  const VesselId satellite = VesselId::at(world.vessel_count());
  must(world.apply(Decouple{ship, ring, 5}));
  const auto distance = [&] {
    return length(world.vessel(satellite).state.position - world.vessel(ship).state.position);
  };
  for (int look = 0; look < 5; ++look) {
    world.advance(60);
    EXPECT_TRUE(is_shielded(satellite)) << look;
  }
  must(world.apply(TriggerGroup{ship, "bays"}));
  world.advance(3);
  EXPECT_FALSE(is_shielded(satellite));
  // The doors are on the ship's back, so it moves off toward its belly.
  must(world.apply(
      SetControls{ship, {.translation = {0, 1, 0}, .rcs = true, .hold = Hold::attitude}}));
  world.advance(5);
  must(world.apply(SetControls{ship, {.hold = Hold::attitude}}));
  EXPECT_EQ(count_of(world.advance(100), EventKind::smashed), 0);
  EXPECT_GT(distance(), 20);
}

}  // namespace
}  // namespace periapse::testing
