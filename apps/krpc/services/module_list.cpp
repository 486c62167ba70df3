#include "services/module_list.hpp"

#include <algorithm>

namespace periapse::krpc {
namespace {

void add_wheel_modules(const Wheel& wheel, std::vector<std::string_view>& names) {
  if (wheel.travel > 0) names.emplace_back("ModuleWheelSuspension");
  if (wheel.steering_range > 0) names.emplace_back("ModuleWheelSteering");
  if (wheel.brake_torque > 0) names.emplace_back("ModuleWheelBrakes");
  if (wheel.motor_torque > 0) names.emplace_back("ModuleWheelMotor");
}

}  // namespace

std::vector<std::string_view> module_names(const PartType& type) {
  std::vector<std::string_view> names(type.game_modules.begin(), type.game_modules.end());
  if (names.empty()) {
    for (ModuleIndex i = 0; i < type.modules.size(); ++i) names.push_back(game_name_of(type, i));
    std::erase(names, "");
    add_wheel_modules(type.figures<Wheel>(), names);
    if (type.engines_are_modes) names.emplace_back("MultiModeEngine");
  }
  if (type.has<CommandModule>()) names.emplace_back("ModuleTripLogger");
  if (std::ranges::count(names, "KOSNameTag") == 0) names.emplace_back("KOSNameTag");
  return names;
}

MenuLabels labels_of(const PartType& type, std::uint32_t index) {
  const auto found =
      std::ranges::find(type.menu_labels, static_cast<int>(index), &MenuLabels::module);
  return found == type.menu_labels.end() ? MenuLabels{} : *found;
}

/// The second of a name stands for the second of ours that has it. A helper, such as a wheel's
/// brakes, stands for the first of its kind.
std::optional<ModuleIndex> place_of(const PartType& type, std::uint32_t index,
                                    std::string_view kind) {
  for (ModuleIndex place = 0; place < type.modules.size(); ++place) {
    const bool fits =
        kind.empty() ? !game_name_of(type, place).empty() : type.modules[place].kind->name == kind;
    if (fits && menu_index_of(type, place) == index) return place;
  }
  const auto places = type.places_of(kind);
  // Such a clip only works a lamp.
  const bool is_clip = module_names(type).at(index) == "ModuleAnimateGeneric";
  return places.empty() || is_clip ? std::nullopt : std::optional(places.front());
}

std::uint32_t menu_index_of(const PartType& type, ModuleIndex place) {
  const std::string_view name = plain_name(game_name_of(type, place));
  int earlier = 0;
  for (ModuleIndex i = 0; i < place; ++i)
    earlier += plain_name(game_name_of(type, i)) == name ? 1 : 0;
  const std::vector<std::string_view> names = module_names(type);
  for (std::uint32_t index = 0; index < names.size(); ++index) {
    if (plain_name(names[index]) == name && earlier-- == 0) return index;
  }
  return static_cast<std::uint32_t>(names.size());
}

}  // namespace periapse::krpc
