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

/// The two ends of a switch, on the first part of a type.
using Switch = Command (*)(VesselId, const Craft&, bool is_on);

PartId first_part(const Craft& craft, std::string_view type) {
  return std::ranges::find(craft.parts, type, [](const Part& part) { return part.type->name; })->id;
}

Command limit_thrust(VesselId id, const Craft& craft, bool is_on) {
  return SetEngine{id, first_part(craft, "liquidEngine2.v2"), {}, is_on ? 1 : 0.9};
}
Command ignite(VesselId id, const Craft& craft, bool is_on) {
  return SetEngine{id, first_part(craft, "liquidEngine2.v2"), is_on};
}
Command lock_tank(VesselId id, const Craft& craft, bool is_on) {
  return LockTank{id, first_part(craft, "fuelTankSmall"), "LiquidFuel", !is_on};
}
Command free_flap(VesselId id, const Craft& craft, bool is_on) {
  return SetField{id, first_part(craft, "R8winglet"), "wing", "is_on", is_on ? 1.0 : 0.0};
}
Command spin_wheel(VesselId id, const Craft& craft, bool is_on) {
  return SetField{id, first_part(craft, "mk1pod.v2"), "reaction_wheel", "is_on", is_on ? 1.0 : 0.0};
}

/// As `ascend`, a step at a time, and with any switch thrown in each.
void step_by_step(benchmark::State& state, int cores, Switch command) {
  constexpr std::size_t steps = 1000;
  const World start = lift_off(cores);
  const VesselStatus vessel = start.vessel(VesselId::at(0));
  std::vector<Command> ends;
  if (command != nullptr)
    ends = {command(vessel.id, *vessel.craft, false), command(vessel.id, *vessel.craft, true)};
  measure(state, steps, [&] {
    World world = start;
    for (std::size_t i = 0; i < steps; ++i) {
      if (!ends.empty() && !world.apply(ends[i % 2])) state.SkipWithError("it was refused");
      world.advance(world.step());
    }
  });
}
BENCHMARK_CAPTURE(step_by_step, , 4, nullptr)->Name("command/none50");
BENCHMARK_CAPTURE(step_by_step, , 4, limit_thrust)->Name("command/limit50");
BENCHMARK_CAPTURE(step_by_step, , 4, ignite)->Name("command/ignite50");
BENCHMARK_CAPTURE(step_by_step, , 4, lock_tank)->Name("command/tank50");
BENCHMARK_CAPTURE(step_by_step, , 4, free_flap)->Name("command/flap50");
BENCHMARK_CAPTURE(step_by_step, , 4, spin_wheel)->Name("command/wheel50");
BENCHMARK_CAPTURE(step_by_step, , 84, nullptr)->Name("command/none1000");
BENCHMARK_CAPTURE(step_by_step, , 84, limit_thrust)->Name("command/limit1000");
BENCHMARK_CAPTURE(step_by_step, , 84, ignite)->Name("command/ignite1000");
BENCHMARK_CAPTURE(step_by_step, , 84, lock_tank)->Name("command/tank1000");
BENCHMARK_CAPTURE(step_by_step, , 84, free_flap)->Name("command/flap1000");
BENCHMARK_CAPTURE(step_by_step, , 84, spin_wheel)->Name("command/wheel1000");

/// The craft `arm` on the pad, waving its four joints.
void wave_arm(benchmark::State& state) {
  constexpr int seconds = 60;
  const World start = load_scenario("arm")->world;
  measure(state, seconds, [&] {
    World world = start;
    world.advance(seconds);
    if (!world.is_stepping(VesselId::at(0))) state.SkipWithError("the arm has stopped");
  });
}
BENCHMARK(wave_arm)->Name("flight/arm")->Unit(benchmark::kMillisecond);

/// A built-in craft on the ground, kept awake; an item is a step. `place` is its scenario's keys.
void touch_down(benchmark::State& state, const char* place, const char* terrain, double driving) {
  constexpr std::size_t steps = 200;
  const platform::TemporaryFolder folder;
  const auto path = folder.path() / "touchdown.toml";
  std::ofstream(path) << fmt::format("terrain = '{}'\n[[vessel]]\n{}\n", terrain, place);
  Scenario start = *load_scenario(path);
  const Controls controls{
      .wheel_throttle = driving, .wheel_steering = driving / 4, .keep_flying = true};
  static_cast<void>(start.world.apply(SetControls{start.active, controls}));
  do {
    start.world.advance(start.world.step());
  } while (start.world.vessel(start.active).conic);
  measure(state, steps, [&] {
    World world = start.world;
    world.advance(steps * world.step());
    if (world.vessel(start.active).situation != Situation::landed)
      state.SkipWithError("it is not on the ground");
  });
}
constexpr const char* dropped_lander =
    "craft = 'lander'\nbody = 'Mun'\nsurface = { latitude = 8, longitude = 70, height = 1 }";
constexpr const char* mun_rover =
    "craft = 'rover'\nbody = 'Mun'\nsurface = { latitude = 8, longitude = 70 }";
BENCHMARK_CAPTURE(touch_down, , dropped_lander, "smooth", 0)->Name("flight/touchdown");
BENCHMARK_CAPTURE(touch_down, , dropped_lander, "default", 0)->Name("flight/touchdown_terrain");
BENCHMARK_CAPTURE(touch_down, , mun_rover, "default", 0.3)->Name("flight/rover");
BENCHMARK_CAPTURE(touch_down, , "craft = 'two-stage'", "default", 0)->Name("flight/pad");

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
