// Inertia, air, forces and a step's Jacobian, against closed forms and the real step.
#include "periapse/dynamics.hpp"

#include <gtest/gtest.h>

#include "periapse/aerodynamics.hpp"
#include "periapse/records.hpp"
#include "support/flights.hpp"

namespace periapse::testing {
namespace {

using ::testing::HasSubstr;

constexpr State low_circle{{7e5, 0, 0}, {0, 2246, 0}};

/// Of 1,200 kg, with moments of 1,300, 1,000 and 500 kg m2.
Craft brick() {
  return craft_from(R"(part = [{ type = "brick" }]
    part_type = [{ name = "brick", mass = 1200, shapes = [{ slab.size = [1, 2, 3] }] }])");
}

/// Of 6 t, with 100 kN along its nose.
Craft lit_stack() {
  return craft_from(plain_parts +
                    "[[part]]\ntype = 'tank'\n[[part]]\ntype = 'motor'\n"
                    "fields.engine.ignited = true\n");
}

template <class Matrix>
Mat3 block_of(const Matrix& matrix, std::size_t row, std::size_t column) {
  const auto down = [&](std::size_t at) {
    return Vec3{matrix[row][at], matrix[row + 1][at], matrix[row + 2][at]};
  };
  return {down(column), down(column + 1), down(column + 2)};
}

TEST(Dynamics, ATurnedCylinderHasItsFullTensor) {
  Craft craft = craft_from(R"(part = [{ type = "drum" }]
    part_type = [{ name = "drum", mass = 600, shapes = [{ cylinder = { radius = 1, height = 4 } }] }])");
  craft.parts[0].pose = {{1, 2, 3}, Rotation::about({pi / 4, 0, 0})};
  World world = deep_space();
  const MassProperties found = must(mass_properties(world, add_craft(world, craft, adrift)));
  // 300 kg m2 about its axis, and 600 (3 + 16) / 12 across it.
  EXPECT_NEAR(found.mass, 600, 1e-9);
  EXPECT_LT(length(found.centre - Vec3{1, 2, 3}), 1e-9);
  EXPECT_LT(distance(found.inertia, {{950, 0, 0}, {0, 625, 325}, {0, 325, 625}}), 1e-6);
}

TEST(Dynamics, TheMassIsLessByWhatHasBurnedInEachStep) {
  World world = deep_space();
  const VesselId id = add_craft(world, lit_stack(), adrift);
  must(world.apply(SetControls{id, {.throttle = 1}}));
  for (int steps = 1; steps < 8; ++steps) {
    world.advance(0.02);
    const double mass = 6000 - 0.02 * steps * 100e3 / (300 * standard_gravity);
    EXPECT_NEAR(must(mass_properties(world, id)).mass, mass, 1e-6);
    EXPECT_NEAR(must(forces_on(world, id)).acceleration.z, 100e3 / mass, 1e-9);
  }
}

TEST(Dynamics, EachCauseHasItsOwnForce) {
  World world(still_world());
  const VesselId id = add_craft(world, lit_stack(), low_circle);
  const Forces forces = must(forces_on(world, id,
                                       {.position = Vec3{0, 0, 1e6},
                                        .attitude = Rotation::about({0, pi / 2, 0}),
                                        .controls = Controls{.throttle = 0.25},
                                        .force = Vec3{0, 600, 0},
                                        .torque = Vec3{0, 0, 10}}));
  EXPECT_LT(length(forces.gravity.force - Vec3{0, 0, -6000 * 3.5316}), 1e-8);
  EXPECT_LT(length(forces.engines.force - Vec3{25e3, 0, 0}), 1e-8);
  EXPECT_LT(length(forces.outside.torque - Vec3{10, 0, 0}), 1e-8);
  EXPECT_EQ(forces.rcs.force, Vec3{});
  EXPECT_EQ(forces.aerodynamic.force, Vec3{});
  EXPECT_LT(length(forces.acceleration - Vec3{25e3 / 6000, 0.1, -3.5316}), 1e-12);
  EXPECT_LT(length(forces.angular_acceleration - Vec3{10.0 / 1000, 0, 0}), 1e-12);
}

TEST(Dynamics, ThrustersAndWheelsAreToldApartFromEngines) {
  World world(still_world());
  const VesselId id = add_craft(world, craft_at("ferry"), low_circle);
  must(world.apply(FireStage{id}));
  const auto at = [&](const Controls& controls) {
    return must(forces_on(world, id, {.controls = controls}));
  };
  const Forces burning = at({.throttle = 1});
  const Forces shifting = at({.translation = {0, 0, 1}, .rcs = true});
  const Forces both = at({.throttle = 1, .translation = {0, 0, 1}, .rcs = true});
  EXPECT_GT(shifting.rcs.force.z, 1000);
  EXPECT_LT(length(both.rcs.force - shifting.rcs.force), 1e-6);
  EXPECT_LT(length(both.engines.force - world.instruments(id).available_thrust), 1e-6);
  EXPECT_LT(length(both.engines.force - burning.engines.force), 1e-6);
  EXPECT_LT(length(both.reaction_wheels.torque), 1e-6);
  const Instruments gauges = world.instruments(id);
  EXPECT_NEAR(length(at({.rotation = {0.5, 0, 0}}).reaction_wheels.torque),
              0.5 * gauges.agility.x * gauges.inertia.x, 1e-6);
}

TEST(Dynamics, DragIsThatOfTheWindTunnelInTheAirOfThatPlace) {
  World world(kerbol());
  const Body& kerbin = body_named("Kerbin");
  const Craft craft = craft_at("ferry");
  const VesselId id = add_craft(world, craft, low_circle);
  const WindTunnel tunnel(craft);
  Random random(3);
  for (int i = 0; i < 20; ++i) {
    const SurfacePoint place{random.uniform(-1.5, 1.5), random.uniform(-3, 3),
                             random.uniform(0, 5e4)};
    const State still = kerbin.surface_state(place, world.time());
    const Rotation attitude = random_rotation(random);
    const Vec3 wind = random.direction() * random.uniform(10, 1500);
    const Forces forces = must(forces_on(world, id,
                                         {still.position, still.velocity + attitude * wind,
                                          attitude, Vec3{0, 0, 2 * pi / kerbin.rotation_period}}));
    const Air air = must(air_at(world, kerbin.id, place));
    EXPECT_NEAR(forces.air.density / air.density, 1, 1e-9);
    EXPECT_NEAR(air.speed_of_sound, std::sqrt(1.4 * air.pressure / air.density), 1e-4);
    const DragReport report =
        tunnel.measure({wind, air.density, length(wind) / air.speed_of_sound});
    const double size = length(report.drag);
    EXPECT_LT(length(forces.aerodynamic.force - attitude * (report.drag + report.lift)),
              1e-4 * size);
    EXPECT_LT(length(forces.aerodynamic.torque - attitude * report.torque), 1e-4 * size);
  }
  EXPECT_EQ(must(air_at(world, kerbin.id, {0, 0, 7e4})).density, 0);
}

TEST(Dynamics, TheJacobianHasTheGravityGradientAndThrustOverMass) {
  World world(still_world());
  const VesselId id = add_craft(world, lit_stack(), low_circle);
  const double tide = kerbin_mu / (7e5 * 7e5 * 7e5) * 0.02;
  for (const double throttle : {0.0, 0.5, 1.0}) {
    const auto step = must(step_jacobian(world, id, {.controls = Controls{.throttle = throttle}}));
    EXPECT_LT(distance(block_of(step.a, 3, 0), Mat3::diagonal({2 * tide, -tide, -tide})),
              1e-3 * tide);
    EXPECT_LT(distance(block_of(step.a, 0, 3), Mat3::diagonal({0.02, 0.02, 0.02})), 1e-7);
    const double gain = 100e3 / 6000 * 0.02;
    EXPECT_NEAR(step.b[5][0], gain, 1e-3 * gain);
    EXPECT_NEAR(step.b[2][0], gain * 0.01, 1e-5 * gain);
    EXPECT_NEAR(step.a[3][7], throttle * gain, 1e-3 * gain) << "a turn about y tips z toward x";
    EXPECT_NEAR(step.b[4][8], 0.02 / 6000, 1e-9);
  }
}

TEST(Dynamics, ASpinningBrickFollowsEulersEquations) {
  World world = deep_space();
  const VesselId id = add_craft(world, brick(), adrift);
  const Vec3 spin{0.1, 0.2, 0.3};
  const Vec3 shares{(1000.0 - 500) / 1300, (500.0 - 1300) / 1000, (1300.0 - 1000) / 500};
  EXPECT_LT(length(must(forces_on(world, id, {.spin = spin})).angular_acceleration -
                   Vec3{shares.x * 0.06, shares.y * 0.03, shares.z * 0.02}),
            1e-12);
  const StepJacobian step = must(step_jacobian(world, id, {.spin = spin}));
  const Mat3 rates{{0, shares.y * spin.z, shares.z * spin.y},
                   {shares.x * spin.z, 0, shares.z * spin.x},
                   {shares.x * spin.y, shares.y * spin.x, 0}};
  EXPECT_LT(distance(block_of(step.a, 9, 9), Mat3::diagonal({1, 1, 1}) + rates * 0.02), 2e-4);
  EXPECT_NEAR(step.b[11][12], 0.02 / 500, 1e-8);
}

TEST(Dynamics, TheJacobianForeseesARealStepOfARocketInTheAir) {
  Scenario scenario = must(load_scenario("two-stage"));
  World& world = scenario.world;
  const VesselId id = scenario.active;
  const Controls controls{.throttle = 0.8, .rotation = {0.01, -0.01, 0.01}};
  must(world.apply(SetControls{id, {.throttle = 0.8, .hold = Hold::attitude}}));
  must(world.apply(FireStage{id}));
  world.advance(20);
  must(world.apply(SetControls{id, controls}));
  world.advance(1);
  // This command takes what has burned from the tanks, which moves the centre of mass a little.
  must(world.apply(OrientVessel{id, world.vessel(id).attitude, world.vessel(id).spin}));
  const std::string before = must(snapshot_bytes(scenario));
  const StepJacobian step = must(step_jacobian(world, id));
  must(forces_on(world, id, {.controls = Controls{.throttle = 1}}));
  EXPECT_EQ(must(snapshot_bytes(scenario)), before);
  World plain = world;
  plain.advance(0.02);
  EXPECT_EQ(plain.vessel(id).state, step.next_state);

  Random random(5);
  for (int trial = 0; trial < 10; ++trial) {
    const auto some = [&](double size) { return random.direction() * size; };
    const std::array dx = {some(1), some(0.1), some(1e-3), some(1e-3)};
    const std::array du = {some(0.005), Vec3{}, some(100), some(100)};
    const double more = random.uniform(-0.01, 0.01);
    World other = world;
    const VesselStatus now = world.vessel(id);
    must(other.apply(PlaceVessel{id, now.body, now.state + State{dx[0], dx[1]}}));
    must(other.apply(OrientVessel{id, Rotation::about(dx[2]) * now.attitude, now.spin + dx[3]}));
    must(other.apply(
        SetControls{id, {.throttle = 0.8 + more, .rotation = controls.rotation + du[0]}}));
    must(other.apply(SetLoad{id, du[2], du[3]}));
    other.advance(0.02);
    const VesselStatus end = other.vessel(id);
    const std::array real = {end.state.position - step.next_state.position,
                             end.state.velocity - step.next_state.velocity,
                             (end.attitude * step.next_attitude.inverse()).turn(),
                             end.spin - step.next_spin};
    for (std::size_t i = 0; i < 4; ++i) {
      Vec3 foreseen = Vec3{step.b[3 * i][0], step.b[3 * i + 1][0], step.b[3 * i + 2][0]} * more;
      for (std::size_t j = 0; j < 4; ++j)
        foreseen +=
            block_of(step.a, 3 * i, 3 * j) * dx[j] + block_of(step.b, 3 * i, 1 + 3 * j) * du[j];
      // Drag has a crease at zero sideslip, which no matrix can follow.
      EXPECT_LT(length(real[i] - foreseen), 0.1 * length(real[i] - dx[i])) << "rows from " << 3 * i;
    }
  }
}

TEST(Dynamics, SettledJetsAndSurfacesHaveReachedTheControls) {
  Scenario scenario = must(load_scenario("aeroplane"));
  World& world = scenario.world;
  const VesselId id = scenario.active;
  must(world.apply(FireStage{id}));
  const Instruments gauges = world.instruments(id);
  const State state = world.vessel(id).state;
  OperatingPoint point{.position = state.position * 1.001,
                       .velocity = state.velocity + gauges.nose * 100,
                       .controls = Controls{.throttle = 1, .rotation = {1, 0, 0}}};
  const Forces early = must(forces_on(world, id, point));
  point.is_settled = true;
  const Forces late = must(forces_on(world, id, point));
  EXPECT_NEAR(length(late.engines.force) / length(gauges.available_thrust), 1, 0.2);
  EXPECT_LT(length(early.engines.force), 0.2 * length(late.engines.force));
  EXPECT_GT(
      dot(late.aerodynamic.torque - early.aerodynamic.torque, cross(gauges.nose, gauges.roof)),
      1000);
}

TEST(Dynamics, WhatHasNoAnswerIsRefused) {
  Scenario scenario = must(load_scenario("lander"));
  World& world = scenario.world;
  const VesselId id = scenario.active;
  const VesselId bare = must(world.apply(AddVessel{"rock", world.system().home(), low_circle}));
  EXPECT_THAT(error_of(step_jacobian(world, id)), HasSubstr("meets the ground"));
  EXPECT_THAT(error_of(forces_on(world, bare)), HasSubstr("no parts"));
  EXPECT_THAT(error_of(mass_properties(world, VesselId::at(9))), HasSubstr("no such vessel"));
  EXPECT_THAT(error_of(forces_on(world, id, {.position = Vec3{}})), HasSubstr("a position"));
  EXPECT_THAT(error_of(forces_on(world, id, {.spin = Vec3{infinity, 0, 0}})), HasSubstr("spin"));
  EXPECT_THAT(error_of(forces_on(world, id, {.controls = Controls{.throttle = infinity}})),
              HasSubstr("finite"));
  EXPECT_THAT(error_of(step_jacobian(world, id, {.position = Vec3{0, 0, 1e9}})),
              HasSubstr("sphere of influence"));
  EXPECT_THAT(error_of(air_at(world, world.system().home(), {2, 0, 0})), HasSubstr("no place"));
}

}  // namespace
}  // namespace periapse::testing
