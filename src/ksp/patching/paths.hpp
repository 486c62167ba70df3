// Paths from the node that is being edited to other nodes and values, as in `../MODULE[x]/key`.
#pragma once

#include <optional>
#include <vector>

#include "ksp/patching/workspace.hpp"

namespace periapse::ksp {

/// The nodes that are being edited, from the top-level one down.
using Lineage = std::vector<PatchNode*>;

/// Follows a path for one line of a patch. `/` at the start goes to the top-level node, `../` to
/// the parent, and `@TYPE[name]/` to another top-level node.
class PathWalk {
 public:
  PathWalk(Lineage start, const Origin& origin, PatchWorkspace& workspace)
      : lineage_(std::move(start)), origin_(origin), workspace_(workspace) {}

  /// The text of the value, or of its element; none if there is no such value.
  std::optional<std::string_view> read(std::string_view path);
  /// The value, which no other node then shares; null if there is none.
  ConfigValue* reach(std::string_view path);

  struct FoundNode {
    const PatchNode* node = nullptr;
    bool is_lost = false;     // the path broke off before its last step
    bool lacks_root = false;  // a top-level node was missing, and that step was passed over
  };
  FoundNode find_node(std::string_view path);

 private:
  /// Leaves the last part of the path, which names the value.
  ConfigValue* find_value(std::string_view& path);
  bool take_step(std::string_view step);
  bool jump(std::string_view step);
  void enter(std::shared_ptr<PatchNode>& node);

  Lineage lineage_;
  Origin origin_;
  PatchWorkspace& workspace_;
  bool is_writing_ = false;
};

/// The line's text with its variables filled in, if it has the form `#a$path$b`. The error names
/// the path that leads nowhere.
Result<std::string_view> expand_variables(const ConfigValue& line, const Lineage& lineage,
                                          PatchWorkspace& workspace);

}  // namespace periapse::ksp
