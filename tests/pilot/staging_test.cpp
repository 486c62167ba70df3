// What the pilot does before it fires a stage, and which stages it leaves alone.
#include "support/attempt.hpp"

namespace periapse::testing {
namespace {

const std::string long_burn = "orbit.altitude = '200km'\nnode = [{ after = 200, prograde = 700 }]";

TEST(Foresight, APayloadStaysAboardWhileTheEngineBurns) {
  const Attempt attempt(
      R"({ id = "pod", type = "mk1pod_v2" }, { type = "fuelTank" }, { type = "liquidEngine3_v2", stage = 1 },
    { id = "ring", type = "Decoupler_0", above = "pod", stage = 0 }, { type = "probeCoreOcto.v2", above = "ring" })",
      long_burn, "nodes");
  EXPECT_TRUE(attempt.has_succeeded()) << attempt.story();
  EXPECT_EQ(attempt.aboard("probeCoreOcto.v2"), 1);
}

TEST(Foresight, AParachuteThatIsStagedWithAnEngineStaysPacked) {
  const Attempt attempt(
      R"({ id = "pod", type = "mk1pod_v2" }, { type = "fuelTank" }, { type = "liquidEngine3_v2", stage = 0 },
    { type = "parachuteSingle", above = "pod", stage = 0 })",
      long_burn, "nodes");
  EXPECT_TRUE(attempt.has_succeeded()) << attempt.story();
  EXPECT_FALSE(attempt.vessel().craft->parts.back().state<Parachute>().is_armed);
}

TEST(Foresight, AFairingIsShedBeforeAStageFiresInsideIt) {
  const Attempt attempt(
      R"({ type = "mk1pod_v2" }, { type = "fuelTankSmall" }, { type = "liquidEngine3_v2", stage = 1 },
    { type = "Decoupler_1", stage = 1 }, { type = "fuelTankSmallFlat", resources = { LiquidFuel = 0, Oxidizer = 0 } },
    { type = "fairingSize1", shell = [[0, 0.9], [5, 0.9], [6, 0]], stage = 0 },
    { type = "fuelTankSmallFlat" }, { type = "liquidEngine3_v2", stage = 2 })",
      long_burn, "nodes");
  EXPECT_TRUE(attempt.has_succeeded()) << attempt.story();
  const Craft& dropped = *attempt.scenario.world.vessel(VesselId::at(1)).craft;
  EXPECT_TRUE(
      std::ranges::all_of(dropped.parts, [](const Part& part) { return part.shell.empty(); }));
}

TEST(Foresight, ItLightsALaterStageAtLiftOffIfTheFirstCannotLiftIt) {
  const Attempt attempt(
      R"({ type = "mk1pod_v2" }, { type = "advSasModule" }, { type = "fuelTank_long" }, { id = "core", type = "fuelTank_long" },
    { type = "liquidEngine3_v2", stage = 1 }, { type = "radialLiquidEngine1-2", on = "core", height = -1, symmetry = 2, stage = 0 },
    { type = "basicFin", on = "core", height = -1.5, angle = 45, symmetry = 4 })",
      "", "ascend");
  EXPECT_THAT(attempt.story(),
              AllOf(HasSubstr("stage 0 at lift-off"), HasSubstr("coasts to an apoapsis")));
}

}  // namespace
}  // namespace periapse::testing
