// The smaller kinds of module, and the settings that the game's files give them.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <span>

#include "periapse/aerodynamics.hpp"
#include "periapse/observation.hpp"
#include "support/flights.hpp"

namespace periapse::testing {
namespace {

double field_in(const Part& part, std::string_view kind, std::string_view field) {
  const ModuleIndex place = part.type->places_of(kind).front();
  return part.type->modules[place].kind->find_field(field)->get(part, place);
}

/// A craft file of one part, with `more` in its PART; a bar is a new line.
Scenario one_saved_part(const std::string& name, std::string more) {
  std::ranges::replace(more, '|', '\n');
  return must(load_scenario(
      write_file("one.craft", fmt::format("ship = One\nPART\n{{\npart = {}_1\npos = 0,0,0\nrot = "
                                          "0,0,0,1\nistg = 0\nsqor = 0\n{}\n}}\n",
                                          name, more))));
}

Part first_part(const Scenario& scenario) {
  return scenario.world.vessel(scenario.active).craft->parts[0];
}

TEST(Parachute, TheFiveStockCanopiesHaveTheirMeasuredAreas) {
  for (const auto& [name, area] : {std::pair{"parachuteSingle", 606.0},
                                   {"parachuteLarge", 879},
                                   {"parachuteDrogue", 16},
                                   {"parachuteRadial", 451},
                                   {"radialDrogue", 16.5}}) {
    Craft craft{"Canopy", {Part::of(stock_parts().find(name))}};
    craft.parts[0].set_deployment(1);
    const DragReport report = WindTunnel(craft).measure({{0, 0, -8}, 1.2, 0.02});
    RecordProperty(name, std::to_string(length(report.drag) / (1.2 * 8 * 8 / 2) / area));
    // A drogue's figure holds the unknown drag of its load too.
    const double tolerance = area > 100 ? 0.07 : 0.18;
    EXPECT_NEAR(length(report.drag) / (1.2 * 8 * 8 / 2), area, tolerance * area) << name;
  }
}

/// In m2, of that many open canopies in one symmetry, at the speed of a landing.
double cluster_area(const char* name, int count) {
  Craft craft =
      craft_from(fmt::format("part = [{{ id = 'core', type = 'strutCube' }}, {{ type = '{}', on = "
                             "'core', symmetry = {} }}]",
                             name, count));
  for (Part& part : std::span(craft.parts).subspan(1)) part.set_deployment(1);
  return length(WindTunnel(craft).measure({{0, 0, -8}, 1.2, 0.02}).drag) / (1.2 * 8 * 8 / 2);
}

TEST(Parachute, AgreesWithDescentsThatWereLoggedInTheGame) {
  // One Mk16-XL had 824 m2 in one flight and 827 m2 in another, where three drogues had 91 m2.
  EXPECT_NEAR(cluster_area("parachuteLarge", 1), 825, 8);
  EXPECT_NEAR(cluster_area("radialDrogue", 3), 91, 4);
}

TEST(Parachute, AClustersAreaGrowsAboutAsItsCountToThePowerOneAndAHalf) {
  // The rule that players measured.
  for (const int count : {2, 3, 4, 6, 8})
    EXPECT_NEAR(cluster_area("parachuteRadial", count) / (451 * std::pow(count, 1.5)), 1, 0.15);
}

TEST(Parachute, OpensAtItsSavedAltitudeInThreeSeconds) {
  const Scenario saved = one_saved_part(
      "parachuteLarge",
      "MODULE|{|name = ModuleParachute|deployAltitude = 2500|minAirPressureToOpen = 0.5|}");
  Craft craft = *saved.world.vessel(saved.active).craft;
  craft.parts[0].set("parachute", "is_armed", 1);
  World world(kerbol());
  const Body& kerbin = body_named("Kerbin");
  const VesselId id = add_craft(world, craft, kerbin.surface_state({0, 0, 8000}, {}));
  const auto fall_until_past = [&](double deployment) {
    while (world.vessel(id).craft->parts[0].deployment() <= deployment) world.advance(0.1);
    return world.time();
  };
  fall_until_past(0);
  EXPECT_NEAR(world.instruments(id).air.pressure, standard_pressure / 2, 300);
  const Time start = fall_until_past(0.5);
  EXPECT_NEAR(world.instruments(id).height, 2500, 10);
  EXPECT_NEAR(fall_until_past(0.9999) - start, 3, 0.15);
}

TEST(Parachute, WhereItStopsAFallDoesNotHangOnThePhaseOfTheSlowSteps) {
  std::vector<double> stops;
  for (const double start : {3000, 3003, 3006, 3009, 3012}) {
    Craft craft = craft_from("part = [{ type = 'parachuteLarge' }, { type = 'fuelTank' }]");
    craft.parts[0].set("parachute", "is_armed", 1);
    World world(kerbol());
    const VesselId id =
        add_craft(world, craft, body_named("Kerbin").surface_state({0, 0, start}, {}));
    while (world.vessel(id).craft->parts[0].deployment() <= 0.5 || ground_speed(world, id) > 20)
      world.advance(0.02);
    stops.push_back(world.instruments(id).height);
  }
  EXPECT_LT(std::ranges::max(stops) - std::ranges::min(stops), 2) << "a slow step is over 10 m";
}

TEST(Engine, ARapierInAVacuumGoesOverToItsClosedCycleUnlessToldNot) {
  for (const bool switches : {true, false}) {
    World world = deep_space();
    const VesselId id =
        add_craft(world,
                  craft_from(fmt::format("part = [{{ type = 'fuelTank' }}, {{ type = 'RAPIER', "
                                         "stage = 0, fields.engine.switches_itself = {} }}]",
                                         switches)),
                  adrift);
    must(world.apply(SetControls{id, {.throttle = 1}}));
    must(world.apply(FireStage{id}));
    world.advance(5);
    EXPECT_NEAR(world.instruments(id).thrust, switches ? 180e3 : 0, 1);
  }
}

TEST(Engine, AThrustCurveFollowsWhatIsLeftAndAReverserTurnsItRound) {
  World world = deep_space();
  const VesselId id = add_craft(
      world,
      craft_from("part = [{ type = 'taper', stage = 0, deployed = true }]" + plain_parts + R"(
    [[part_type]]
    name = "taper"
    base = "tank"
    engines = [{ thrust = 980665, isp = [[0, 1000]], propellants = [{ resource = "fuel" }], flow_by_propellant = [[0, 0], [1, 1]], has_reverser = true }])"),
      adrift);
  must(world.apply(SetControls{id, {.throttle = 1}}));
  must(world.apply(FireStage{id}));
  world.advance(40);
  EXPECT_NEAR(world.instruments(id).mass - 1000, 4000 * std::exp(-1), 5);
  EXPECT_NEAR(world.vessel(id).state.velocity.z,
              -9806.65 * std::log(5000 / world.instruments(id).mass), 0.1);
}

TEST(Engine, APlatePassesNoFuelThroughItsLowerNode) {
  const Craft craft = craft_from(
      R"(part = [{ type = "fuelTank" }, { type = "EnginePlate5" }, { type = "fuelTank" }, { type = "liquidEngine3.v2", stage = 0 }])");
  const StageReport stage = analyse_stages(craft).at(0);
  EXPECT_NEAR(stage.start_mass - stage.end_mass, 2000, 1e-6);
}

TEST(SavedParts, EachModuleObeysItsOwnStagingFlag) {
  const Scenario scenario =
      one_saved_part("Size1p5.Tank.05", "MODULE|{|name = ModuleEngines|stagingEnabled = False|}");
  EXPECT_EQ(first_part(scenario).stage, -1);
}

TEST(SavedParts, ScaledAndSwitchedPartsNeedNoGameFolder) {
  const Part engine = first_part(one_saved_part(
      "liquidEngine3.v2", "MODULE|{|name = TweakScale|currentScale = 2.5|defaultScale = 1.25|}"));
  EXPECT_NEAR(engine.engine().thrust, 60e3 * std::pow(2, 2.5), 1e-3);
  EXPECT_NEAR(engine.type->reach, 2 * stock_parts().find("liquidEngine3.v2")->reach, 1e-9);
  const Part tank =
      first_part(one_saved_part("fuelTank",
                                "MODULE|{|name = ModuleB9PartSwitch|}|RESOURCE|{|name = "
                                "LiquidFuel|amount = 400|maxAmount = 400|}"));
  EXPECT_EQ(tank.mass(), 2250);
}

TEST(SavedParts, WhatIsNotModelledIsNamedOnce) {
  const Scenario scenario = one_saved_part("fuelTank",
                                           "MODULE|{|name = ModuleCryoTank|}|MODULE|{|name = "
                                           "ModuleCryoTank|}|MODULE|{|name = FlagDecal|}");
  ASSERT_EQ(scenario.warnings.size(), 1U);
  EXPECT_THAT(scenario.warnings[0].message, HasSubstr("ModuleCryoTank"));
}

TEST(SavedParts, SettingsOfWheelsThrustersAndIntakesAreRead) {
  const Part wheel = first_part(one_saved_part(
      "roverWheel1",
      "MODULE|{|name = ModuleWheelBrakes|brakeTweakable = 50|}|MODULE|{|name = "
      "ModuleWheelMotor|motorInverted = True|autoTorque = False|driveLimiter = 30|}"));
  EXPECT_EQ(wheel.state<Wheel>().brake, 0.5);
  EXPECT_EQ(wheel.state<Wheel>().motor, 0.3);
  EXPECT_TRUE(wheel.state<Wheel>().is_motor_inverted);
  EXPECT_FALSE(
      first_part(one_saved_part("RCSBlock.v2", "MODULE|{|name = ModuleRCSFX|enableZ = False|}"))
          .state<Rcs>()
          .pushes_forward);
  EXPECT_FALSE(
      first_part(one_saved_part("shockConeIntake",
                                "MODULE|{|name = ModuleResourceIntake|intakeEnabled = False|}"))
          .state<Intake>()
          .is_open);
}

TEST(SavedParts, ADecouplerPushesWithItsShareOfForce) {
  EXPECT_EQ(first_part(one_saved_part("Decoupler.1",
                                      "MODULE|{|name = ModuleDecouple|ejectionForcePercent = 20|}"))
                .state<Decoupler>()
                .force,
            0.2);
  World world = deep_space();
  const VesselId id = add_craft(world, craft_from(R"(part = [{ type = "probeStackSmall" },
    { type = "Decoupler.1", stage = 0, fields.decoupler.force = 0.2 }])"),
                                adrift);
  must(world.apply(FireStage{id}));
  const Vec3 gain = world.vessel(id).state.velocity - adrift.velocity;
  EXPECT_NEAR(length(gain) * world.instruments(id).mass, 0.2 * 1000, 1e-3);
}

TEST(SavedParts, AnAirbrakeOpensToItsOwnSlider) {
  for (const char* slider :
       {"aeroAuthorityLimiter = 50", "deployAngle = 70|aeroDeployAngle = 35"}) {
    const Scenario saved = one_saved_part(
        "airbrake1", fmt::format("MODULE|{{|name = ModuleAeroSurface|{}|}}", slider));
    EXPECT_NEAR(first_part(saved).state<Wing>().deploy_angle, 35, 1e-9) << slider;
  }
}

TEST(SavedParts, ALimiterAbove100LengthensASurfacesStroke) {
  const Scenario saved = one_saved_part(
      "StandardCtrlSrf", "MODULE|{|name = ModuleControlSurface|authorityLimiter = 150|}");
  EXPECT_THAT(saved.warnings, ::testing::IsEmpty());
  EXPECT_EQ(field_in(first_part(saved), "wing", "limit"), 1);
  EXPECT_EQ(field_in(first_part(saved), "wing", "overtravel"), 1.5);
}

TEST(SavedParts, ASettingThatIsNotModelledIsNamedUnlessItIsTheUsualOne) {
  const std::string wheel = "MODULE|{|name = ModuleReactionWheel|actuatorModeCycle = ";
  EXPECT_THAT(one_saved_part("sasModule", wheel + "0|}").warnings, ::testing::IsEmpty());
  EXPECT_THAT(one_saved_part("sasModule", wheel + "1|}").warnings.at(0).message,
              HasSubstr("actuatorModeCycle"));
}

TEST(Engines, OnAPlateAreFedAndOneMayHaveItsOwnThrottle) {
  World world = deep_space();
  const VesselId id = add_craft(
      world, craft_from(R"(part = [{ type = "fuelTank" }, { id = "plate", type = "EnginePlate2" },
    { type = "liquidEngine3.v2", below = "plate", parent_node = "engine", offset = [0.6, 0, 0], fields.engine.ignited = true },
    { type = "liquidEngine3.v2", below = "plate", parent_node = "engine", fields.engine = { ignited = true, has_own_throttle = true, own_throttle = 0.5 } }])"),
      adrift);
  world.advance(0.1);
  EXPECT_NEAR(world.instruments(id).thrust, 30e3, 1);
  must(world.apply(SetControls{id, {.throttle = 1}}));
  world.advance(0.1);
  EXPECT_NEAR(world.instruments(id).thrust, 90e3, 1);
}

TEST(Engines, StagesAllowForAThrustCurveAndForAModeThatTakesOver) {
  const auto first_stage = [](const std::string& craft) {
    return analyse_stages(craft_from(craft)).at(0);
  };
  const std::string motor = R"(part = [{ type = "motor", stage = 0 }]
    [[part_type]]
    name = "motor"
    mass = 100
    shapes = [{ cylinder = { radius = 0.5, height = 2 } }]
    tanks = [{ resource = "SolidFuel", amount = 100, capacity = 100 }]
    [[part_type.engines]]
    kind = "solid"
    thrust = 1e5
    isp = [[0, 200]]
    propellants = [{ resource = "SolidFuel" }]
  )";
  // The flow falls in a line from 1 to 1/2, and the mean of its inverse is 2 ln 2.
  EXPECT_NEAR(first_stage(motor + "flow_by_propellant = [[0, 0.5, 0.5, 0.5], [1, 1, 0.5, 0.5]]")
                  .vacuum.burn_time,
              first_stage(motor).vacuum.burn_time * 2 * std::numbers::ln2, 1e-3);
  const StageReport rapier =
      first_stage(R"(part = [{ type = "fuelTank" }, { type = "RAPIER", stage = 0 }])");
  EXPECT_NEAR(rapier.vacuum.delta_v, 305 * standard_gravity * std::log(4250.0 / 2250), 0.01);
}

TEST(SavedParts, APortThatHasJustUndockedIsStillParting) {
  const Scenario saved =
      one_saved_part("dockingPort2", "MODULE|{|name = ModuleDockingNode|state = Disengage|}");
  EXPECT_TRUE(first_part(saved).state<DockingPort>().is_parting);
}

TEST(SavedParts, EveryCraftOfTheExpansionsOpensWithNoPlaceholder) {
  SKIP_WITHOUT_CORPUS();
  for (const char* folder : {"robotics", "mining", "ssto"}) {
    for (const std::string& path :
         corpus_files(std::string("expansions/craft/") + folder, ".craft")) {
      for (const Part& part : craft_at(path).parts)
        EXPECT_TRUE(part.type->known) << part.type->name;
    }
  }
}

TEST(Thrusters, OneThatFollowsTheThrottlePushesForward) {
  World world = deep_space();
  const VesselId id = add_craft(
      world,
      craft_from(
          R"(part = [{ id = "tank", type = "RCSFuelTank" }, { type = "RCSBlock.v2", on = "tank", symmetry = 2, fields.rcs.follows_throttle = true }])"),
      adrift);
  const double mass = world.instruments(id).mass;
  must(world.apply(SetControls{id, {.throttle = 1, .rcs = true}}));
  world.advance(1);
  EXPECT_NEAR(world.vessel(id).state.velocity.z, 2000 / mass, 0.01);
}

TEST(Drain, EmptiesItsParentAtItsRateAndShuts) {
  World world = deep_space();
  const VesselId id = add_craft(
      world,
      craft_from(
          R"(part = [{ type = "fuelTank" }, { id = "low", type = "fuelTank" }, { type = "ReleaseValve", on = "low", fields.drain.is_open = true }])"),
      adrift);
  const double mass = world.instruments(id).mass;
  world.advance(5);
  EXPECT_NEAR(mass - world.instruments(id).mass, 1000, 21);
  const double push = 200 * 5 * standard_gravity / (mass - 1000);
  EXPECT_NEAR(length(world.instruments(id).felt_acceleration), push, 0.02 * push);
  world.advance(10);
  EXPECT_NEAR(mass - world.instruments(id).mass, 2000, 1e-6);
  EXPECT_FALSE(world.is_stepping(id));
}

TEST(Gauge, ReadsGravityAtRestAndAnAntennaDrawsAsItSends) {
  Scenario scenario = standing(
      R"(part = [{ id = "cell", type = "batteryBankLarge" }, { type = "sensorGravimeter", on = "cell", fields.gauge.is_on = true },
    { type = "longAntenna", on = "cell", angle = 90, deployed = true, fields.antenna.is_sending = true }])",
      {.system = still_world()});
  scenario.world.advance(10);
  EXPECT_NEAR(field_in(scenario.world.present_craft(scenario.active)->parts[1], "gauge", "value"),
              9.81, 1e-3);
  EXPECT_NEAR(scenario.world.instruments(scenario.active).charge, 4000 - 10 * 12 / 0.6, 1e-6);
}

TEST(Appendage, APanelThatIsOutBreaksInTheWindAndStaysBroken) {
  for (const bool is_out : {true, false}) {
    World world(kerbol());
    const VesselId id =
        add_craft(world,
                  craft_from(fmt::format("part = [{{ id = 'a', type = 'fuelTank' }}, {{ type = "
                                         "'solarPanels1', on = 'a', deployed = {} }}]",
                                         is_out)),
                  body_named("Kerbin").surface_state({0, 0, 5000}, {}));
    EXPECT_EQ(count_of(world.advance(20), EventKind::part_broken), is_out ? 1 : 0);
    EXPECT_EQ(static_cast<bool>(world.apply(Deploy{id, world.vessel(id).craft->parts[1].id})),
              !is_out);
  }
}

TEST(Magnet, DrawsTwoPortsTogetherAndKeepsBothMomenta) {
  for (const double strength : {1.0, 0.0}) {
    World world = deep_space();
    const Craft craft =
        craft_from(fmt::format("part = [{{ type = 'dockingPort2', fields.docking_port.magnet = {} "
                               "}}, {{ type = 'fuelTank' }}]",
                               strength));
    const DockingPort port = craft.parts[0].type->figures<DockingPort>();
    const double arm = port.position.z - mass_properties(craft).centre.z;
    const VesselId id = add_craft(world, craft, adrift);
    add_craft(world, craft, adrift + State{{0.1, 0, 2 * arm + 0.45}, {}},
              Rotation::about({pi, 0, 0}));
    EXPECT_EQ(count_of(world.advance(20), EventKind::docked), strength);
    EXPECT_LT(length(world.vessel(id).state.velocity - adrift.velocity), 1e-9);
    EXPECT_LT(length(world.vessel(id).spin), 1e-4);
  }
}

TEST(Claw, GrabsWhatItMeetsGentlyOnceItIsOpenAndLetsGo) {
  for (const bool is_open : {true, false}) {
    World world = deep_space();
    const VesselId id = add_craft(
        world,
        craft_from(fmt::format(
            "part = [{{ type = 'GrapplingDevice', deployed = {} }}, {{ type = 'fuelTank' }}]",
            is_open)),
        adrift);
    const VesselId prey = add_craft(world, craft_from("part = [{ type = 'block' }]" + plain_parts),
                                    adrift + State{{0, 0, 5}, {0, 0, -0.4}});
    EXPECT_EQ(count_of(world.advance(20), EventKind::docked), is_open ? 1 : 0);
    if (!is_open) continue;
    must(world.apply(Decouple{id, world.vessel(id).craft->parts[0].id}));
    EXPECT_EQ(count_of(world.advance(20), EventKind::docked), 0);
    EXPECT_FALSE(world.vessel(prey).is_gone());
  }
}

TEST(Gimbal, ItsBellPointsAgainstTheThrustThatItGives) {
  World world = deep_space();
  const VesselId id = add_craft(
      world, craft_from("part = [{ type = 'fuelTank' }, { type = 'liquidEngine2.v2', stage = 0 }]"),
      adrift);
  must(world.apply(FireStage{id}));
  must(world.apply(SetControls{id, {.throttle = 1, .rotation = {1, -0.5, 0}}}));
  world.advance(0.02);
  const Part& engine = world.vessel(id).craft->parts[1];
  Vec3 bell;
  for_each_shape(engine.type->shapes, engine.articulation(),
                 [&](const Component& shape, const Pose& pose) {
                   if (shape.role == Role::exhaust) bell = pose.rotation * Vec3{0, 0, 1};
                 });
  const Vec3 push = normalized(world.vessel(id).state.velocity - adrift.velocity);
  EXPECT_GT(length(push - Vec3{0, 0, 1}), 0.04);
  EXPECT_LT(length(push - bell), 1e-3);
}

}  // namespace
}  // namespace periapse::testing
