#pragma once

#include <benchmark/benchmark.h>

#include <chrono>
#include <cstddef>

namespace periapse::bench {

/// Repeats `work`, which handles `items` items, and reports their rate against wall time. Google
/// Benchmark's own wall-time mode would add a suffix to the benchmark's name.
template <class Work>
void measure(benchmark::State& state, std::size_t items, const Work& work) {
  const auto start = std::chrono::steady_clock::now();
  while (state.KeepRunning()) {
    work();
    benchmark::ClobberMemory();
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  state.counters["items_per_second"] =
      static_cast<double>(items) * static_cast<double>(state.iterations()) / elapsed.count();
}

}  // namespace periapse::bench
