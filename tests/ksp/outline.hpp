#pragma once

#include <string>

#include "io/config_node.hpp"

namespace periapse::testing {

/// A node's content on one line, as "a=1;B{c=2;}".
inline std::string outline(const ksp::ConfigNode& node) {
  std::string text;
  for (const auto& value : node.values)
    text += std::string(value.key) + "=" + std::string(value.text) + ";";
  for (const auto& child : node.children)
    text += std::string(child.name) + "{" + outline(child) + "}";
  return text;
}

}  // namespace periapse::testing
