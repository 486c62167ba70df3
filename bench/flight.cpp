// Powered ascent through the air, one thread, in simulated seconds.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <fstream>

#include "measure.hpp"
#include "periapse/load.hpp"
#include "platform/process.hpp"

namespace periapse::bench {
namespace {

constexpr int ascent_seconds = 60;  // from the pad through Mach 1, to about 15 km

/// A core of two and `cores` round it, each of 12 parts: tanks, a cone, fins and a gimballed
/// engine.
std::string rocket_text(int cores) {
  std::string text = R"(part = [{ type = "mk1pod_v2" }, { id = "hub", type = "fuelTank" },)";
  for (int ring = 0, left = cores; left > 0; ++ring) {
    const int count = std::min(left, 4 + 6 * ring);
    left -= count;
    text += fmt::format(R"(
      {{ id = "{0}", type = "fuelTank", on = "hub", symmetry = {1}, offset = [{2}, 0, 0] }},
      {{ type = "fuelTank" }}, {{ type = "fuelTank" }}, {{ id = "{0}t", type = "fuelTankSmall" }},
      {{ type = "liquidEngine2_v2", stage = 0 }}, {{ type = "noseCone", above = "{0}" }},
      {{ type = "batteryPack", on = "{0}", symmetry = 2 }}, {{ type = "RCSBlock.v2", on = "{0}", angle = 90 }},
      {{ type = "R8winglet", on = "{0}t" }}, {{ type = "basicFin", on = "{0}t", angle = 90, symmetry = 2 }},)",
                        ring, count, 1.3 * ring);
  }
  return text + "]\n";
}

/// Just off the pad, at full throttle, and holding a little east of up.
World lift_off(int cores) {
  const platform::TemporaryFolder folder;
  const auto path = folder.path() / "rocket.toml";
  std::ofstream(path) << rocket_text(cores);
  Scenario scenario = *load_scenario(path);
  const Vec3 up = normalized(scenario.world.vessel(scenario.active).state.position);
  const Controls controls{
      .throttle = 1, .hold = Hold::direction, .direction = up + any_perpendicular(up) * 0.1};
  static_cast<void>(scenario.world.apply(SetControls{scenario.active, controls}));
  static_cast<void>(scenario.world.apply(FireStage{scenario.active}));
  scenario.world.advance(5);
  return std::move(scenario.world);
}

void ascend(benchmark::State& state, int cores) {
  const World start = lift_off(cores);
  measure(state, ascent_seconds, [&] {
    World world = start;
    world.advance(ascent_seconds);
    const Instruments end = world.instruments(VesselId::at(0));
    if (end.thrust == 0 || end.mach < 1) state.SkipWithError("the ascent has failed");
  });
  state.counters["parts"] = static_cast<double>(start.vessel(VesselId::at(0)).craft->parts.size());
}
BENCHMARK_CAPTURE(ascend, , 4)->Name("flight/parts50")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(ascend, , 84)->Name("flight/parts1000")->Unit(benchmark::kMillisecond);

/// As `ascend`, a step at a time. If it is commanded, each step sets one engine's thrust limit.
void step_by_step(benchmark::State& state, int cores, bool is_commanded) {
  constexpr int steps = 1000;
  const World start = lift_off(cores);
  const VesselId id = VesselId::at(0);
  const auto has_engine = [](const Part& part) { return part.type->has<Engine>(); };
  const PartId engine = std::ranges::find_if(start.vessel(id).craft->parts, has_engine)->id;
  measure(state, steps, [&] {
    World world = start;
    for (int i = 0; i < steps; ++i) {
      const double limit = 1 - 1e-3 * (i % 2);
      if (is_commanded && !world.apply(SetField{id, engine, "engine", "thrust_limit", limit}))
        state.SkipWithError("the command was refused");
      world.advance(world.step());
    }
  });
}
BENCHMARK_CAPTURE(step_by_step, , 4, false)->Name("flight/step50");
BENCHMARK_CAPTURE(step_by_step, , 4, true)->Name("flight/command50");
BENCHMARK_CAPTURE(step_by_step, , 84, false)->Name("flight/step1000");
BENCHMARK_CAPTURE(step_by_step, , 84, true)->Name("flight/command1000");

/// An item is the whole mission, with its planning and its debris.
void fly_to_the_mun(benchmark::State& state) {
  const Scenario scenario = *load_scenario("mun-mission");
  measure(state, 1, [&] {
    World world = scenario.world;
    while (world.next_tick(scenario.pilot) != Time::never()) world.advance(1000);
    const auto& pilot = dynamic_cast<const Pilot&>(*world.controller(scenario.pilot));
    if (pilot.status() != Pilot::Status::succeeded) state.SkipWithError("the mission failed");
  });
}
BENCHMARK(fly_to_the_mun)->Name("flight/mun")->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace periapse::bench
