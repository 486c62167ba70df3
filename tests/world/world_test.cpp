#include <algorithm>

#include "support/orbits.hpp"
#include "support/thread_executor.hpp"
#include "support/traffic.hpp"

namespace periapse::testing {
namespace {

std::vector<State> states_of(const World& world) {
  std::vector<State> states(world.vessel_count());
  world.states(states);
  return states;
}

void expect_same_run(std::shared_ptr<Executor> executor, double step) {
  constexpr std::size_t count = 20'000;
  World reference = make_traffic(count);
  World world = make_traffic(count, std::move(executor));
  const auto expected = run_until(reference, 2e5);
  EXPECT_GT(expected.size(), 2000U);
  EXPECT_TRUE(run_until(world, 2e5, step) == expected);
  EXPECT_TRUE(states_of(world) == states_of(reference));
}

TEST(World, TheSizeOfAnAdvanceChangesNoBit) { expect_same_run(nullptr, 3.7); }
TEST(World, ThePoolChangesNoBit) { expect_same_run(make_executor(), 5000); }
TEST(Threads, AHostsExecutorChangesNoBit) {
  expect_same_run(std::make_shared<ThreadExecutor>(5), 3e4);
}

TEST(Threads, CopiesAdvanceSideBySide) {
  const World original = make_traffic(500);
  std::vector<World> copies(3, original);
  ThreadExecutor(3).run(3, [&](std::size_t i) { copies[i].advance(1e5); });
  EXPECT_EQ(original.time(), Time());
  EXPECT_TRUE(states_of(copies[0]) == states_of(copies[2]));
  EXPECT_FALSE(states_of(copies[0]) == states_of(original));
}

TEST(World, EventsAreOrderedAndBulkStatesMatchSingleOnes) {
  World world = make_traffic(3000);
  must(world.apply(AddVessel{"base", body_named("Mun").id, Resting{{0.1, 0.2, 300}}}));
  must(world.apply(AddVessel{"boat", body_named("Eve").id, Resting{{}, true}}));
  const auto events = run_until(world, 1e6);
  EXPECT_TRUE(std::ranges::is_sorted(events, {},
                                     [](const Event& e) { return std::pair(e.time, e.vessel); }));
  const auto states = states_of(world);
  for (std::size_t i = 0; i < states.size(); ++i)
    ASSERT_EQ(states[i], world.vessel(VesselId::at(i)).state);
}

TEST(World, SituationsFollowTheOrbit) {
  const auto situation = [](Vec3 position, Vec3 velocity) {
    return to_string(world_with("Kerbin", State{position, velocity}).vessel(ship).situation);
  };
  EXPECT_EQ(situation({700e3, 0, 0}, {0, 2300, 0}), "orbiting");
  EXPECT_EQ(situation({700e3, 0, 0}, {0, 2000, 0}), "sub_orbital");
  EXPECT_EQ(situation({650e3, 0, 0}, {0, 2000, 0}), "flying");
  EXPECT_EQ(situation({700e3, 0, 0}, {0, 3170, 0}), "escaping");
  EXPECT_EQ(situation({700e3, 0, 0}, {4000, 0, 0}), "escaping");
  EXPECT_EQ(situation({700e3, 0, 0}, {-4000, 0, 0}), "sub_orbital");
}

TEST(World, AWreckKeepsItsLastStateAndPlace) {
  World world = world_with("Mun", State{{300e3, 0, 0}, {}});
  world.advance(1e4);
  const VesselStatus wreck = world.vessel(ship);
  world.advance(1e4);
  EXPECT_EQ(world.vessel(ship).state, wreck.state);
  EXPECT_EQ(world.vessel(ship).surface.longitude, wreck.surface.longitude);
  EXPECT_THAT(error_of(world.apply(PlaceVessel{ship, wreck.body, Resting{}})),
              HasSubstr("destroyed"));
}

TEST(World, PlacingAVesselCancelsWhatWasComing) {
  const BodyId mun = body_named("Mun").id;
  World world = world_with("Mun", State{{300e3, 0, 0}, {}});
  world.advance(1);
  must(world.apply(PlaceVessel{ship, mun, Resting{}}));
  EXPECT_TRUE(world.advance(1e4).empty());
  EXPECT_EQ(world.vessel(ship).situation, Situation::landed);
  for (int i = 0; i < 2; ++i) must(world.apply(PlaceVessel{ship, mun, State{{300e3, 0, 0}, {}}}));
  EXPECT_EQ(world.advance(1e4).size(), 1U);
}

TEST(World, ARefusedCommandChangesNothing) {
  World world(kerbol());
  const BodyId mun = body_named("Mun").id;
  const Conic foreign = must(Conic::from_state(kerbin_mu, {{1e6, 0, 0}, {}}));
  EXPECT_THAT(error_of(world.apply(AddVessel{"a", {}, State{}})), HasSubstr("no such body"));
  EXPECT_THAT(error_of(world.apply(AddVessel{"a", mun, State{}})), HasSubstr("distance"));
  EXPECT_THAT(error_of(world.apply(AddVessel{"a", mun, foreign})), HasSubstr("another mu"));
  EXPECT_THAT(error_of(world.apply(AddVessel{"a", mun, Resting{{2, 0, 0}}})),
              HasSubstr("latitude"));
  EXPECT_THAT(error_of(world.apply(PlaceVessel{ship, mun, Resting{}})),
              HasSubstr("no such vessel"));
  EXPECT_EQ(world.vessel_count(), 0U);
}

TEST(World, TimeNeverRunsBackward) {
  World world(kerbol(), Time(100));
  world.advance(-5);
  world.advance(std::nan(""));
  EXPECT_EQ(world.time(), Time(100));
  world.advance_to(Time::never());
  EXPECT_EQ(world.time(), Time(Time::limit));
}

TEST(World, FindsVesselsByNameOrId) {
  World world(kerbol());
  for (const char* name : {"Probe", "Debris", "Debris"}) {
    must(world.apply(AddVessel{name, kerbol()->home(), Resting{}}));
  }
  EXPECT_EQ(must(world.find("probe")), ship);
  EXPECT_EQ(must(world.find("#3")).value, 3U);
  EXPECT_THAT(error_of(world.find("Debris")), HasSubstr("#2, #3"));
  EXPECT_THAT(error_of(world.find("Prboe")), HasSubstr("did you mean \"Probe\""));
}

}  // namespace
}  // namespace periapse::testing
