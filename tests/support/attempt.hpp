// A mission that is flown to its end, for a craft that is written in the test.
#pragma once

#include "support/flights.hpp"

namespace periapse::testing {

inline const std::string legged_lander =
    R"({ type = "mk1pod_v2" }, { id = "tank", type = "fuelTank" },
  { type = "liquidEngine3_v2", stage = 0 },
  { type = "landingLeg1", on = "tank", height = -0.8, symmetry = 4 })";

struct Attempt {
  Scenario scenario;
  std::vector<Event> events;  // of its own vessel

  explicit Attempt(Scenario start) : scenario(std::move(start)) {
    World& world = scenario.world;
    while (world.next_tick(scenario.pilot) != Time::never()) {
      for (const Event& event : world.advance_to(world.next_tick(scenario.pilot) + world.step())) {
        if (event.vessel == scenario.active) events.push_back(event);
      }
    }
  }

  /// `place` holds the rest of the vessel's keys. `steps` is a step's name, or a list of tables.
  Attempt(const std::string& parts, const std::string& place, const std::string& steps)
      : Attempt(load(parts, place, steps)) {}

  /// `parts` is a list of tables, or the name of a built-in craft.
  static Scenario load(const std::string& parts, const std::string& place,
                       const std::string& steps) {
    const bool is_listed = parts.starts_with('{');
    write_file("attempt-craft.toml", "part = [" + parts + "]");
    const std::string list = steps.starts_with('{') ? steps : "{ do = '" + steps + "' }";
    return must(load_scenario(write_file(
        "attempt.toml", "mission = { time_limit = '1y', steps = [" + list +
                            "] }\n[[vessel]]\ncraft = '" +
                            (is_listed ? "attempt-craft.toml" : parts) + "'\n" + place)));
  }

  [[nodiscard]] std::string story() const {
    std::string text;
    for (const Pilot::Remark& remark : pilot_of(scenario.world, scenario.pilot).remarks())
      text += remark.text + "\n";
    return text;
  }
  [[nodiscard]] bool has_succeeded() const {
    return pilot_of(scenario.world, scenario.pilot).status() == Pilot::Status::succeeded;
  }
  [[nodiscard]] VesselStatus vessel() const { return scenario.world.vessel(scenario.active); }
  [[nodiscard]] double spent() const {
    return scenario.world.instruments(scenario.active).delta_v_spent;
  }
  [[nodiscard]] std::ptrdiff_t aboard(std::string_view type) const {
    return std::ranges::count(vessel().craft->parts, type,
                              [](const Part& part) -> std::string_view { return part.type->name; });
  }
};

}  // namespace periapse::testing
