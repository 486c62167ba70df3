#pragma once

#include <memory>
#include <vector>

#include "io/config_node.hpp"

namespace periapse::ksp {

/// A node while it is being patched.
///
/// ModuleManager edits a copy of a node, so a variable that reaches the node from outside reads it
/// as it was. Nodes share their children, which makes such a copy cheap. So a child must be
/// replaced, or be made `unshared`, before it is changed.
struct PatchNode {
  std::string_view type;
  Origin origin;
  std::vector<ConfigValue> values = {};
  std::vector<std::shared_ptr<PatchNode>> children = {};

  /// Its first `name` value, or null. Unlike the game's other readers, patches mind letter case.
  [[nodiscard]] const ConfigValue* name() const;
  /// Of values and nodes, at every depth.
  [[nodiscard]] std::size_t count_entries() const;
  [[nodiscard]] ConfigNode finish() const;
};

using PatchNodes = std::vector<std::shared_ptr<PatchNode>>;

PatchNode& unshared(std::shared_ptr<PatchNode>& draft);

}  // namespace periapse::ksp
