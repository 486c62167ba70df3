#include "support/allocations.hpp"
#include "support/flights.hpp"
#include "support/thread_executor.hpp"

namespace periapse::testing {
namespace {

Vec3 momentum_of(const VesselStatus& vessel) {
  return mass_properties(*vessel.craft).placed({{}, vessel.attitude}).inertia * vessel.spin;
}

TEST(Motion, ASpinningLanderKeepsItsOrbitUnderPhysics) {
  const Body& mun = body_named("Mun");
  World world(kerbol());
  const VesselId id =
      must(world.apply(AddVessel{"lander",
                                 mun.id,
                                 State{{250e3, 0, 0}, {0, std::sqrt(mun.mu / 250e3), 0}},
                                 std::make_shared<const Craft>(craft_at("mun-rocket")),
                                 {},
                                 Vec3{2, 3, 6} * (0.2 / 7)}));
  must(world.apply(SetControls{id, {.keep_flying = true}}));
  world.advance(10 * 2 * pi * std::sqrt(250e3 * 250e3 * 250e3 / mun.mu));
  EXPECT_TRUE(world.instruments(id).is_stepping);
  EXPECT_NEAR(world.vessel(id).conic.value_or(Conic{}).semi_major_axis(), 250e3, 0.01);
}

TEST(Motion, AFreeBodyFlipsAndKeepsItsMomentumAndEnergyInFlightAsOnRails) {
  // Two rods in a cross have the moments 1000, 2000 and 3000.
  const Craft craft = craft_from(R"(part = [{ type = "plate" }]
    [[part_type]]
    name = "plate"
    mass = 1000
    shapes = [{ slab.size = [4.898979485566356, 3.4641016151377544, 1e-6] }])");
  World rails = deep_space();
  const VesselId id = add_craft(rails, craft, adrift, {}, {0.01, 1, 0.01});
  World flight = rails;
  must(flight.apply(SetControls{id, {.keep_flying = true}}));
  const Vec3 momentum{10, 2000, 30};
  int flips = 0;
  double side = 1;
  for (int second = 1; second <= 600; ++second) {
    for (World* world : {&rails, &flight}) {
      world->advance(1);
      const VesselStatus vessel = world->vessel(id);
      EXPECT_LT(length(momentum_of(vessel) - momentum), 1e-6 * 2000);
      EXPECT_NEAR(dot(momentum_of(vessel), vessel.spin), 2000.4, 1e-6 * 2000);
    }
    if (second <= 20) {
      EXPECT_LT(length((rails.vessel(id).attitude.inverse() * flight.vessel(id).attitude).turn()),
                0.01);
    }
    const double axis = (flight.vessel(id).attitude * Vec3{0, 1, 0}).y;
    if (axis * side < 0) side = ++flips % 2 == 0 ? 1 : -1;
  }
  EXPECT_GT(flips, 20);
}

TEST(Motion, AFallEndsAtItsTerminalSpeed) {
  World world(
      still_world("atmosphere = { depth = 1e5, surface_pressure = 101325, scale_height = 1e12, "
                  "temperature = 300 }"));
  const VesselId id = add_craft(world, craft_from(R"(part = [{ type = "crate" }]
    [[part_type]]
    name = "crate"
    mass = 20
    shapes = [{ slab.size = [1, 1, 1] }])"),
                                State{{0, 0, 602e3}, {}});
  world.advance(40);
  // Between 1 and 100 kg/(m2 s) and below Mach 0.1, the curves are level to a part in a hundred.
  const double density = 101325 * 0.0289644 / (8.31446 * 300);
  const double radius = length(world.vessel(id).state.position);
  const double speed = ground_speed(world, id);
  const Physics physics;
  const double mach = speed / std::sqrt(1.4 * 101325 / density);
  const double area = 0.8 * 0.5 * (physics.drag_tip(mach) + 1 + 4 * 0.02) *
                      physics.drag_by_reynolds(density * speed);
  EXPECT_NEAR(speed, std::sqrt(2 * 20 * kerbin_mu / (radius * radius * density * area)),
              1e-4 * speed);
}

/// Leans east from the pad, with no pilot to take up an error.
World open_loop_ascent(const LoadOptions& options = {}) {
  Scenario scenario = must(load_scenario("mun-rocket", options));
  const Vec3 up = normalized(scenario.world.vessel(scenario.active).state.position);
  must(scenario.world.apply(SetControls{
      scenario.active,
      {.throttle = 1, .hold = Hold::direction, .direction = up + any_perpendicular(up) * 0.1}}));
  must(scenario.world.apply(FireStage{scenario.active}));
  return std::move(scenario.world);
}

constexpr VesselId rocket = VesselId::at(0);

void fly_ascent(World& world, double step) {
  run_until(world, 25.013, step);
  must(world.apply(FireStage{rocket}));
  must(world.apply(SetControls{rocket, {.throttle = 1, .hold = Hold::surface_prograde}}));
  run_until(world, 85, step);
}

TEST(Motion, AnAscentAgreesWithOneAtATenthOfTheStep) {
  World usual = open_loop_ascent();
  World fine = open_loop_ascent({.steps_per_second = 500});
  fly_ascent(usual, infinity);
  fly_ascent(fine, infinity);
  const Instruments expected = fine.instruments(rocket);
  EXPECT_GT(expected.height, 30e3);
  EXPECT_NEAR(usual.instruments(rocket).height, expected.height, 0.005 * expected.height);
  EXPECT_LT(length(usual.instruments(rocket).surface_velocity - expected.surface_velocity),
            0.005 * length(expected.surface_velocity));
}

std::vector<State> all_states(const World& world) {
  std::vector<State> states(world.vessel_count());
  world.states(states);
  return states;
}

TEST(Motion, NeitherTheAdvancesNorACopyChangeABit) {
  World whole = open_loop_ascent();
  fly_ascent(whole, infinity);
  EXPECT_EQ(whole.vessel_count(), 3U);
  for (const double step : {0.007, 0.02, 1.3}) {
    World sliced = open_loop_ascent();
    run_until(sliced, 300 * step / 17, step);
    World copy = sliced;
    fly_ascent(copy, step);
    EXPECT_TRUE(all_states(copy) == all_states(whole)) << step;
  }
}

TEST(Threads, ManyFlightsChangeNoBit) {
  const Craft craft = craft_at("two-stage");
  const auto fall = [&](std::shared_ptr<Executor> executor) {
    World world(kerbol(), {}, std::move(executor));
    Random random(8);
    for (int i = 0; i < 24; ++i)
      add_craft(world, craft, State{random.direction() * 600'020, random.direction() * 5},
                random_rotation(random));
    world.advance(4);
    return all_states(world);
  };
  EXPECT_TRUE(fall(nullptr) == fall(std::make_shared<ThreadExecutor>(3)));
}

TEST(Motion, ACommandBetweenGridPointsTakesEffectAtTheNext) {
  World early = open_loop_ascent();
  World exact = early;
  early.advance(3.125);
  exact.advance(3.14);
  for (World* world : {&early, &exact}) {
    must(world->apply(SetControls{rocket, {}}));
    must(world->apply(FireStage{rocket}));
    world->advance_to(Time(5));
  }
  EXPECT_TRUE(all_states(early) == all_states(exact));
}

TEST(Motion, ASteadyStepAllocatesNothing) {
  if (!counts_allocations()) GTEST_SKIP() << "a sanitizer has the allocator";
  World world = open_loop_ascent();
  world.advance(5);
  world.advance(1);
  const std::size_t before = allocation_count();
  for (int i = 0; i < 500; ++i) world.advance(0.02);
  EXPECT_EQ(allocation_count(), before);
}

TEST(Motion, HandOversAtTheTopOfTheAirAreContinuous) {
  World world(kerbol());
  const Conic path = must(Conic::from_elements(
      kerbin_mu, {.semi_major_axis = 1e6, .eccentricity = 0.334, .mean_anomaly = -0.15}));
  const VesselId id = add_craft(world, craft_at("two-stage"), path, {}, {0.01, 0.02, 0.03});
  int changes = 0;
  bool was_stepping = false;
  for (VesselStatus before = world.vessel(id); world.time() < Time(170);) {
    world.advance(0.02);
    const VesselStatus now = world.vessel(id);
    const Vec3 step = (before.state.velocity + now.state.velocity) * 0.01;
    ASSERT_LT(length(now.state.position - before.state.position - step), 1e-6);
    ASSERT_LT(length(now.spin - before.spin), 1e-4);
    ASSERT_LT(length((now.attitude * before.attitude.inverse()).turn() - now.spin * 0.02), 1e-6);
    const bool is_stepping = world.instruments(id).is_stepping;
    changes += is_stepping != was_stepping ? 1 : 0;
    was_stepping = is_stepping;
    before = now;
  }
  EXPECT_EQ(changes, 2);
  EXPECT_FALSE(world.instruments(id).is_stepping);
  EXPECT_LT(world.vessel(id).conic.value_or(Conic{}).apoapsis(), path.apoapsis() - 0.01)
      << "the air took something";
}

TEST(Motion, EachHoldPointsTheNoseAndThenCostsNothing) {
  const State start{{700e3, 0, 0}, {0, 2300, 100}};
  for (const Hold hold : {Hold::prograde, Hold::retrograde, Hold::normal, Hold::anti_normal,
                          Hold::radial_out, Hold::radial_in}) {
    World world(kerbol());
    const VesselId id = add_craft(world, craft_at("mun-rocket"), start, {}, {0.02, 0, 0.1});
    must(world.apply(SetControls{id, {.hold = hold}}));
    world.advance(1000);
    const auto [position, velocity] = world.vessel(id).state;
    const Vec3 normal = normalized(cross(position, velocity));
    const std::array aims = {normalized(velocity), normal, cross(normalized(velocity), normal)};
    const auto index = static_cast<std::size_t>(hold) - static_cast<std::size_t>(Hold::prograde);
    EXPECT_LT(length(world.instruments(id).nose - aims.at(index / 2) * (index % 2 == 0 ? 1 : -1)),
              0.005)
        << index;
    EXPECT_FALSE(world.instruments(id).is_stepping);
  }
}

TEST(Motion, NoInputReachesTheOtherHalfOfASplit) {
  World world = deep_space();
  const VesselId id = add_craft(world, craft_from(R"(part = [{ type = "mk1pod_v2" },
    { type = "Decoupler.1", stage = 0 }, { type = "mk1pod_v2" }])"),
                                adrift);
  must(world.apply(
      SetControls{id, {.throttle = 1, .hold = Hold::direction, .direction = {0, 0, 1}}}));
  world.advance(1);
  must(world.apply(FireStage{id}));
  const VesselId other = VesselId::at(1);
  EXPECT_EQ(world.controls(other), Controls{});
  must(world.apply(SetControls{id, {.hold = Hold::direction, .direction = {1, 0, 0}}}));
  world.advance(20);
  EXPECT_GT(world.instruments(id).nose.x, 0.999);
  EXPECT_LT(length(world.instruments(other).nose - Vec3{0, 0, 1}), 1e-9);
  must(world.apply(SetControls{other, {.rotation = {1, 0, 0}}}));
  world.advance(1);
  EXPECT_GT(length(world.vessel(other).spin), 1);
  EXPECT_LT(length(world.vessel(id).spin), 1e-3);
}

TEST(Motion, AVesselUnderThrustCrossesSpheresOfInfluence) {
  const Body& mun = body_named("Mun");
  World world(kerbol());
  const State start = mun.orbit.state_at({}) + State{{0, 0, mun.soi_radius + 1000}, {300, 0, -100}};
  const VesselId id = add_craft(world, craft_at("two-stage"), start);
  World coasting = world;
  must(world.apply(SetControls{id, {.keep_flying = true}}));
  const std::vector<Event> flown = run_until(world, 2000);
  const std::vector<Event> expected = run_until(coasting, 2000);
  ASSERT_EQ(flown.size(), 1U);
  EXPECT_EQ(flown[0].kind, EventKind::soi_entry);
  EXPECT_NEAR(flown[0].time - expected.at(0).time, 0.01, 0.0101);
  EXPECT_LT(length(world.vessel(id).state.position - coasting.vessel(id).state.position), 2);
}

}  // namespace
}  // namespace periapse::testing
