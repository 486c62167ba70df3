#include "support/flights.hpp"

namespace periapse::testing {
namespace {

constexpr double exhaust_speed = 300 * standard_gravity;

Craft simple_rocket() {
  return craft_from(
      "part = [{ type = 'pod' }, { type = 'tank' }, { type = 'motor', stage = 0 }]\n" +
      plain_parts);
}

/// Fires the next stage at full throttle, and returns the speed gained until `is_over`.
template <class Over>
double burn_stage(World& world, VesselId id, const Over& is_over) {
  must(world.apply(SetControls{id, {.throttle = 1, .hold = Hold::attitude}}));
  must(world.apply(FireStage{id}));
  const Vec3 before = world.vessel(id).state.velocity;
  do {
    world.advance(world.step());
  } while (!is_over());
  return length(world.vessel(id).state.velocity - before);
}

double burn_out(World& world, VesselId id) {
  return burn_stage(world, id, [&] { return world.instruments(id).thrust == 0; });
}

TEST(Propulsion, FlownDeltaVIsTheRocketEquations) {
  World world = deep_space();
  const VesselId id = add_craft(world, simple_rocket(), adrift);
  const double expected = exhaust_speed * std::log(7.0 / 3);
  EXPECT_NEAR(burn_out(world, id), expected, 1e-6 * expected);
  EXPECT_NEAR(world.instruments(id).delta_v_spent, expected, 1e-6 * expected);
  EXPECT_NEAR(world.time().seconds(), 4000 * exhaust_speed / 100e3, 2 * world.step());
  EXPECT_EQ(world.instruments(id).mass, 3000);
  EXPECT_FALSE(world.instruments(id).is_stepping) << "with nothing to burn it goes back on rails";
}

TEST(Propulsion, FlownStagesAgreeWithTheAnalysis) {
  const Craft craft = craft_at("mun-rocket");
  World world = deep_space();
  const VesselId id = add_craft(world, craft, adrift);
  for (const StageReport& stage : analyse_stages(craft)) {
    if (stage.vacuum.delta_v == 0) break;
    const double flown =
        burn_stage(world, id, [&] { return world.instruments(id).mass <= stage.end_mass + 1e-3; });
    EXPECT_NEAR(flown, stage.vacuum.delta_v, 1e-3 * stage.vacuum.delta_v) << stage.stage;
  }
}

TEST(Propulsion, CrossFedDropTanksGiveAStageOfTheirOwn) {
  World world = deep_space();
  const VesselId id = add_craft(world, craft_from(plain_parts + R"(
    [[part_type]]
    name = "pannier"
    base = "block"
    mass = 500
    tanks = [{ resource = "fuel", amount = 2000 }]
    [[part]]
    type = "pod"
    [[part]]
    id = "core"
    type = "tank"
    resources.fuel = 2000
    [[part]]
    type = "motor"
    stage = 1
    [[part]]
    id = "strap"
    type = "strap"
    on = "core"
    symmetry = 2
    stage = 0
    [[part]]
    type = "pannier"
    on = "strap"
    fuel_line = "core")"),
                                adrift);
  EXPECT_NEAR(burn_stage(world, id, [&] { return world.instruments(id).mass <= 6000; }), 1502.85,
              1.5);
  burn_out(world, id);
  EXPECT_NEAR(world.instruments(id).delta_v_spent, 3005.69, 3);
}

TEST(Propulsion, PressureCostsThrustAndNotFlow) {
  const auto system =
      still_world("atmosphere = { depth = 1e5, surface_pressure = 101325, scale_height = 1e9 }");
  World world(system);
  const VesselId id = add_craft(world, simple_rocket(), State{{0, 0, 601e3}, {}});
  burn_stage(world, id, [&] { return world.time() >= Time(1); });
  EXPECT_NEAR(world.instruments(id).thrust, 100e3 * 240 / 300, 10);
  EXPECT_NEAR(world.instruments(id).mass, 7000 - 100e3 / exhaust_speed, 1e-6);
}

TEST(Propulsion, AJetNeedsOxygen) {
  for (const bool has_oxygen : {true, false}) {
    const std::string air =
        "atmosphere = { depth = 7e4, oxygen = " + std::string(has_oxygen ? "true }" : "false }");
    Scenario scenario = must(load_scenario("aeroplane", {.system = still_world(air)}));
    must(scenario.world.apply(SetControls{scenario.active, {.throttle = 1}}));
    must(scenario.world.apply(FireStage{scenario.active}));
    scenario.world.advance(1 / 0.12);
    // One time constant of its spool, less a fifth at the most for speed and density.
    const double share =
        scenario.world.instruments(scenario.active).thrust / (120e3 * (1 - std::exp(-1)));
    EXPECT_NEAR(share, has_oxygen ? 0.9 : 0, has_oxygen ? 0.1 : 0);
  }
}

TEST(Propulsion, ThrustersPushAndUseTheirOwnPropellant) {
  World world = deep_space();
  const VesselId id = add_craft(world, craft_from(R"(part = [{ id = "tank", type = "RCSFuelTank" },
    { type = "RCSBlock.v2", on = "tank", symmetry = 4 }])"),
                                adrift);
  const double mass = world.instruments(id).mass;
  must(world.apply(SetControls{id, {.translation = {0, 0, 1}, .rcs = true}}));
  world.advance(10);
  const double left = mass - 10 * 4000 / (240 * standard_gravity);
  EXPECT_NEAR(world.instruments(id).mass, left, 1e-6);
  EXPECT_NEAR(world.vessel(id).state.velocity.z, 240 * standard_gravity * std::log(mass / left),
              1e-3);
}

TEST(Propulsion, WheelsTurnItUntilTheChargeIsGone) {
  World world = deep_space();
  const Craft craft = craft_from(R"(part = [{ type = "mk1pod_v2" }])");
  const VesselId id = add_craft(world, craft, adrift);
  must(world.apply(SetControls{id, {.rotation = {0, 0, 0.001}}}));
  world.advance(10);
  EXPECT_NEAR(world.vessel(id).spin.z, 5 * 10 / mass_properties(craft).inertia.z.z, 1e-9);
  for (int i = 0; i < 1100; ++i) {
    must(world.apply(SetControls{id, {.rotation = {0, 0, i % 2 == 0 ? 1.0 : -1.0}}}));
    world.advance(0.2);
    if (i == 499) {
      EXPECT_NEAR(world.instruments(id).charge, 50 - 100 * 0.24, 0.05);
    }
  }
  const Vec3 spin = world.vessel(id).spin;
  world.advance(1);
  EXPECT_LT(length(world.vessel(id).spin - spin), 1e-9);
}

TEST(Propulsion, AProbeOnRailsRunsDownInClosedForm) {
  World world = deep_space();
  const VesselId id =
      add_craft(world, craft_from(R"(part = [{ type = "probeCoreOcto.v2" }])"), adrift);
  world.advance(100);
  EXPECT_NEAR(world.instruments(id).charge, 10 - 100 * 0.02, 1e-9);
}

}  // namespace
}  // namespace periapse::testing
