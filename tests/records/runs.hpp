// Runs that are cut at chosen moments, and what can be seen of a world without a snapshot.
#pragma once

#include <bit>
#include <functional>

#include "periapse/records.hpp"
#include "support/crafts.hpp"

namespace periapse::testing {

/// The bits of every vessel's state, attitude, tanks and temperatures, read through the public API.
inline std::vector<std::uint64_t> bits_of(const World& world) {
  std::vector<std::uint64_t> bits;
  const auto add = [&](std::initializer_list<double> values) {
    for (const double value : values) bits.push_back(std::bit_cast<std::uint64_t>(value));
  };
  add({world.time().seconds(), world.time().residue()});
  for (std::size_t i = 0; i < world.vessel_count(); ++i) {
    const VesselStatus vessel = world.vessel(VesselId::at(i));
    bits.insert(bits.end(), {vessel.body.value, static_cast<std::uint64_t>(vessel.situation),
                             std::hash<std::string_view>()(vessel.name)});
    for (const Vec3 v :
         {vessel.state.position, vessel.state.velocity, vessel.attitude.vector, vessel.spin})
      add({v.x, v.y, v.z});
    if (vessel.craft == nullptr) continue;
    for (const Part& part : vessel.craft->parts) {
      add({part.temperature, part.deployment()});
      for (const Tank& tank : part.tanks) add({tank.amount});
    }
  }
  return bits;
}

inline Scenario reopened(const Scenario& scenario, const RecordOptions& options = {}) {
  return must(load_record_bytes(must(snapshot_bytes(scenario)), options));
}

/// A scenario, the commands that are still to be given to it, and the events so far.
struct Trial {
  Scenario scenario;
  std::vector<TimedCommand> script = {};
  std::vector<Event> events = {};

  /// Gives the commands up to and including `end`, in advances of at most `step`.
  void go_to(Time end, double step = Time::limit) {
    World& world = scenario.world;
    while (true) {
      for (; !script.empty() && script[0].time <= world.time(); script.erase(script.begin()))
        must(world.apply(script[0].command));
      if (world.time() >= end) return;
      const auto happened = world.advance_to(
          std::min({end, world.time() + step, script.empty() ? end : script[0].time}));
      events.insert(events.end(), happened.begin(), happened.end());
    }
  }

  [[nodiscard]] bool saw(EventKind kind) const {
    return std::ranges::count(events, kind, &Event::kind) > 0;
  }
};

/// `two-stage` lifts off, sheds its boosters and steers, by commands on and off the grid.
inline Trial scripted_ascent() {
  Scenario scenario = must(load_scenario("two-stage"));
  const VesselId id = scenario.active;
  const Controls climb{.throttle = 1, .hold = Hold::attitude};
  const Controls lean{.throttle = 0.8, .rotation = {0.2, 0, 0}, .hold = Hold::attitude};
  return {std::move(scenario),
          {{Time(0), SetControls{id, climb}},
           {Time(0.013), FireStage{id}},
           {Time(5.007), SetControls{id, lean}},
           {Time(5.5), SetControls{id, climb}},
           {Time(9.111), FireStage{id}},
           {Time(30), FireStage{id}}}};
}

}  // namespace periapse::testing
