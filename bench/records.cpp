// Snapshots to and from memory, on one thread. An item is a vessel.
#include "periapse/records.hpp"

#include "measure.hpp"
#include "support/traffic.hpp"

namespace periapse::bench {
namespace {

Scenario million_objects() {
  Scenario scenario{testing::make_traffic(1'000'000, make_executor())};
  scenario.world.advance(1);
  return scenario;
}

Scenario rocket_in_ascent() {
  Scenario scenario = *load_scenario("mun-mission");
  scenario.world.advance(30);
  return scenario;
}

void records_save(benchmark::State& state, Scenario (*make)()) {
  const Scenario scenario = make();
  std::size_t size = 0;
  measure(state, scenario.world.vessel_count(), [&] { size = snapshot_bytes(scenario)->size(); });
  state.counters["bytes"] = static_cast<double>(size);
}
BENCHMARK_CAPTURE(records_save, , million_objects)
    ->Name("records/save_million")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(records_save, , rocket_in_ascent)
    ->Name("records/save_rocket")
    ->Unit(benchmark::kMillisecond);

void records_load(benchmark::State& state, Scenario (*make)()) {
  const std::string bytes = *snapshot_bytes(make());
  measure(state, load_record_bytes(bytes)->world.vessel_count(),
          [&] { benchmark::DoNotOptimize(load_record_bytes(bytes)->world.vessel_count()); });
}
BENCHMARK_CAPTURE(records_load, , million_objects)
    ->Name("records/load_million")
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(records_load, , rocket_in_ascent)
    ->Name("records/load_rocket")
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace periapse::bench
