#include "ksp/patching/dependencies.hpp"

#include <map>
#include <vector>

#include "ksp/patching/patch_header.hpp"

namespace periapse::ksp {
namespace {

/// By type, the types that must be patched with it.
using TypeLinks = std::map<std::string_view, std::set<std::string_view>>;

/// Each word after an @. Not all are types, which does no harm.
std::vector<std::string_view> types_in_path(std::string_view text) {
  std::vector<std::string_view> types;
  while (text.find('@') != std::string_view::npos) {
    text.remove_prefix(text.find('@') + 1);
    types.push_back(text.substr(0, text.find_first_of("[:,/$@")));
  }
  return types;
}

void link_types(const ConfigNode& node, std::string_view type, TypeLinks& links) {
  const auto reads = [&](std::string_view text) {
    if (!text.starts_with('#')) return;
    for (const std::string_view other : types_in_path(text)) links[type].insert(other);
  };
  for (const ConfigValue& value : node.values) {
    reads(value.text);
    if (!value.key.starts_with('*')) continue;
    for (const std::string_view other : types_in_path(value.key)) {
      links[other].insert(type);
      links[type].insert(other);
    }
  }
  for (const ConfigNode& child : node.children) {
    reads(child.name);
    link_types(child, type, links);
  }
}

}  // namespace

std::set<std::string_view> types_to_patch(std::span<const ConfigNode* const> nodes,
                                          std::span<const std::string_view> wanted) {
  TypeLinks links;
  for (const ConfigNode* node : nodes) link_types(*node, type_in_header(node->name), links);
  std::set<std::string_view> types;
  for (std::vector<std::string_view> open(wanted.begin(), wanted.end()); !open.empty();) {
    const std::string_view type = open.back();
    open.pop_back();
    if (types.insert(type).second) open.insert(open.end(), links[type].begin(), links[type].end());
  }
  return types;
}

}  // namespace periapse::ksp
