// A world of coasting objects, on all threads.
#include <malloc.h>

#include <vector>

#include "core/parallel.hpp"
#include "measure.hpp"
#include "support/traffic.hpp"

namespace periapse::bench {
namespace {

constexpr std::size_t million = 1'000'000;
constexpr double warped_frame_length = 1000.0 / 30;  // s: 1000x warp at 30 frames a second

double heap_bytes() {
  const auto heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd);
}

/// Adding the objects and running their first searches.
World build_world(std::size_t count) {
  World world = testing::make_traffic(count, make_executor());
  world.advance(warped_frame_length);
  return world;
}

void rails_frame(benchmark::State& state, std::size_t count) {
  const double before = heap_bytes();
  World world = build_world(count);
  state.counters["bytes_per_object"] = (heap_bytes() - before) / static_cast<double>(count);
  std::vector<State> states(count);
  std::size_t events = 0;
  measure(state, count, [&] {
    events += world.advance(warped_frame_length).size();
    world.states(states);
  });
  state.counters["events_per_frame"] = {static_cast<double>(events),
                                        benchmark::Counter::kAvgIterations};
}
BENCHMARK_CAPTURE(rails_frame, , million)->Name("rails/frame")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(rails_frame, , million / 10)
    ->Name("rails/frame100k")
    ->Unit(benchmark::kMillisecond);

/// The least that a frame could cost: read 80 bytes and write 48 for each object.
void rails_copy(benchmark::State& state) {
  const std::vector<std::array<double, 10>> records(million, {1, 2, 3, 4, 5, 6, 7, 8, 9, 10});
  std::vector<std::array<double, 6>> states(million);
  const auto executor = make_executor();
  measure(state, million, [&] {
    for_each_chunk(executor.get(), million, 8192, [&](std::size_t first, std::size_t last) {
      for (std::size_t i = first; i < last; ++i) {
        const auto& r = records[i];
        states[i] = {r[0] + r[6], r[1] + r[7], r[2] + r[8], r[3] + r[9], r[4], r[5]};
      }
    });
  });
}
BENCHMARK(rails_copy)->Name("rails/copy")->Unit(benchmark::kMillisecond);

void rails_build(benchmark::State& state, std::size_t count) {
  measure(state, count, [&] { benchmark::DoNotOptimize(build_world(count).vessel_count()); });
}
BENCHMARK_CAPTURE(rails_build, , million)->Name("rails/build")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(rails_build, , million / 10)
    ->Name("rails/build100k")
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace periapse::bench
