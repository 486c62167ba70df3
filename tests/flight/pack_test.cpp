// Flights in SIMD lanes, against the same flights taken alone and a step at a time.
#include <gtest/gtest.h>
#include <hwy/targets.h>

#include "periapse/records.hpp"
#include "periapse/together.hpp"
#include "support/fixtures.hpp"
#include "support/flights.hpp"
#include "support/random.hpp"
#include "world/world_state.hpp"

namespace periapse::testing {
namespace {

Craft lit_craft(const std::string& name) {
  Scenario scenario = must(load_scenario(name));
  static_cast<void>(scenario.world.apply(FireStage{scenario.active}));
  return *scenario.world.present_craft(scenario.active);
}

Controls random_controls(Random& random, Hold hold, bool rcs) {
  const auto seldom = [&] { return random.chance(0.2) ? random.direction() * 0.7 : Vec3{}; };
  return {.throttle = random.chance(0.15) ? 0 : random.uniform(),
          .rotation = seldom(),
          .translation = seldom(),
          .rcs = rcs,
          .hold = hold,
          .direction = random.direction(),
          .roof = seldom(),
          .keep_flying = random.chance(0.5),
          .trim = seldom(),
          .is_brisk = random.chance(0.5)};
}

/// About to meet the ground, the top of the air or the edge of a sphere of influence, or none.
std::pair<BodyId, State> random_place(Random& random, const System& system) {
  const Body& body = system[must(system.find(random.chance(0.5) ? "Mun" : "Kerbin"))];
  const std::array altitudes = {body.terrain.has_ocean ? 300.0 : 4000.0, 8e3, 70.2e3, 150e3,
                                body.soi_radius - body.radius - 200};
  const Vec3 position = random.direction() * (body.radius + altitudes.at(random.below(5)));
  return {body.id, {position, random.direction() * random.uniform(0, 600)}};
}

World random_world(Random& random, const std::shared_ptr<const System>& system, Craft craft) {
  for (Part& part : craft.parts) {
    for (Tank& tank : part.tanks) tank.amount *= random.chance(0.3) ? 0.004 : 1;  // to run dry
  }
  World world(system, Time(random.chance(0.3) ? -0.02 * static_cast<double>(random.below(99)) : 0));
  const auto [body, state] = random_place(random, *system);
  const VesselId id = must(world.apply(AddVessel{
      "ship", body, state, std::make_shared<const Craft>(std::move(craft)),
      Rotation::about(random.direction() * 2), random.direction() * random.log_uniform(1e-3, 20)}));
  if (random.chance(0.3)) must(world.apply(SetLoad{id, random.direction() * 99, {5, 0, 1}}));
  return world;
}

std::string bytes_of(const World& world) { return must(snapshot_bytes({world, VesselId::at(0)})); }

std::vector<Event> step_by_step(World& world, Time target) {
  std::vector<Event> events;
  while (target - world.time() > 1e-6)
    std::ranges::copy(world.advance(world.step()), std::back_inserter(events));
  return events;
}

void compare_with_single_steps(Random& random, std::vector<World> worlds, Hold hold, bool rcs) {
  std::vector<World> twins = worlds;
  for (int action = 0; action < 12; ++action) {
    const double duration = 0.02 * static_cast<double>(1 + random.below(20));
    std::vector<Advance> advances;
    for (std::size_t i = 0; i < worlds.size(); ++i) {
      const SetControls command{VesselId::at(0), random_controls(random, hold, rcs)};
      EXPECT_EQ(static_cast<bool>(worlds[i].apply(command)),
                static_cast<bool>(twins[i].apply(command)));
      advances.push_back({&worlds[i], worlds[i].time() + duration});
    }
    advance_together(advances);
    for (std::size_t i = 0; i < worlds.size(); ++i)
      EXPECT_TRUE(
          std::ranges::equal(advances[i].events, step_by_step(twins[i], advances[i].target)));
  }
  for (std::size_t i = 0; i < worlds.size(); ++i)
    EXPECT_TRUE(bytes_of(worlds[i]) == bytes_of(twins[i])) << "world " << i;
}

TEST(Packs, GiveEveryWorldTheBitsThatItHasAloneOnEveryInstructionSet) {
  const auto system = must(load_system());
  const std::array crafts = {lit_craft("lander"), lit_craft("two-stage"), lit_craft("ferry")};
  const std::array holds = {Hold::direction, Hold::off, Hold::attitude, Hold::surface_retrograde};
  Random random(5);
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (std::size_t round = 0; round < holds.size(); ++round) {
      SCOPED_TRACE(std::string(hwy::TargetName(target)) + ", round " + std::to_string(round));
      std::vector<World> worlds;
      worlds.reserve(15);
      for (std::size_t i = 0; i < 15; ++i)
        worlds.push_back(random_world(random, system, crafts.at((round + i / 10) % crafts.size())));
      compare_with_single_steps(random, std::move(worlds), holds.at(round), round % 2 == 0);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

/// Eleven landers under thrust, 10 km apart.
World fleet_of_landers() {
  World world(must(load_system()));
  const Craft craft = lit_craft("lander");
  Random random(2);
  for (int i = 0; i < 11; ++i) {
    const VesselId id = add_craft(world, craft, State{{7e5, 1e4 * i, 0}, {0, 2200, 0}});
    must(world.apply(SetControls{id,
                                 {.throttle = random.uniform(0.1, 1),
                                  .hold = Hold::direction,
                                  .direction = random.direction()}}));
  }
  world.advance(0.1);
  return world;
}

TEST(Packs, TakeTheLikeFlightsOfOneFleet) {
  World world = fleet_of_landers();
  must(world.apply(SetControls{VesselId::at(4), {.throttle = 1}}));
  WorldState& state = WorldAccess::state(world);
  const Surroundings around = state.surroundings();
  std::vector<FlightJob> jobs;
  state.fleet.list_jobs(around, 1, jobs);
  step_flights(jobs);
  EXPECT_FALSE(jobs.at(4).was_packed);
  EXPECT_GE(std::ranges::count(jobs, true, &FlightJob::was_packed), 8);
}

TEST(Packs, LeaveAFleetWhereItsFlightsWouldGoOneByOne) {
  World world = fleet_of_landers();
  const WorldState start = WorldAccess::state(world);
  world.advance(3);
  for (const auto& flight : start.fleet.flights()) {
    Flight alone(*flight);
    for (Tick step = 0; step < 150; ++step)
      alone.step(start.surroundings(), start.fleet.tick + step);
    const VesselStatus packed = world.vessel(alone.state().id);
    EXPECT_EQ(packed.state, alone.state().state);
    EXPECT_EQ(packed.attitude.vector, alone.state().attitude.vector);
    EXPECT_EQ(world.instruments(packed.id).delta_v_spent, alone.state().helm.delta_v_spent);
  }
}

}  // namespace
}  // namespace periapse::testing
