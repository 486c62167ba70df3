#include "ksp/patching/patch_node.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace periapse::ksp {

const ConfigValue* PatchNode::name() const {
  const auto found = std::ranges::find(values, std::string_view("name"), &ConfigValue::key);
  return found == values.end() ? nullptr : &*found;
}

std::size_t PatchNode::count_entries() const {
  std::size_t count = 1 + values.size();
  for (const auto& child : children) count += child->count_entries();
  return count;
}

ConfigNode PatchNode::finish() const {
  ConfigNode node{type, origin, values};
  // An element of a vector keeps its spaces, which the game drops when it reads the result.
  for (ConfigValue& value : node.values) value.text = trim(value.text);
  node.children.reserve(children.size());
  for (const auto& child : children) node.children.push_back(child->finish());
  return node;
}

PatchNode& unshared(std::shared_ptr<PatchNode>& draft) {
  if (draft.use_count() > 1) draft = std::make_shared<PatchNode>(*draft);
  return *draft;
}

}  // namespace periapse::ksp
