#include "c/calls.hpp"
#include "encounter/meetings.hpp"

namespace periapse::testing {
namespace {

TEST(CVessels, EachPlacementPutsItThere) {
  const OwnedWorld world;
  PeriapseVesselDefinition definition = periapse_default_vessel_definition();
  definition.craft = "lander";
  const PeriapseVesselId on_pad = world.add(definition);
  EXPECT_TRUE(is_same(world, must(load_scenario("lander"))));

  definition.name = "Base";
  definition.body = world.body("Mun");
  definition.placement = PERIAPSE_PLACEMENT_SURFACE;
  definition.latitude = 0.25;
  definition.longitude = -1;
  const PeriapseVesselStatus base = status_of(world.add(definition));
  EXPECT_STREQ(base.name, "Base");
  EXPECT_STREQ(periapse_situation_name(base.situation), "landed");
  EXPECT_NEAR(base.surface.latitude, 0.25, 1e-12);
  EXPECT_NEAR(base.surface.longitude, -1, 1e-12);
  const auto ground = get<double>(periapse_body_ground_height, base.body, 0.25, -1);
  EXPECT_NEAR(base.surface.altitude - ground, 2, 1);
  EXPECT_EQ(base.conic.period, 0);

  definition.craft = nullptr;
  EXPECT_EQ(status_of(world.add(definition)).surface.altitude, ground);

  definition.placement = PERIAPSE_PLACEMENT_ELEMENTS;
  definition.elements = {4e5, 0.25, 0.1, 0.2, 0.3, 0.4};
  const PeriapseVesselStatus rock = status_of(world.add(definition));
  EXPECT_NEAR(rock.conic.periapsis, 3e5, 1e-6);
  EXPECT_NEAR(rock.conic.apoapsis, 5e5, 1e-6);
  using Six = std::array<double, 6>;
  EXPECT_THAT(
      std::bit_cast<Six>(rock.conic.elements),
      ::testing::Pointwise(::testing::DoubleNear(1e-6), Six{4e5, 0.25, 0.1, 0.2, 0.3, 0.4}));
  EXPECT_EQ(rock.part_count, 0U);

  const PeriapseFrame frame = world.frame_after(0);
  ASSERT_EQ(frame.change_count, 4U);
  EXPECT_EQ(frame.changes[0].vessel.value, on_pad.value);
  EXPECT_EQ(frame.changes[3].kind, PERIAPSE_CHANGE_ADDED);
}

TEST(CVessels, ItFloatsWhereThereIsSea) {
  const std::string sea = write_file("c-sea.toml",
                                     "[[body]]\nname = 'Sea'\nmu = 3.5316e12\nradius = 600000\n"
                                     "terrain = { ocean = true, height_map = [[-100]] }");
  PeriapseWorldDefinition at_sea = periapse_default_world_definition();
  at_sea.system = sea.c_str();
  const OwnedWorld world(at_sea);
  PeriapseVesselDefinition definition = periapse_default_vessel_definition();
  definition.placement = PERIAPSE_PLACEMENT_SURFACE;
  for (const char* craft : std::array<const char*, 2>{"lander", nullptr}) {
    definition.craft = craft;
    const PeriapseVesselStatus status = status_of(world.add(definition));
    EXPECT_EQ(status.situation, PERIAPSE_SITUATION_SPLASHED);
    EXPECT_EQ(status.surface.altitude, 0);
  }
}

TEST(CVessels, ABadDefinitionAddsNothing) {
  const OwnedWorld world;
  const auto result_of = [&](const auto& spoil) {
    PeriapseVesselDefinition definition = in_orbit("lander");
    spoil(definition);
    return periapse_world_add_vessel(world.id, &definition, nullptr);
  };
  EXPECT_THAT(result_of([](auto& it) { it.craft = "landr"; }),
              fails_with(PERIAPSE_BAD_FILE, "did you mean \"lander\""));
  EXPECT_THAT(result_of([](auto& it) { it.placement = 9; }),
              fails_with(PERIAPSE_INVALID_ARGUMENT, "placement"));
  EXPECT_THAT(result_of([](auto& it) { it.attitude = {}; }),
              fails_with(PERIAPSE_INVALID_ARGUMENT, "quaternion"));
  EXPECT_THAT(result_of([](auto& it) { it = periapse_default_vessel_definition(); }),
              fails_with(PERIAPSE_INVALID_ARGUMENT, "launch site"));
  EXPECT_THAT(result_of([](auto& it) { it.state.velocity.x = std::nan(""); }),
              fails_with(PERIAPSE_REFUSED, "speed"));
  EXPECT_THAT(result_of([](auto& it) { it.placement = PERIAPSE_PLACEMENT_ELEMENTS; }),
              fails_with(PERIAPSE_REFUSED, "semi-major"));
  EXPECT_EQ(world.status().vessel_count, 0U);
}

TEST(CVessels, TheLongestNameIsWhole) {
  const OwnedWorld world;
  const std::string name(World::name_limit, 'n');
  PeriapseVesselDefinition definition = in_orbit(nullptr);
  definition.name = name.c_str();
  EXPECT_EQ(status_of(world.add(definition)).name, name);
}

TEST(CCommands, ALaunchByHandIsThatOfCpp) {
  Scenario twin = must(load_scenario("two-stage"));
  const Controls levers{0.9,   {0.01, 0.02, 0.03},     {0.1, 0.2, 0.3}, 0.4,       0.5, true,
                        false, Hold::surface_prograde, {1, 0, 0},       {0, 1, 0}, true};
  must(twin.world.apply(SetControls{twin.active, levers}));
  must(twin.world.apply(FireStage{twin.active}));
  twin.world.advance(10);

  const OwnedWorld world("two-stage");
  const PeriapseVesselId rocket = world.status().active;
  const PeriapseControls controls{0.9,
                                  {0.01, 0.02, 0.03},
                                  {0.1, 0.2, 0.3},
                                  0.4,
                                  0.5,
                                  {1, 0, 0},
                                  {0, 1, 0},
                                  PERIAPSE_HOLD_SURFACE_PROGRADE,
                                  true,
                                  false,
                                  true};
  succeed(periapse_vessel_set_controls(rocket, &controls));
  succeed(periapse_vessel_fire_stage(rocket));
  const PeriapseFrame frame = world.frame_after(10);
  ASSERT_EQ(frame.event_count, 2U);
  EXPECT_EQ(frame.events[0].kind, PERIAPSE_EVENT_STAGED);
  EXPECT_EQ(frame.events[1].kind, PERIAPSE_EVENT_LIFTOFF);
  const auto read_back = get<PeriapseControls>(periapse_vessel_controls, rocket);
  succeed(periapse_vessel_set_controls(rocket, &read_back));
  must(twin.world.apply(SetControls{twin.active, levers}));
  EXPECT_TRUE(is_same(world, twin));

  const auto gauges = get<PeriapseInstruments>(periapse_vessel_instruments, rocket);
  const Instruments expected = twin.world.instruments(twin.active);
  EXPECT_EQ(std::tuple(gauges.mass, gauges.density, gauges.thrust, gauges.height, vec(gauges.nose)),
            std::tuple(expected.mass, expected.air.density, expected.thrust, expected.height,
                       expected.nose));
  EXPECT_EQ(status_of(rocket).stages_left, 4);
}

TEST(CCommands, TrimOutlastsTheOtherControls) {
  const OwnedWorld world;
  const PeriapseVesselId lander = world.add(in_orbit("lander"));
  succeed(periapse_vessel_set_trim(lander, {0.25, 0, -3}));
  const PeriapseControls idle{};
  succeed(periapse_vessel_set_controls(lander, &idle));
  EXPECT_EQ(vec(get<PeriapseVec3>(periapse_vessel_trim, lander)), (Vec3{0.25, 0, -1}));
}

TEST(CCommands, PartsAreWorkedByTheirIds) {
  const OwnedWorld world;
  const PeriapseVesselId lander = world.add(in_orbit("lander"));
  const PeriapsePart engine = first_part(lander, "liquidEngine3.v2");
  EXPECT_EQ(engine.parent.value, first_part(lander, "fuelTankSmall").id.value);
  succeed(periapse_vessel_set_engine(lander, engine.id, true, 0.5, 0));
  EXPECT_TRUE(first_part(lander, "liquidEngine3.v2").ignited);
  EXPECT_EQ(first_part(lander, "liquidEngine3.v2").thrust_limit, 0.5);
  EXPECT_THAT(periapse_vessel_set_engine(lander, engine.id, true, 1, 1),
              fails_with(PERIAPSE_REFUSED, "no such mode"));

  const auto leg_after = [&](PeriapseResult result) {
    succeed(result);
    world.advance(10);
    return first_part(lander, "landingLeg1").deployment;
  };
  const PeriapsePartId leg = first_part(lander, "landingLeg1").id;
  EXPECT_EQ(leg_after(periapse_vessel_trigger_group(lander, "gear", PERIAPSE_SWITCH_ON)), 1);
  EXPECT_EQ(leg_after(periapse_vessel_trigger_group(lander, "gear", PERIAPSE_SWITCH_TOGGLE)), 0);
  EXPECT_EQ(leg_after(periapse_vessel_trigger_group(lander, "gear", PERIAPSE_SWITCH_OFF)), 0);
  EXPECT_EQ(leg_after(periapse_vessel_deploy(lander, leg, true)), 1);

  PeriapseControls controls{};
  controls.hold = 256 + PERIAPSE_HOLD_PROGRADE;
  EXPECT_THAT(periapse_vessel_set_controls(lander, &controls),
              fails_with(PERIAPSE_INVALID_ARGUMENT, "hold"));
}

TEST(CCommands, PartsAreTaggedLimitedAndLocked) {
  const OwnedWorld world;
  const PeriapseVesselId lander = world.add(in_orbit("lander"));
  const PeriapsePartId engine = first_part(lander, "liquidEngine3.v2").id;
  const PeriapseAuthority half{
      .limit = 0.5, .is_on = true, .pitches = false, .yaws = true, .rolls = false};
  succeed(periapse_vessel_set_part(lander, engine, nullptr, &half, nullptr));
  succeed(periapse_vessel_set_part(lander, engine, "main", nullptr, nullptr));
  const PeriapsePart part = first_part(lander, "liquidEngine3.v2");
  EXPECT_STREQ(part.tag, "main");
  EXPECT_EQ(std::tuple(part.steering.limit, part.steering.pitches, part.steering.yaws,
                       part.thrusters.limit),
            std::tuple(0.5, false, true, 1.0));

  succeed(periapse_vessel_control_from(lander, engine));
  EXPECT_EQ(status_of(lander).controlling_part.value, engine.value);

  const auto thrust = [&] {
    return length(
        vec(get<PeriapseInstruments>(periapse_vessel_instruments, lander).available_thrust));
  };
  succeed(periapse_vessel_set_engine(lander, engine, true, 1, 0));
  EXPECT_NEAR(thrust(), 60e3, 1);
  for (const PeriapsePart& each : parts_of(lander)) {
    if (get<PeriapseResource>(periapse_vessel_resource, lander, each.id, "Oxidizer").capacity > 0)
      succeed(periapse_vessel_lock_tank(lander, each.id, "Oxidizer", true));
  }
  EXPECT_EQ(thrust(), 0);
}

TEST(CCommands, AVesselIsRenamedAndRemoved) {
  const OwnedWorld world;
  const PeriapseVesselId probe = world.add(in_orbit(nullptr));
  succeed(periapse_vessel_rename(probe, "Voyager"));
  EXPECT_EQ(world.vessel("Voyager").value, probe.value);
  EXPECT_EQ(status_of(probe).controlling_part.value, 0U);
  EXPECT_THAT(periapse_vessel_rename(probe, nullptr),
              fails_with(PERIAPSE_INVALID_ARGUMENT, "name"));
  succeed(periapse_vessel_remove(probe));
  EXPECT_EQ(status_of(probe).situation, PERIAPSE_SITUATION_DESTROYED);
}

TEST(CCommands, ResourcesAreTakenMovedAndCounted) {
  const OwnedWorld world;
  const PeriapseVesselId rocket = world.add(in_orbit("two-stage"));
  const auto fuel_in = [&](PeriapsePartId part) {
    return get<PeriapseResource>(periapse_vessel_resource, rocket, part, "liquidfuel");
  };
  const PeriapsePartId upper = first_part(rocket, "fuelTank").id;
  const PeriapsePartId lower = first_part(rocket, "fuelTank.long").id;
  succeed(periapse_vessel_add_resource(rocket, "LiquidFuel", -450));
  succeed(periapse_vessel_transfer_resource(rocket, lower, upper, "LiquidFuel", 10));
  EXPECT_DOUBLE_EQ(fuel_in(upper).amount, 100);
  EXPECT_DOUBLE_EQ(fuel_in({}).amount, 450);
  EXPECT_EQ(fuel_in({}).capacity, 900);
}

TEST(CCommands, VesselsDockPartAndTow) {
  const std::string craft = write_file("c-module.toml", R"(part = [{ id = "core", type = "crate" },
    { type = "collar", above = "core" }, { type = "collar", below = "core", node = "bottom" }])" +
                                                            meeting_parts);
  const OwnedWorld world;
  const PeriapseVesselId low = world.add(in_orbit(craft.c_str()));
  const PeriapseVesselId high = world.add(in_orbit(craft.c_str(), 2));
  const PeriapsePartId top = parts_of(low).at(1).id;
  const PeriapsePartId bottom = parts_of(high).at(2).id;
  EXPECT_THAT(periapse_vessel_tow(low, top, high, bottom, 0.1),
              fails_with(PERIAPSE_REFUSED, "reach"));
  succeed(periapse_vessel_tow(low, top, high, bottom, 0));
  succeed(periapse_vessel_cast_off(high, {}));
  EXPECT_THAT(periapse_vessel_cast_off(low, top), fails_with(PERIAPSE_REFUSED, "no tether"));

  succeed(periapse_vessel_dock(low, top, high, bottom));
  EXPECT_EQ(status_of(high).situation, PERIAPSE_SITUATION_DOCKED);
  EXPECT_EQ(parts_of(low).size(), 6U);
  succeed(periapse_vessel_decouple(low, bottom));
  EXPECT_EQ(parts_of(high).size(), 3U);

  const PeriapseState lunar{{3e5, 0, 0}, {0, 460, 0}};
  succeed(periapse_vessel_place(high, world.body("Mun"), &lunar));
  EXPECT_EQ(status_of(high).body.value, world.body("Mun").value);
  EXPECT_NEAR(status_of(high).state.velocity.y, 460, 1e-9);
}

TEST(CPlans, ThePredictionRunsThroughTheNodes) {
  const OwnedWorld world;
  const PeriapseVesselId probe = world.add(in_orbit(nullptr));
  const std::array<PeriapseNode, 2> nodes{{{900, -600, 2, 3}, {600, 50, 0, 0}}};
  succeed(periapse_vessel_set_nodes(probe, nodes.data(), nodes.size()));
  const auto kept = get_all<PeriapseNode>(periapse_vessel_nodes, probe);
  ASSERT_EQ(kept.size(), 2U);
  EXPECT_THAT((std::bit_cast<std::array<double, 4>>(kept[1])), ElementsAre(900, -600, 2, 3));

  const PeriapseHorizon horizon = periapse_default_horizon();
  const auto patches = get_all<PeriapsePatch>(periapse_vessel_predict, probe, &horizon);
  ASSERT_EQ(patches.size(), 3U);
  EXPECT_EQ(std::pair(patches[0].ending, patches[0].planned),
            std::pair(PeriapsePatchEnd{PERIAPSE_PATCH_END_NODE}, false));
  EXPECT_EQ(std::pair(patches[1].start, patches[1].end), std::pair(600.0, 900.0));
  EXPECT_GT(patches[1].conic.apoapsis, patches[0].conic.apoapsis + 5e4);
  EXPECT_EQ(patches[2].ending, PERIAPSE_PATCH_END_IMPACT);

  succeed(periapse_vessel_set_nodes(probe, nullptr, 0));
  EXPECT_EQ(get_all<PeriapsePatch>(periapse_vessel_predict, probe, &horizon).size(), 1U);
}

PeriapsePilot pilot_at_the_end(const OwnedWorld& world, PeriapseVesselId vessel) {
  const auto pilot = [&] { return get<PeriapsePilot>(periapse_vessel_pilot, vessel); };
  while (pilot().status == PERIAPSE_PILOT_FLYING) world.advance(60);
  return pilot();
}

TEST(CPlans, ANewPilotReplacesTheScenariosAndReachesOrbit) {
  const OwnedWorld world("mun-mission");
  const PeriapseVesselId rocket = world.status().active;
  PeriapseItinerary trip{};
  trip.orbit = 1e4;
  EXPECT_THAT(periapse_vessel_fly(rocket, &trip), fails_with(PERIAPSE_REFUSED, "must lie between"));
  trip.orbit = 9e4;
  succeed(periapse_vessel_fly(rocket, &trip));
  EXPECT_EQ(pilot_at_the_end(world, rocket).status, PERIAPSE_PILOT_SUCCEEDED);
  world.advance(1e4);
  EXPECT_NEAR(status_of(rocket).conic.apoapsis, 6.9e5, 2000);
  succeed(periapse_vessel_remove_pilot(rocket));
  EXPECT_EQ(get<PeriapsePilot>(periapse_vessel_pilot, rocket).status, PERIAPSE_PILOT_NONE);
}

TEST(CPlans, AFailedPilotSaysWhy) {
  const OwnedWorld world("lander");
  const PeriapseItinerary trip{};
  succeed(periapse_vessel_fly(world.status().active, &trip));
  const PeriapsePilot pilot = pilot_at_the_end(world, world.status().active);
  EXPECT_EQ(pilot.status, PERIAPSE_PILOT_FAILED);
  EXPECT_STRNE(pilot.remark, "");
}

TEST(CPlans, APilotThatHasDockedAnswersForBothVessels) {
  const OwnedWorld world("rendezvous");
  const PeriapseVesselId ferry = world.status().active;
  PeriapseItinerary trip{};
  trip.dock = world.vessel("Station");
  succeed(periapse_vessel_fly(ferry, &trip));
  EXPECT_EQ(pilot_at_the_end(world, ferry).status, PERIAPSE_PILOT_SUCCEEDED);
  EXPECT_EQ(status_of(ferry).situation, PERIAPSE_SITUATION_DOCKED);
  EXPECT_EQ(pilot_at_the_end(world, trip.dock).status, PERIAPSE_PILOT_SUCCEEDED);
}

TEST(CVessels, ALightIsReadAndSwitchedByItsField) {
  const OwnedWorld world;
  const std::string craft = write_file(
      "lamp.toml",
      "part = [{ type = 'batteryBank', id = 'cell' }, { type = 'spotLight1.v2', on = 'cell' }]");
  const PeriapseVesselId vessel = world.add(in_orbit(craft.c_str()));
  const PeriapsePartId lamp = parts_of(vessel)[1].id;
  const auto field = [&] {
    return get_all<PeriapseField>(periapse_vessel_fields, vessel, lamp).at(0);
  };
  EXPECT_STREQ(field().module, "light");
  EXPECT_STREQ(field().name, "is_on");
  EXPECT_EQ(field().value, 0);
  succeed(periapse_vessel_set_field(vessel, lamp, "light", -1, "is_on", 1));
  EXPECT_EQ(field().value, 1);
  world.advance(100);
  EXPECT_NEAR(get<PeriapseResource>(periapse_vessel_resource, vessel, parts_of(vessel)[0].id,
                                    "ElectricCharge")
                  .amount,
              996, 0.01);
  succeed(periapse_vessel_perform(vessel, lamp, "light", 0, "turn_off"));
  EXPECT_EQ(field().value, 0);
  EXPECT_THAT(periapse_vessel_set_field(vessel, lamp, "light", 1, "is_on", 1),
              fails_with(PERIAPSE_REFUSED, "only 1"));
}

}  // namespace
}  // namespace periapse::testing
