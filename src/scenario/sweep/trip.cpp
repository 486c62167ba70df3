#include "scenario/sweep/trip.hpp"

#include <fmt/ostream.h>

#include <iomanip>

#include "pilot/altitudes.hpp"
#include "scenario/tables/mission_file.hpp"

namespace periapse {
namespace {

std::string write_body(const Body& body) {
  return fmt::format("body = {}\n", fmt::streamed(std::quoted(body.name)));
}

std::string write_step(const MissionStep& step, const System& system) {
  std::string text = fmt::format("[[mission.steps]]\ndo = {:?}\n",
                                 step_names()[static_cast<std::size_t>(step.kind)]);
  if (step.body) text += write_body(system[step.body]);
  if (step.altitude) text += fmt::format("altitude = {:.17e}\n", *step.altitude);
  if (step.duration > 0) text += fmt::format("duration = {:.17e}\n", step.duration);
  return text;
}

/// The next body on the way: a moon, a sibling or the parent.
BodyId next_stop(const System& system, BodyId from, BodyId to) {
  for (BodyId above = to; above; above = system[above].parent) {
    const BodyId parent = system[above].parent;
    if (parent == from) return above;
    if (parent && parent == system[from].parent && above != from) return above;
  }
  return system[from].parent;
}

/// With an orbit at each body on the way, and each orbit at its height over this world's ground.
std::vector<MissionStep> with_stops(const std::vector<MissionStep>& steps, const World& world) {
  std::vector<MissionStep> stopping;
  BodyId here = world.system().home();
  for (std::size_t i = 0; i < steps.size(); ++i) {
    MissionStep step = steps[i];
    while (step.body && (here = next_stop(world.system(), here, step.body)) != step.body) {
      stopping.push_back({StepKind::transfer, here, parking_altitude(world, here)});
      stopping.push_back({StepKind::circularise});
    }
    const bool parks =
        i == 0 || (i + 1 < steps.size() && steps[i + 1].kind == StepKind::circularise);
    if (parks && step.altitude) step.altitude = parking_altitude(world, here);
    stopping.push_back(step);
  }
  return stopping;
}

}  // namespace

std::string write_launch() { return fmt::format("[[vessel]]\ncraft = \"{}\"\n", swept_craft); }

std::string write_mission(const Mission& mission, const System& system) {
  std::string text;
  for (const MissionStep& step : mission.steps) text += write_step(step, system);
  text += "[mission.goal]\n" + write_body(system[mission.goal.body]) + "situation = [";
  for (const Situation situation : mission.goal.situations)
    text += fmt::format("{:?}, ", to_string(situation));
  return text + "]\n";
}

std::string source_of_first_release(const SweepPlan& plan) {
  if (!plan.designs.contains(swept_craft)) return plan.source;
  const Scenario scenario = read_case(plan, edited_source(plan));
  const Pilot* pilot = pilot_of(scenario);
  if (pilot == nullptr) return plan.source;
  Mission mission = pilot->mission();
  mission.steps = with_stops(mission.steps, scenario.world);
  return write_launch() + write_mission(mission, scenario.world.system());
}

}  // namespace periapse
