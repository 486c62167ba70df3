#include "ksp/patcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "core/elementary.hpp"
#include "core/text.hpp"

namespace periapse::ksp {
namespace {

using Pass = std::tuple<int, std::string, int>;

/// :FIRST, untagged, then :BEFORE, :FOR and :AFTER for each mod by name, then :LAST and :FINAL.
/// None if the pass belongs to a mod that is not there.
std::optional<Pass> pass_of(const PatchName& name, const ModNames& mods) {
  if (name.command == 0) return Pass{0, "", 0};
  if (name.clause("FIRST")) return Pass{1, "", 0};
  if (name.clause("FINAL")) return Pass{5, "", 0};
  int step = 0;
  for (const std::string_view word : {"BEFORE", "FOR", "AFTER", "LAST"}) {
    if (const auto mod = name.clause(word)) {
      if (!mods.contains(to_lower(*mod))) return std::nullopt;
      return Pass{word == "LAST" ? 4 : 3, to_lower(*mod), step};
    }
    ++step;
  }
  return Pass{2, "", 0};
}

/// The positions that a patch acts on, last first, so that erasing leaves the others in place.
template <class Item, class Matches>
std::vector<std::size_t> select(const std::vector<Item>& items, const PatchName& name,
                                bool all_by_default, const Matches& matches) {
  std::vector<std::size_t> found;
  for (std::size_t i = items.size(); i-- > 0;) {
    if (matches(items[i])) found.push_back(i);
  }
  if (found.empty() || name.index == "*" || (name.index.empty() && all_by_default)) return found;
  const auto count = static_cast<double>(found.size());
  const double index = parse_number(name.index).value_or(0);
  const double position = std::isfinite(index) ? (index < 0 ? count + index : index) : 0;
  return {found[found.size() - 1 - static_cast<std::size_t>(std::clamp(position, 0.0, count - 1))]};
}

bool deletes(char command) { return command == '-' || command == '!'; }
bool copies(char command) { return command == '+' || command == '$'; }

}  // namespace

void Patcher::spend(const Origin& origin) {
  // Copies of copies grow exponentially.
  if (++work_ > ConfigFile::entry_limit / 4) origin.refuse("the patches make too many entries");
}

ConfigNode Patcher::instantiate(const ConfigNode& source, std::string_view name) {
  spend(source.origin);
  ConfigNode node{name, source.origin};
  for (const ConfigValue& value : source.values) {
    spend(value.origin);
    const PatchName key = PatchName::parse(value.key);
    if (key.needs_are_met(mods_)) node.values.push_back({key.type, value.text, value.origin});
  }
  for (const ConfigNode& child : source.children) {
    const PatchName child_name = PatchName::parse(child.name);
    if (child_name.needs_are_met(mods_) && !deletes(child_name.command)) {
      node.children.push_back(instantiate(child, child_name.type));
    }
  }
  return node;
}

std::string_view Patcher::compute(const ConfigValue& current, char arithmetic,
                                  const ConfigValue& operand) {
  if (arithmetic == 0) return operand.text;
  const auto a = parse_number(current.text);
  const auto b = parse_number(operand.text);
  if (!a || !b || arithmetic == '^') {
    return computed_.emplace_back(
        fmt::format("{} {} {}", truncate(current.text, 100), arithmetic, operand.text));
  }
  double result = elementary::pow(*a, *b);
  if (arithmetic == '*') result = *a * *b;
  if (arithmetic == '/') result = *a / *b;
  if (arithmetic == '+') result = *a + *b;
  if (arithmetic == '-') result = *a - *b;
  return computed_.emplace_back(fmt::format("{}", result));
}

void Patcher::patch_values(std::vector<ConfigValue>& values, const ConfigValue& patch) {
  const PatchName name = PatchName::parse(patch.key);
  if (!name.needs_are_met(mods_)) return;
  spend(patch.origin);
  const auto found = select(values, name, deletes(name.command), [&](const ConfigValue& value) {
    return name.command != 0 && matches_pattern(value.key, name.type);
  });
  if (name.command == 0 || (found.empty() && (name.command == '%' || name.command == '&'))) {
    values.push_back({name.type, patch.text, patch.origin});
  }
  for (const std::size_t i : found) {
    if (deletes(name.command)) {
      values.erase(values.begin() + static_cast<std::ptrdiff_t>(i));
    } else if (name.command == '@' || name.command == '%') {
      values[i] = {values[i].key, compute(values[i], name.arithmetic, patch), patch.origin};
    }
  }
}

void Patcher::patch_children(std::vector<ConfigNode>& nodes, const ConfigNode& patch,
                             bool top_level) {
  const PatchName name = PatchName::parse(patch.name);
  if (!name.needs_are_met(mods_)) return;
  if (name.command == 0) {
    nodes.push_back(instantiate(patch, name.type));
    return;
  }
  const bool all = top_level || name.clause("HAS") || deletes(name.command);
  auto found = select(nodes, name, all, [&](const ConfigNode& node) { return name.matches(node); });
  if (name.command == '&' && !found.empty()) return;
  if (found.empty() && (name.command == '%' || name.command == '&')) {
    found = {nodes.size()};
    nodes.push_back({name.type, patch.origin});
    if (name.pattern) nodes.back().values.push_back({"name", *name.pattern, patch.origin});
  }
  for (const std::size_t i : found) {
    if (deletes(name.command)) {
      nodes.erase(nodes.begin() + static_cast<std::ptrdiff_t>(i));
    } else if (copies(name.command)) {
      nodes.push_back(instantiate(nodes[i], nodes[i].name));
      edit(nodes.back(), patch);
    } else {
      edit(nodes[i], patch);
    }
  }
}

void Patcher::edit(ConfigNode& target, const ConfigNode& patch) {
  target.origin = patch.origin;
  for (const ConfigValue& value : patch.values) patch_values(target.values, value);
  for (const ConfigNode& child : patch.children) patch_children(target.children, child, false);
}

std::vector<ConfigNode> Patcher::run(std::span<const ConfigNode* const> nodes,
                                     std::string_view type) {
  std::vector<const ConfigNode*> candidates;
  for (const ConfigNode* node : nodes) {
    const PatchName name = PatchName::parse(node->name);
    if (const auto mod = name.clause("FOR")) mods_.insert(to_lower(*mod));
    if (name.type == type) candidates.push_back(node);
  }
  std::vector<std::pair<Pass, const ConfigNode*>> ordered;
  for (const ConfigNode* node : candidates) {
    if (auto pass = pass_of(PatchName::parse(node->name), mods_)) ordered.emplace_back(*pass, node);
  }
  std::ranges::stable_sort(ordered, {}, &std::pair<Pass, const ConfigNode*>::first);
  std::vector<ConfigNode> result;
  for (const auto& [pass, patch] : ordered) patch_children(result, *patch, true);
  return result;
}

}  // namespace periapse::ksp
