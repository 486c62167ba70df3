// How a world's cost grows with its vessels.
#include <algorithm>
#include <chrono>

#include "measure.hpp"
#include "periapse/load.hpp"
#include "periapse/passes.hpp"
#include "support/shells.hpp"

namespace periapse::bench {
namespace {

bool is_collision(const Event& event) { return event.kind == EventKind::collision; }

World place_landers(const Scenario& lander, std::span<const Elements> orbits,
                    const Controls& controls) {
  const auto craft = std::make_shared<const Craft>(*lander.world.vessel(lander.active).craft);
  World world(*load_system());
  const Body& home = world.system()[world.system().home()];
  for (const Elements& orbit : orbits) {
    const Conic conic = *Conic::from_elements(home.mu, orbit);
    const VesselId id = *world.apply(AddVessel{"Lander", home.id, conic, craft});
    if (controls.throttle > 0) static_cast<void>(world.apply(FireStage{id}));
    static_cast<void>(world.apply(SetControls{id, controls}));
  }
  return world;
}

constexpr std::uint64_t crowd_seed = 7;

/// Between 100 and 400 km, where many paths cross.
Elements crossing_orbit(testing::Random& random) {
  const double eccentricity = random.uniform(0, 0.05);
  return random.orbit(random.uniform(7e5, 9e5), eccentricity);
}

/// Landers on crossing orbits, of which none collide within `duration`.
World make_crowd(std::size_t count, const Controls& controls, double duration) {
  const Scenario lander = *load_scenario("lander");
  testing::Random random(crowd_seed);
  const auto draw = [&] { return crossing_orbit(random); };
  std::vector<Elements> orbits(count);
  std::ranges::generate(orbits, draw);
  for (;;) {
    World start = place_landers(lander, orbits, controls);
    World trial = start;
    const auto events = trial.advance(duration);
    const auto crash = std::ranges::find_if(events, is_collision);
    if (crash == events.end()) return start;
    orbits.at(crash->vessel.index()) = draw();
  }
}

/// An item is one vessel for the whole duration, on one thread.
void run_crowd(benchmark::State& state, std::size_t count, double throttle, double duration) {
  const World start = make_crowd(count, {.throttle = throttle}, duration);
  measure(state, count, [&] {
    World world = start;
    if (std::ranges::any_of(world.advance(duration), is_collision))
      state.SkipWithError("two landers have collided");
  });
}
constexpr double kerbin_year = 426 * 6 * 3600.0;
BENCHMARK_CAPTURE(run_crowd, , 100, 0.2, 10)
    ->Name("crowd/flying100")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(run_crowd, , 1000, 0.2, 10)
    ->Name("crowd/flying1000")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(run_crowd, , 100, 0, kerbin_year)
    ->Name("crowd/coasting100")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(run_crowd, , 1000, 0, kerbin_year)
    ->Name("crowd/coasting1000")
    ->Unit(benchmark::kMillisecond);

/// The year of `crowd/coasting1000`, but with the orbits as they were first drawn, two of which
/// meet.
void run_collision(benchmark::State& state) {
  constexpr std::size_t count = 1000;
  testing::Random random(crowd_seed);
  std::vector<Elements> orbits(count);
  std::ranges::generate(orbits, [&] { return crossing_orbit(random); });
  const World start = place_landers(*load_scenario("lander"), orbits, {});
  measure(state, count, [&] {
    World world = start;
    if (std::ranges::none_of(world.advance(kerbin_year), is_collision))
      state.SkipWithError("no two landers have collided");
  });
}
BENCHMARK(run_collision)->Name("crowd/collision1000")->Unit(benchmark::kMillisecond);

/// An item is one satellite for an hour. Each run starts from a world that has not been screened
/// yet, whose making and freeing are not timed.
void run_shell(benchmark::State& state, std::size_t count) {
  using Clock = std::chrono::steady_clock;
  const World start = place_landers(*load_scenario("lander"), testing::random_shell(count), {});
  World world = start;
  std::chrono::duration<double> elapsed{};
  while (state.KeepRunning()) {
    state.PauseTiming();
    world = start;
    state.ResumeTiming();
    const auto before = Clock::now();
    benchmark::DoNotOptimize(world.advance(3600).size());
    elapsed += Clock::now() - before;
  }
  state.counters["items_per_second"] =
      static_cast<double>(count) * static_cast<double>(state.iterations()) / elapsed.count();
}
BENCHMARK_CAPTURE(run_shell, , 1000)->Name("crowd/shell1000")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(run_shell, , 10'000)->Name("crowd/shell10000")->Unit(benchmark::kMillisecond);

/// An item is one satellite, whose passes within 1 km are listed for a Kerbin day.
void list_passes(benchmark::State& state) {
  constexpr std::size_t count = 10'000;
  const World world = place_landers(*load_scenario("lander"), testing::random_shell(count), {});
  measure(state, count, [&] {
    state.counters["passes"] = static_cast<double>(find_passes(world, {1000, 6 * 3600})->size());
  });
}
BENCHMARK(list_passes)->Name("crowd/passes10000")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace periapse::bench
