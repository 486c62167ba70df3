// The kinds of step, and the ranges of their parameters.
#include "pilot/step.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace periapse {
namespace {

/// In the order of `StepKind`.
const std::vector<StepType>& step_types() {
  static const std::vector<StepType> types = {
      ascend_step(),  transfer_step(),   circularise_step(), apoapsis_step(),  periapsis_step(),
      nodes_step(),   land_step(),       cruise_step(),      wait_step(),      stage_step(),
      trigger_step(), rendezvous_step(), dock_step(),        aerobrake_step(), drive_step()};
  return types;
}

bool lacks(const MissionStep& step, std::string_view parameter) {
  return (parameter == "body" && !step.body) || (parameter == "altitude" && !step.altitude) ||
         (parameter == "group" && step.group.empty()) || (parameter == "target" && !step.target) ||
         (parameter == "at" && !step.at);
}

}  // namespace

const StepType& type_of(StepKind kind) { return step_types().at(static_cast<std::size_t>(kind)); }

std::span<const std::string_view> step_names() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> list(step_types().size());
    std::ranges::transform(step_types(), list.begin(), &StepType::name);
    return list;
  }();
  return names;
}

std::optional<StepFault> find_fault(const MissionStep& step) {
  const StepType& type = type_of(step.kind);
  for (const std::string_view parameter : type.required) {
    if (lacks(step, parameter))
      return StepFault{parameter, fmt::format("the step '{}' needs its {}", type.name, parameter)};
  }
  if (!is_finite({step.altitude.value_or(0), step.heading, step.speed.value_or(1)}))
    return StepFault{"do", "a step's numbers must be finite"};
  if (!(step.duration >= 0 && step.duration <= Time::limit))
    return StepFault{"duration", "a duration is from 0 to 1e13 s, and cannot be negative"};
  if (!(std::abs(step.at.latitude) <= pi / 2 && std::isfinite(step.at.longitude)))
    return StepFault{"at", "the latitude comes first, and is from -90 to 90"};
  if (step.speed.value_or(1) <= 0) return StepFault{"speed", "a speed must be above 0"};
  if (!(step.inclination.value_or(0) >= 0 && step.inclination.value_or(0) <= pi))
    return StepFault{"inclination", "an inclination is from 0 to 180 degrees"};
  return std::nullopt;
}

}  // namespace periapse
