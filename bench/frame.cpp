// What a game does in a frame.
#include <algorithm>
#include <numeric>

#include "bases.hpp"
#include "measure.hpp"
#include "periapse/lines.hpp"
#include "periapse/load.hpp"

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

}  // namespace
}  // namespace periapse::bench
