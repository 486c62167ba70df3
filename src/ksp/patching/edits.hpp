// The body of a patch, parsed once for all the nodes that it will meet.
#pragma once

#include <optional>
#include <vector>

#include "ksp/patching/scanning.hpp"
#include "ksp/patching/selector.hpp"
#include "ksp/patching/workspace.hpp"

namespace periapse::ksp {

/// One line, such as `@key,1[2, ] *= 3`.
struct ValueEdit {
  /// A number, or every one for `*`.
  struct Position {
    std::size_t first = 0;
    bool takes_all = false;
  };

  PatchCommand command = PatchCommand::insert;
  char operation = 0;    // one of * / + - ! ^, or 0 to set
  std::string_view key;  // for `assign`, a path
  std::optional<Position> index;
  std::optional<Position> element;
  char separator = ',';  // of the elements
  ConfigValue line;
  const char* fault = nullptr;  // why it cannot be applied
};

struct NodeEdit {
  PatchCommand command = PatchCommand::edit;
  std::string_view text;  // to insert, the new node's type; to paste, a path
  NodeSelector selector;
  std::optional<int> position;  // among its own type, of a node that is pasted
  Origin origin;
  const char* fault = nullptr;
  std::vector<ValueEdit> values;
  std::vector<NodeEdit> children;
};

/// An edit that applies the values and children of `patch`, whatever its own name says.
NodeEdit parse_edits(const PatchNode& patch, PatchWorkspace& workspace);

}  // namespace periapse::ksp
