// The kinds of step, and the ranges of their parameters.
#include "pilot/step.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "periapse/planning.hpp"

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

std::optional<StepFault> find_profile_fault(const AscentProfile& profile) {
  for (const ProfileKey& key : profile_keys()) {
    const double value = (profile.*key.member).value_or(key.least);
    const double scale = key.unit == ProfileKey::Unit::degrees ? to_degrees(1) : 1;
    if (!(value >= key.least && value <= key.most))
      return StepFault{key.name, fmt::format("{} is from {:g} to {:.0f}", key.name,
                                             key.least * scale, key.most * scale)};
  }
  return std::nullopt;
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

std::span<const ProfileKey> profile_keys() {
  using Unit = ProfileKey::Unit;
  static constexpr std::array<ProfileKey, 7> keys = {
      {{"turn_speed", &AscentProfile::turn_speed, 1, 2000},
       {"turn_end", &AscentProfile::turn_end, 1, 1e7, Unit::length},
       {"turn_shape", &AscentProfile::turn_shape, 0.1, 3},
       {"max_pressure", &AscentProfile::max_pressure, 500, 1e7},
       {"max_acceleration", &AscentProfile::max_acceleration, 0.01, 1000},
       {"max_attack", &AscentProfile::max_attack, to_radians(0.1), pi, Unit::degrees},
       {"time_to_apoapsis", &AscentProfile::time_to_apoapsis, 1, 1000}}};
  return keys;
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
  if (step.via.size() > RouteGoal::via_limit)
    return StepFault{"via", fmt::format("a route has at most {} assists", RouteGoal::via_limit)};
  if (step.assists && !step.via.empty())
    return StepFault{"assists", "name the assists or search for them, and not both"};
  if (step.speed.value_or(1) <= 0) return StepFault{"speed", "a speed must be above 0"};
  if (!(step.inclination.value_or(0) >= 0 && step.inclination.value_or(0) <= pi))
    return StepFault{"inclination", "an inclination is from 0 to 180 degrees"};
  return find_profile_fault(step.profile);
}

}  // namespace periapse
