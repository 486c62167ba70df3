#pragma once

#include <memory>

#include "ksp/patching/edits.hpp"

namespace periapse::ksp {

/// A copy of a top-level node with the edits applied: first all the values, and then all the nodes.
/// Null if ModuleManager would abandon the patch, which is then warned of.
std::shared_ptr<PatchNode> edited_root(const PatchNode& root, const NodeEdit& edits,
                                       PatchWorkspace& workspace);

}  // namespace periapse::ksp
