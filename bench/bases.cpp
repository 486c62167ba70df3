// Bases that mine, refine and keep their crews alive, on one thread.
#include "bases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "measure.hpp"
#include "periapse/load.hpp"
#include "platform/process.hpp"

namespace periapse::bench {

void add_bases(World& world, std::size_t count) {
  const platform::TemporaryFolder folder;
  const auto path = folder.path() / "bases.toml";
  std::ofstream(path) << fmt::format(
      "[[vessel]]\ncraft = 'base'\ncount = {}\nbody = 'Mun'\nsurface = {{ latitude = 2, longitude "
      "= 20 }}",
      count);
  const World bases = load_scenario(path)->world;
  for (std::size_t i = 0; i < bases.vessel_count(); ++i) {
    const VesselStatus base = bases.vessel(VesselId::at(i));
    if (base.situation != Situation::landed) continue;
    static_cast<void>(
        world.apply(AddVessel{std::string(base.name), base.body, Resting{base.surface},
                              std::make_shared<const Craft>(*base.craft), base.attitude}));
  }
}

namespace {

/// An item is one base for a year.
void run_bases(benchmark::State& state, std::size_t count) {
  World start(*load_system());
  add_bases(start, count);
  measure(state, count, [&] {
    World world = start;
    const auto events = world.advance(world.system().calendar().year());
    if (std::ranges::count(events, EventKind::crew_died, &Event::kind) > 0)
      state.SkipWithError("a crew has died");
  });
}
BENCHMARK_CAPTURE(run_bases, , 100)->Name("colony/year100")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(run_bases, , 1000)->Name("colony/year1000")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace periapse::bench
