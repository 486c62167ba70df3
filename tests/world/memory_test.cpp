// No stream of commands may grow a world. A copy of a world allocates all that it holds.
#include "support/allocations.hpp"
#include "support/flights.hpp"
#include "support/random.hpp"

namespace periapse::testing {
namespace {

std::size_t bytes_of(const World& world) {
  const std::size_t before = allocated_bytes();
  const auto copy = std::make_unique<World>(world);
  return allocated_bytes() - before;
}

/// Gives a command in each frame. Its lists fill and empty, so the sizes are compared at their
/// peaks.
void expect_flat_memory(World& world, double frame, const std::function<Command()>& command) {
  std::array<std::size_t, 5> peaks{};
  for (std::size_t& peak : peaks) {
    for (int i = 0; i < 400; ++i) {
      must(world.apply(command()));
      if (frame > 0) world.advance(frame);
      if (i % 7 == 0) peak = std::max(peak, bytes_of(world));
    }
  }
  EXPECT_LE(peaks.back(), peaks.front() * 11 / 10);
}

World crossing_ferries() {
  const Scenario ferry = must(load_scenario("ferry"));
  World world(kerbol());
  Random random(4);
  for (int i = 0; i < 20; ++i) {
    add_craft(world, *ferry.world.vessel(ferry.active).craft,
              must(Conic::from_elements(kerbin_mu, random.orbit(7.5e5, 0.01))));
  }
  world.advance(1);
  return world;
}

TEST(Memory, CommandsToOneOfManyCoastingVesselsLeaveItFlat) {
  if (!counts_allocations()) GTEST_SKIP() << "a sanitizer has the allocator";
  for (const double frame : {0.02, 0.0}) {
    World world = crossing_ferries();
    expect_flat_memory(world, frame,
                       [] { return AddResource{VesselId::at(0), "ElectricCharge", -0.001}; });
  }
}

TEST(Memory, PlacingAVesselAgainAndAgainLeavesItFlat) {
  if (!counts_allocations()) GTEST_SKIP() << "a sanitizer has the allocator";
  const State escaping{{7e5, 0, 0}, {0, 4000, 0}};  // so that an event is always far ahead
  for (const double frame : {0.02, 0.0}) {
    World world(kerbol());
    const VesselId id = must(world.apply(AddVessel{"Rock", kerbol()->home(), escaping}));
    expect_flat_memory(world, frame, [&] { return PlaceVessel{id, kerbol()->home(), escaping}; });
  }
}

}  // namespace
}  // namespace periapse::testing
