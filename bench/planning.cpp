// The longest that a pilot's planning holds up a frame.
#include <algorithm>
#include <ctime>

#include "measure.hpp"
#include "periapse/load.hpp"
#include "periapse/pilot.hpp"

namespace periapse::bench {
namespace {

/// Times each tick of a pilot, by the processor's clock, which other programs do not advance.
class TimedPilot final : public Controller {
 public:
  TimedPilot(std::unique_ptr<Controller> pilot, double& longest)
      : pilot_(std::move(pilot)), longest_(longest) {}

  Time tick(const World& world, std::vector<Command>& commands) override {
    const std::clock_t start = std::clock();
    const Time wake = pilot_->tick(world, commands);
    longest_ = std::max(longest_, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    return wake;
  }
  [[nodiscard]] std::unique_ptr<Controller> clone() const override {
    return std::make_unique<TimedPilot>(pilot_->clone(), longest_);
  }
  [[nodiscard]] std::string kind() const override { return pilot_->kind(); }
  [[nodiscard]] std::string save() const override { return pilot_->save(); }

 private:
  std::unique_ptr<Controller> pilot_;
  double& longest_;
};

using Trip = Itinerary (*)(const World&);

void fly_timed(benchmark::State& state, const char* input, Trip trip) {
  const Scenario start = *load_scenario(input);
  const Mission mission = *plan_mission(start.world, start.active, trip(start.world));
  double longest = 0;
  while (state.KeepRunning()) {
    World world = start.world;
    if (start.pilot) world.remove_controller(start.pilot);
    auto pilot = std::make_unique<Pilot>(start.active, mission);
    const Pilot& flying = *pilot;
    const ControllerId id =
        world.add_controller(std::make_unique<TimedPilot>(std::move(pilot), longest));
    while (flying.status() == Pilot::Status::flying) world.advance_to(world.next_tick(id) + 1.0);
    if (flying.status() == Pilot::Status::failed)
      state.SkipWithError(flying.remarks().back().text.c_str());
  }
  state.counters["longest_tick_ms"] = 1e3 * longest;
}

BodyId body_called(const World& world, const char* name) { return *world.system().find(name); }

[[maybe_unused]] const bool has_planning_benchmarks = [] {
  const auto add = [](const char* name, const char* input, Trip trip) {
    benchmark::RegisterBenchmark(name, fly_timed, input, trip)
        ->Unit(benchmark::kMillisecond)
        ->Iterations(1);
  };
  add("planning/ascent", "lifter", [](const World&) { return Itinerary{.optimise = true}; });
  add("planning/boost_back", "boost-back",
      [](const World&) { return Itinerary{.land = true, .at = {Place::Kind::pad}}; });
  add("planning/mun_and_pad", "mun-rocket", [](const World& world) {
    return Itinerary{
        .to = body_called(world, "Mun"), .land = true, .returns = true, .at = {Place::Kind::pad}};
  });
  add("planning/assists", "mun-rocket", [](const World& world) {
    return Itinerary{.to = body_called(world, "Jool"), .assists = true, .flyby = true};
  });
  add("planning/aerobrake", "mun-rocket", [](const World& world) {
    return Itinerary{.to = body_called(world, "Duna"), .aerobrake = true};
  });
  add("planning/spaceplane", "spaceplane", [](const World&) {
    return Itinerary{.orbit = 80e3, .land = true, .at = {Place::Kind::runway}};
  });
  add("planning/rover", "rover",
      [](const World&) { return Itinerary{.drive = {Place::Kind::pad}}; });
  add("planning/rendezvous", "rendezvous",
      [](const World& world) { return Itinerary{.dock = *world.find("Station")}; });
  return true;
}();

}  // namespace
}  // namespace periapse::bench
