#include "vessel/joints.hpp"

#include "modules/kind.hpp"

namespace periapse {

bool releases(const Part& part, std::string_view node) {
  const PartType& type = *part.type;
  if (type.has<Clamp>()) return true;
  if (node.empty()) return false;
  if (type.has<Decoupler>())
    return type.figures<Decoupler>().separator ? node != surface_node
                                               : node == type.figures<Decoupler>().node;
  return type.has<DockingPort>() && node == type.figures<DockingPort>().node;
}

int cutting_stage(const Craft& craft, PartIndex child) {
  const Part& part = craft.parts[child];
  if (!part.parent) return -1;
  const auto stage_of = [&](const Part& end, std::string_view node) {
    return end.stage < craft.stages_left && releases(end, node) && is_staged_to_release(end)
               ? end.stage
               : -1;
  };
  return std::max(
      {-1, stage_of(part, part.node), stage_of(craft.parts[*part.parent], part.parent_node)});
}

std::vector<int> drop_stages(const Craft& craft) {
  // The highest stage fires first, so a part goes with the highest cut between it and the control.
  std::vector<int> stages(craft.parts.size(), -1);
  for (const TreeVisit visit : walk(craft, craft.control)) {
    if (visit.part == visit.from) continue;
    stages[visit.part] = std::max(stages[visit.from], cutting_stage(craft, joint_of(craft, visit)));
  }
  return stages;
}

PartIndex default_control(const Craft& craft) {
  std::vector<std::size_t> depths(craft.parts.size());
  std::optional<PartIndex> nearest;
  for (const auto [part, from] : walk(craft)) {
    depths[part] = depths[from] + 1;
    if (craft.parts[part].type->has<CommandModule>() &&
        (!nearest || depths[part] < depths[*nearest]))
      nearest = part;
  }
  return nearest.value_or(root_of(craft));
}

int stage_count(const Craft& craft) {
  int count = 0;
  for (const Part& part : craft.parts) count = std::max(count, part.stage + 1);
  return count;
}

bool is_staged_to_release(const Part& part) {
  for (ModuleIndex i = 0; i < part.modules.size(); ++i) {
    if (part.modules[i].is_staged && behaviour_of(part, i).staged_action == "release") return true;
  }
  return false;
}

void activate(Part& part) {
  for (ModuleIndex i = 0; i < part.modules.size(); ++i) {
    const Behaviour& kind = behaviour_of(part, i);
    const ModuleAction* action = kind.find_action(kind.staged_action);
    if (action != nullptr && part.modules[i].is_staged)
      kind.find_field(action->field)->set(part, i, value_of(*action, part, i));
  }
}

}  // namespace periapse
