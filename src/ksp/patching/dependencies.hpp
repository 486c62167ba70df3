#pragma once

#include <set>
#include <span>
#include <string_view>

#include "io/config_node.hpp"

namespace periapse::ksp {

/// The `wanted` types of top-level node, with those that their patches read, and those whose
/// patches write to them. Patching the rest of an install would change nothing that is wanted.
std::set<std::string_view> types_to_patch(std::span<const ConfigNode* const> nodes,
                                          std::span<const std::string_view> wanted);

}  // namespace periapse::ksp
