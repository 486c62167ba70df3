// What a save or a craft says of its controls, its action groups and its asteroids.
#include "periapse/aerodynamics.hpp"
#include "support/flights.hpp"

namespace periapse::testing {
namespace {

/// In a circular orbit of Kerbin.
std::string orbiting(double anomaly, const std::string& contents) {
  return "VESSEL { name = ship\nsit = ORBITING\nORBIT { ECC = 0\nINC = 0\nLPE = 0\nLAN = 0\nEPH = "
         "0\n"
         "SMA = 900000\nREF = 1\nMNA = " +
         std::to_string(anomaly) + " }\n" + contents + "}\n";
}

Scenario save_with(const std::string& vessels) {
  return must(load_scenario(write_file(
      "state.sfs", "GAME { FLIGHTSTATE {\nUT = 0\nactiveVessel = 0\n" + vessels + "} }")));
}

/// A pod on a tank, on a Terrier that is lit.
const std::string lit_stack = R"(
PART { name = mk1pod.v2 }
PART { name = fuelTank
  parent = 0
  position = 0,-1.6,0 }
PART { name = liquidEngine3.v2
  parent = 1
  position = 0,-2.6,0
  MODULE { name = ModuleEnginesFX
    EngineIgnited = True } }
)";

TEST(SavedControls, OnlyTheVesselsThatTheGameWouldRunHaveThrust) {
  const std::string burning = lit_stack + "CTRLSTATE { mainThrottle = 0.5\npitch = 1 }\n";
  Scenario scenario =
      save_with(orbiting(0, burning) + orbiting(0.001, burning) + orbiting(1, burning));
  scenario.world.advance(2);
  for (const auto& [index, thrust] : {std::pair{0U, 30e3}, {1U, 30e3}, {2U, 0.0}}) {
    EXPECT_NEAR(scenario.world.instruments(VesselId::at(index)).thrust, thrust, 1);
    EXPECT_LT(length(scenario.world.vessel(VesselId::at(index)).spin), 1e-6);
  }
}

TEST(SavedControls, SasRcsAndBrakesAreSetAndLeaveTheOrbitAlone) {
  const std::string groups =
      "ACTIONGROUPS { SAS = True, 12.5\nRCS = true, 3\nBrakes = True, 0\nGear = False, 0 }\n";
  Scenario held = save_with(orbiting(0, lit_stack + groups));
  Scenario loose = save_with(orbiting(0, lit_stack));
  EXPECT_EQ(held.world.controls(held.active),
            (Controls{.rcs = true, .brakes = true, .hold = Hold::attitude}));
  held.world.advance(1e6);
  loose.world.advance(1e6);
  EXPECT_EQ(held.world.vessel(held.active).state, loose.world.vessel(loose.active).state);
}

TEST(SavedControls, TrimTurnsAVesselAsTheStickWouldAndThenLetsItCoast) {
  Scenario trimmed = save_with(orbiting(0, lit_stack + "CTRLSTATE { trimPitch = 0.1 }\n"));
  Scenario steered = save_with(orbiting(0, lit_stack));
  const VesselId id = trimmed.active;
  must(steered.world.apply(SetControls{id, {.rotation = {0.1, 0, 0}}}));
  trimmed.world.advance(1);
  steered.world.advance(1);
  ASSERT_GT(length(steered.world.vessel(id).spin), 0.01);
  EXPECT_EQ(trimmed.world.vessel(id).spin, steered.world.vessel(id).spin);
  trimmed.world.advance(600);
  EXPECT_FALSE(trimmed.world.instruments(id).is_stepping);
}

TEST(SavedControls, ARealAscentGoesOnUnderFullThrust) {
  SKIP_WITHOUT_CORPUS();
  Scenario scenario = must(load_scenario(corpus_path("saves/1.7.0-vieri-stations.sfs")));
  scenario.world.advance(2);
  EXPECT_EQ(scenario.world.controls(scenario.active).throttle, 1);
  EXPECT_NEAR(scenario.world.instruments(scenario.active).thrust, 19.5e6, 0.1e6);
}

std::string with_action(const std::string& module, const std::string& action) {
  return "MODULE { name = " + module + "\nACTIONS { " + action + " { actionGroup = Light } } }\n";
}

/// The one part of a vessel, a few seconds after the group `light`.
Part after_lights(const std::string& type, const std::string& modules) {
  Scenario scenario = save_with(orbiting(0, "PART { name = " + type + "\n" + modules + "}\n"));
  must(scenario.world.apply(TriggerGroup{scenario.active, "light"}));
  scenario.world.advance(3);
  return scenario.world.vessel(scenario.active).craft->parts[0];
}

TEST(SavedActions, EachWorksItsOwnModuleAndNoOther) {
  EXPECT_EQ(after_lights("GearSmall", with_action("ModuleLight", "ToggleLightAction")).deployment(),
            1);
  EXPECT_EQ(
      after_lights("GearSmall", with_action("ModuleColorChanger", "ToggleAction")).deployment(), 1);
  EXPECT_EQ(
      after_lights("GearSmall", with_action("ModuleWheelDeployment", "ActionToggle")).deployment(),
      0);
  const Part locked = after_lights("liquidEngine2.v2", with_action("ModuleGimbal", "ToggleAction"));
  EXPECT_FALSE(locked.engine_state().ignited || locked.steering().is_on);
  const Part lit = after_lights("liquidEngine2.v2", with_action("ModuleEngines", "OnAction"));
  EXPECT_TRUE(lit.engine_state().ignited && lit.steering().is_on);
  EXPECT_TRUE(
      after_lights("Decoupler.1", with_action("ModuleToggleCrossfeed", "ToggleAction")).crossfeed);
}

TEST(SavedActions, LightsMoveNothingOnARealRover) {
  SKIP_WITHOUT_CORPUS();
  Scenario scenario = must(load_scenario(corpus_path("craft/career/Minimus Surveyer-1.craft")));
  const std::vector<Part> before = scenario.world.vessel(scenario.active).craft->parts;
  must(scenario.world.apply(TriggerGroup{scenario.active, "light"}));
  scenario.world.advance(5);
  EXPECT_TRUE(std::ranges::equal(scenario.world.vessel(scenario.active).craft->parts, before, {},
                                 &Part::deployment, &Part::deployment));
}

TEST(SavedAsteroids, EachIsABallOfItsClass) {
  const std::string rock = "PART { name = PotatoRoid\nmass = 150\n";
  const Scenario scenario = save_with(
      orbiting(0, rock + "}\nDISCOVERY { size = 0 }\n") +
      orbiting(1, rock + "}\nDISCOVERY { size = 4 }\n") +
      orbiting(2, rock + "MODULE { name = ModuleAsteroid\nprefabBaseURL = Procedural/PA_D } }\n"
                         "DISCOVERY { size = 2 }\n"));
  // The widths and the areas of the game's cubes for A, E and D.
  constexpr std::array widths = {2.5, 35.0, 20.5};
  constexpr std::array areas = {0.7537, 7.5294, 4.5221};
  for (std::size_t i = 0; i < widths.size(); ++i) {
    const Craft& craft = *scenario.world.vessel(VesselId::at(i)).craft;
    EXPECT_NEAR(mass_properties(craft).inertia.x.x, 0.1 * 150e3 * widths[i] * widths[i], 1);
    EXPECT_NEAR(WindTunnel(craft).measure({{0, 0, 100}, 1, 0.3}).parts[0].exposed.area[0], areas[i],
                1e-4);
  }
}

}  // namespace
}  // namespace periapse::testing
