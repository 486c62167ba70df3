// The MODULE nodes of a part's config. Any that no kind is read from is ignored.
#include <algorithm>

#include "ksp/part_config.hpp"
#include "modules/kind.hpp"

namespace periapse::ksp {

void read_part_modules(const ConfigNode& part, PartType& type) {
  std::vector<const ConfigNode*> nodes = part.children_named("MODULE");
  if (const ConfigNode* modes = find_module(part, {"MultiModeEngine"})) {
    type.engines_are_modes = true;
    std::ranges::stable_partition(nodes, [&](const ConfigNode* node) {
      return node->text("engineID") == modes->text("primaryEngineID");
    });
  }
  if (const ConfigNode* valve = find_module(part, {"ModuleToggleCrossfeed"}))
    type.crossfeed = valve->flag("crossfeedStatus", false);
  for (const Behaviour& kind : module_kinds()) {
    std::vector<ModuleType> modules;
    for (const ConfigNode* node : nodes) {
      if (!kind.is_read_from(node->text("name")) || (!modules.empty() && kind.list_key.empty()))
        continue;
      if (std::any figures = kind.read_config(*node, part); figures.has_value())
        modules.push_back({&kind, std::move(figures)});
    }
    set_modules(type, kind, std::move(modules));
  }
}

}  // namespace periapse::ksp
