// What a game does in a frame, and how a world's cost grows with its vessels.
#include <algorithm>
#include <numeric>

#include "bases.hpp"
#include "measure.hpp"
#include "periapse/lines.hpp"
#include "periapse/load.hpp"
#include "support/random.hpp"

namespace periapse::bench {
namespace {

constexpr double frame_length = 1.0 / 30;  // s
constexpr std::size_t line_count = 1000;

/// The world's frame, every state, and the orbit lines of a map of Kerbin.
class Game {
 public:
  Game(int threads, std::size_t bases)
      : executor_(make_executor(threads)),
        start_(load_scenario("busy", {.executor = executor_})->world),
        world_(start_) {
    if (bases > 0) add_bases(start_, bases);
    states_.resize(start_.vessel_count());
    start_.advance(2);  // past the first searches, and off the ground
    world_ = start_;
  }

  /// Then the landers are down, and the scene is no longer busy.
  [[nodiscard]] bool is_over() const { return world_.time() > Time(20); }
  void restart() { world_ = start_; }

  void play_frame() {
    benchmark::DoNotOptimize(world_.frame({frame_length}).advanced);
    world_.states(states_);
    arcs_.clear();
    for (std::size_t i = 0; arcs_.size() < line_count; ++i) {
      const VesselStatus vessel = world_.vessel(VesselId::at(i));
      if (vessel.conic && vessel.body == world_.system().home())
        arcs_.push_back({*vessel.conic, {}, world_.time()});
    }
    static_cast<void>(lines_.draw({.eye = {0, -9e6, 4e6}}, arcs_, {}, executor_.get()));
  }

 private:
  std::shared_ptr<Executor> executor_;
  World start_;
  World world_;
  std::vector<State> states_;
  std::vector<ConicArc> arcs_;
  Tessellator lines_;
};

void play_busy(benchmark::State& state, int threads, std::size_t bases) {
  using Clock = std::chrono::steady_clock;
  Game game(threads, bases);
  std::vector<double> times;
  while (state.KeepRunning()) {
    if (game.is_over()) {
      state.PauseTiming();
      game.restart();
      state.ResumeTiming();
    }
    const auto start = Clock::now();
    game.play_frame();
    times.push_back(std::chrono::duration<double>(Clock::now() - start).count());
  }
  std::ranges::sort(times);
  const double median = times[times.size() / 2];
  state.counters["items_per_second"] =
      static_cast<double>(times.size()) / std::reduce(times.begin(), times.end());
  state.counters["median_ms"] = 1e3 * median;
  state.counters["p99_over_median"] = times[times.size() * 99 / 100] / median;
}
BENCHMARK_CAPTURE(play_busy, , 0, 0)->Name("frame/busy")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(play_busy, , 1, 0)->Name("frame/busy_serial")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(play_busy, , 0, 1000)->Name("frame/busy_bases")->Unit(benchmark::kMillisecond);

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

/// Landers on random orbits between 100 and 400 km, where many paths cross, but none collide
/// within `duration`: flying the debris of one crash would cost more than all the coasting.
World make_crowd(std::size_t count, const Controls& controls, double duration) {
  const Scenario lander = *load_scenario("lander");
  testing::Random random(7);
  const auto draw = [&] {
    const double eccentricity = random.uniform(0, 0.05);
    return random.orbit(random.uniform(7e5, 9e5), eccentricity);
  };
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

}  // namespace
}  // namespace periapse::bench
