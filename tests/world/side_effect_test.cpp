// A command that changes nothing must leave a world as it would have been.
#include "records/runs.hpp"
#include "support/flights.hpp"

namespace periapse::testing {
namespace {

Scenario scenario_of(const std::string& vessel) {
  return must(load_scenario(write_file("undisturbed.toml", "[[vessel]]\n" + vessel)));
}

const std::string skimming_ferry =
    "craft = 'ferry'\norbit = { periapsis_altitude = '69.5km', apoapsis_altitude = '200km' }";

double apoapsis_of(const Scenario& scenario) {
  return scenario.world.vessel(scenario.active).conic.value_or(Conic{}).apoapsis();
}

/// Each sets what is set already, or is refused. A name and a tag are changed and put back.
std::vector<Command> idle_commands(const World& world, VesselId id, Random& random) {
  const VesselStatus vessel = world.vessel(id);
  const std::vector<Part>& parts = vessel.craft->parts;
  const Part& part = parts[random.below(parts.size())];
  const Part& other = parts[random.below(parts.size())];
  const Tank tank = part.tanks.empty() ? Tank{"LiquidFuel"} : part.tanks[0];
  const auto nodes = world.nodes(id);
  const std::vector<std::vector<Command>> choices = {
      {RenameVessel{id, "another"}, RenameVessel{id, std::string(vessel.name)}},
      {SetPart{id, part.id, "another"}, SetPart{id, part.id, part.tag}},
      {SetPart{id, part.id, {}, part.steering(), part.state<Rcs>()}},
      {PlaceVessel{id, vessel.body, vessel.state}},
      {SetControls{id, world.controls(id)}},
      {SetNodes{id, {nodes.begin(), nodes.end()}}},
      {SetEngine{id, part.id, part.engine_state().ignited, part.engine_state().thrust_limit,
                 part.engine_mode()}},
      {ControlFrom{id, parts[vessel.craft->control].id}},
      {LockTank{id, part.id, tank.resource, tank.locked}},
      {Deploy{id, part.id, part.is_deployed()}},
      {TriggerGroup{id, "custom07"}},
      {TransferResource{id, part.id, other.id, tank.resource, 0}},
      {AddResource{id, tank.resource, 0}},
      {CastOff{id}}};
  return choices[random.below(choices.size())];
}

void expect_undisturbed(Scenario scenario, double duration, std::uint64_t seed) {
  World& world = scenario.world;
  World twin = world;
  Random random(seed);
  const Time end = world.time() + duration;
  std::vector<Event> events;
  while (world.time() < end) {
    const auto found =
        world.advance_to(std::min(end, world.time() + random.uniform(0, duration / 100)));
    events.insert(events.end(), found.begin(), found.end());
    const VesselId id = VesselId::at(random.below(world.vessel_count()));
    if (world.vessel(id).is_gone()) continue;
    for (const Command& command : idle_commands(world, id, random))
      static_cast<void>(world.apply(command));
  }
  EXPECT_TRUE(std::ranges::equal(events, twin.advance_to(end)));
  EXPECT_EQ(bits_of(world), bits_of(twin));
}

TEST(SideEffects, IdleCommandsMoveNoBitOfAMission) {
  for (const std::uint64_t seed : {1U, 2U}) {
    expect_undisturbed(must(load_scenario("mun-mission")), 200, seed);
    expect_undisturbed(must(load_scenario("rendezvous")), 18'000, seed);
  }
}

TEST(SideEffects, IdleCommandsMoveNoBitOfAnEntryOrALanding) {
  for (const std::uint64_t seed : {3U, 4U}) {
    expect_undisturbed(
        scenario_of("craft = 'ferry'\nposition = [660e3, 0, 0]\nvelocity = [-150, 2300, 0]"), 150,
        seed);
    expect_undisturbed(scenario_of("craft = 'lander'\nbody = 'Mun'\n"
                                   "surface = { latitude = 5, longitude = 9, height = 2 }"),
                       20, seed);
  }
}

TEST(SideEffects, IdleCommandsMoveNoBitOfDecaySpinOrAHold) {
  expect_undisturbed(scenario_of(skimming_ferry), 30 * 21'600, 5);
  for (const Hold hold : {Hold::off, Hold::attitude, Hold::prograde}) {
    World world(kerbol());
    const VesselId id =
        add_craft(world, craft_at("ferry"), State{{8e5, 0, 0}, {0, 2200, 0}}, {}, {0.1, 0.02, 0.3});
    must(world.apply(SetControls{id, {.hold = hold}}));
    expect_undisturbed({world, id}, 5000, 6);
  }
}

TEST(SideEffects, AnOrbitDecaysAsFastUnderCommandsThatDoChangeIt) {
  Scenario alone = scenario_of(skimming_ferry);
  const double start = apoapsis_of(alone);
  alone.world.advance(5 * 21'600);
  ASSERT_GT(start - apoapsis_of(alone), 2000);
  for (const int interval : {60, 600}) {
    Scenario busy = scenario_of(skimming_ferry);
    for (int i = 0; i < 5 * 21'600 / interval; ++i) {
      must(busy.world.apply(SetControls{busy.active, {.brakes = i % 2 == 0}}));
      busy.world.advance(interval);
    }
    EXPECT_NEAR(apoapsis_of(busy), apoapsis_of(alone), 0.03 * (start - apoapsis_of(alone)));
  }
}

TEST(SideEffects, AVesselKeepsTheTurnOfItsPathWhenItsHoldIsLetGo) {
  Scenario scenario = scenario_of("craft = 'ferry'\norbit.altitude = '100km'");
  World& world = scenario.world;
  must(world.apply(SetControls{scenario.active, {.hold = Hold::prograde}}));
  world.advance(600);
  must(world.apply(SetControls{scenario.active, {}}));
  world.advance(1);
  const double mean_motion = std::sqrt(kerbin_mu / 700e3) / 700e3;
  EXPECT_NEAR(world.vessel(scenario.active).spin.z, mean_motion, 1e-3 * mean_motion);
}

TEST(SideEffects, AFlightThatIsPlacedAMicronAwayGoesOnAsItWas) {
  Scenario scenario = must(load_scenario("two-stage"));
  World& world = scenario.world;
  const VesselId id = scenario.active;
  must(world.apply(SetControls{id, {.throttle = 1, .hold = Hold::attitude}}));
  must(world.apply(FireStage{id}));
  world.advance(30);
  World twin = world;
  for (int i = 0; i < 50; ++i) {
    const VesselStatus vessel = world.vessel(id);
    const State placed = vessel.state + State{{1e-6, 0, 0}, {}};
    must(world.apply(PlaceVessel{id, vessel.body, placed}));
    EXPECT_LT(length(world.vessel(id).state.position - placed.position), 1e-6);
    world.advance(0.103);
  }
  twin.advance_to(world.time());
  EXPECT_LT(length(world.vessel(id).state.position - twin.vessel(id).state.position), 0.05);
}

}  // namespace
}  // namespace periapse::testing
