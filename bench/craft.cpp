// Opening a craft file and working out its stages.
#include <fmt/format.h>

#include <filesystem>
#include <fstream>

#include "measure.hpp"
#include "periapse/load.hpp"
#include "platform/process.hpp"

namespace periapse::bench {
namespace {

/// A stack of tanks, each with an engine on its side.
std::string craft_text(std::size_t count) {
  std::string text = "ship = Tower\n";
  for (std::size_t i = 0; i < count; i += 2) {
    const std::string next =
        i + 2 < count ? fmt::format("link = fuelTank_{0}\nattN = bottom,fuelTank_{0}\n", i + 2)
                      : "";
    text += fmt::format(
        "PART\n{{\npart = fuelTank_{0}\npos = 0,-{0},0\nrot = 0,0,0,1\nlink = "
        "smallRadialEngine.v2_{1}\n{2}}}\n"
        "PART\n{{\npart = smallRadialEngine.v2_{1}\npos = 1,-{0},0\nrot = 0,0,0,1\nistg = 0\nsqor "
        "= 0\n}}\n",
        i, i + 1, next);
  }
  return text;
}

void open_craft(benchmark::State& state, std::size_t count) {
  const platform::TemporaryFolder folder;
  const auto path = folder.path() / "tower.craft";
  std::ofstream(path) << craft_text(count);
  const LoadOptions options{.system = *load_system(), .catalogue = *load_catalogue()};
  measure(state, count, [&] {
    const auto scenario = load_scenario(path, options);
    benchmark::DoNotOptimize(
        analyse_stages(*scenario->world.vessel(scenario->active).craft).size());
  });
}
BENCHMARK_CAPTURE(open_craft, , 1000)->Name("craft/parts1000")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(open_craft, , 10'000)->Name("craft/parts10000")->Unit(benchmark::kMillisecond);

/// What the built-in catalogue adds to start-up: its index, and the parts of one small rocket.
void open_catalogue(benchmark::State& state) {
  const LoadOptions options{.system = *load_system()};
  measure(state, 1, [&] { benchmark::DoNotOptimize(load_scenario("two-stage", options)->active); });
}
BENCHMARK(open_catalogue)->Name("craft/catalogue")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace periapse::bench
