#include "periapse/dynamics.hpp"

#include "c/calls.hpp"

namespace periapse::testing {
namespace {

TEST(CDynamics, ItsCommandsAndReadingsAreThoseOfTheEngine) {
  const OwnedWorld world("rendezvous");
  Scenario twin = must(load_scenario("rendezvous"));
  const PeriapseVesselId ferry = world.status().active;
  const PeriapseRotation attitude{{0.6, 0, 0}, 0.8};
  const PeriapseCheats cheats{true, false, true, false};
  succeed(periapse_vessel_orient(ferry, &attitude, {0.1, 0.2, 0.3}));
  succeed(periapse_vessel_set_load(ferry, {1, 2, 3}, {4, 5, 6}));
  succeed(periapse_world_set_cheats(world.id, &cheats));
  must(twin.world.apply(OrientVessel{twin.active, {{0.6, 0, 0}, 0.8}, {0.1, 0.2, 0.3}}));
  must(twin.world.apply(SetLoad{twin.active, {1, 2, 3}, {4, 5, 6}}));
  must(twin.world.apply(SetCheats{{.infinite_propellant = true, .no_crash_damage = true}}));
  EXPECT_TRUE(is_same(world, twin));
  EXPECT_TRUE(get<PeriapseCheats>(periapse_world_cheats, world.id).no_crash_damage);

  const auto same_bits = []<class Theirs>(const auto& ours, const Theirs& theirs) {
    using Words = std::array<std::uint64_t, sizeof(Theirs) / 8>;
    return std::bit_cast<Words>(ours) == std::bit_cast<Words>(theirs);
  };
  EXPECT_TRUE(same_bits(get<PeriapseMassProperties>(periapse_vessel_mass_properties, ferry),
                        must(mass_properties(twin.world, twin.active))));
  EXPECT_TRUE(same_bits(get<PeriapseAir>(periapse_body_air_at, world.body("Kerbin"), 0.5, 1, 9e3),
                        must(air_at(twin.world, twin.world.system().home(), {0.5, 1, 9e3}))));
  EXPECT_TRUE(same_bits(get<PeriapseForces>(periapse_vessel_forces, ferry, nullptr),
                        must(forces_on(twin.world, twin.active))));

  const PeriapseVec3 position{0, 0, 62e4};
  PeriapseControls controls{};
  controls.rotation.x = 0.5;
  PeriapseOperatingPoint given{};
  given.position = &position;
  given.controls = &controls;
  const OperatingPoint point{.position = vec(position),
                             .controls = Controls{.rotation = {0.5, 0, 0}}};
  EXPECT_TRUE(same_bits(get<PeriapseForces>(periapse_vessel_forces, ferry, &given),
                        must(forces_on(twin.world, twin.active, point))));
  EXPECT_TRUE(same_bits(get<PeriapseStepJacobian>(periapse_vessel_step_jacobian, ferry, &given),
                        must(step_jacobian(twin.world, twin.active, point))));
}

TEST(CDynamics, BadArgumentsFail) {
  const OwnedWorld world("lander");
  const PeriapseVesselId lander = world.status().active;
  PeriapseStepJacobian step{};
  PeriapseAir air{};
  EXPECT_THAT(periapse_vessel_step_jacobian(lander, nullptr, &step),
              fails_with(PERIAPSE_REFUSED, "ground"));
  EXPECT_THAT(periapse_vessel_forces(lander, nullptr, nullptr),
              fails_with(PERIAPSE_INVALID_ARGUMENT, "forces is null"));
  EXPECT_THAT(periapse_vessel_orient(lander, nullptr, {}),
              fails_with(PERIAPSE_INVALID_ARGUMENT, "attitude is null"));
  EXPECT_THAT(periapse_body_air_at(world.body("Kerbin"), 2, 0, 0, &air),
              fails_with(PERIAPSE_INVALID_ARGUMENT, "no place"));
}

}  // namespace
}  // namespace periapse::testing
