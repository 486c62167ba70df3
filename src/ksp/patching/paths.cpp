#include "ksp/patching/paths.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "ksp/patching/scanning.hpp"
#include "ksp/patching/selector.hpp"

namespace periapse::ksp {
namespace {

/// Where the first step of a value's path ends. In `key[1,/]` the slash only separates elements.
std::size_t end_of_step(std::string_view path) {
  std::size_t end = path.find('/');
  while (end != std::string_view::npos && end > 0 && path[end - 1] == ',')
    end = path.find('/', end + 1);
  return end;
}

/// Removes the key from the last part of a path, and anything before it.
std::string_view take_variable_key(std::string_view& text) {
  const auto is_key = [](char c) {
    return is_word_character(c) || c == '&' || c == '-' || c == '.';
  };
  take_while(text, [&](char c) { return !is_key(c); });
  return take_while(text, is_key);
}

}  // namespace

void PathWalk::enter(std::shared_ptr<PatchNode>& node) {
  if (is_writing_) workspace_.budget().take_steps(node->values.size() + node->children.size());
  lineage_.push_back(is_writing_ ? &unshared(node) : node.get());
}

bool PathWalk::jump(std::string_view step) {
  const NodeSelector selector = NodeSelector::parse(step, origin_);
  for (std::shared_ptr<PatchNode>& root : workspace_.roots(selector.type).nodes) {
    workspace_.budget().take_steps(1);
    const ConfigValue* name = root->name();
    if (!selector.name ||
        (name != nullptr && matches_wildcards(name->text, *selector.name, workspace_.budget()))) {
      lineage_.clear();
      enter(root);
      return true;
    }
  }
  return false;
}

bool PathWalk::take_step(std::string_view step) {
  workspace_.budget().take_steps(1 + step.size());
  if (step.starts_with('@')) return jump(step.substr(1));
  if (step.empty()) {
    lineage_.resize(1);
  } else if (step == "..") {
    if (lineage_.size() == 1) return false;
    lineage_.pop_back();
  } else {
    PatchNode& parent = *lineage_.back();
    const auto found = NodeSelector::parse(step, origin_).select(parent, workspace_.budget());
    if (found.empty()) return false;
    enter(parent.children[found.front()]);
  }
  return true;
}

ConfigValue* PathWalk::find_value(std::string_view& path) {
  for (std::size_t end = 0; (end = end_of_step(path)) != std::string_view::npos;) {
    if (!take_step(path.substr(0, end))) return nullptr;
    path.remove_prefix(end + 1);
  }
  if (path.starts_with('@')) return nullptr;
  const std::string_view key = take_variable_key(path);
  int index = parse_index(Subscripts::parse(path).index).value_or(0);
  workspace_.budget().take_steps(lineage_.back()->values.size());
  ConfigValue* found = nullptr;  // an index past the end takes the last
  for (ConfigValue& value : lineage_.back()->values) {
    if (key.empty() || value.key != key) continue;
    found = &value;
    if (index-- == 0) break;
  }
  return found;
}

std::optional<std::string_view> PathWalk::read(std::string_view path) {
  const ConfigValue* value = find_value(path);
  if (value == nullptr) return std::nullopt;
  const Subscripts subscripts = Subscripts::parse(path);
  const auto element = parse_index(subscripts.element);
  if (!element) return value->text;
  workspace_.budget().take_steps(value->text.size());
  const auto elements = split_exactly(value->text, {&subscripts.separator, 1});
  return *element < std::ssize(elements) ? elements[static_cast<std::size_t>(*element)] : "";
}

ConfigValue* PathWalk::reach(std::string_view path) {
  is_writing_ = true;
  ConfigValue* value = find_value(path);
  if (value != nullptr && value->key == "name")
    workspace_.roots(lineage_.front()->type).forget_names();
  if (!Subscripts::parse(path).element.empty()) return nullptr;
  return value;
}

PathWalk::FoundNode PathWalk::find_node(std::string_view path) {
  const std::vector<std::string_view> steps = split_exactly(path, "/");
  if (steps.back().empty()) return {.is_lost = true};
  if (steps.back() == "..") return {};
  FoundNode found;
  for (const std::string_view& step : steps) {
    if (take_step(step)) continue;
    if (!step.starts_with('@')) {
      const bool is_last = &step == &steps.back() && find_tag(step, ":HAS[") > step.size();
      return {.is_lost = step != ".." && !is_last};
    }
    found.lacks_root = true;
  }
  found.node = lineage_.back();
  return found;
}

Result<std::string_view> expand_variables(const ConfigValue& line, const Lineage& lineage,
                                          PatchWorkspace& workspace) {
  if (!line.text.starts_with('#')) return line.text;
  workspace.budget().take_steps(line.text.size());
  const std::vector<std::string_view> pieces = split_exactly(line.text.substr(1), "$");
  if (pieces.size() < 3) return line.text;
  if (pieces.size() % 2 == 0) return Error{"its dollar signs do not pair"};
  std::string text(pieces.front());
  for (std::size_t i = 1; i < pieces.size(); i += 2) {
    const auto value = PathWalk(lineage, line.origin, workspace).read(pieces[i]);
    if (!value) return Error{"there is no value at " + quote(pieces[i])};
    if (line.text.size() == pieces[i].size() + 3) return *value;  // it is the variable alone
    workspace.budget().check_value(text.append(*value).append(pieces[i + 1]));
  }
  return workspace.keep(std::move(text));
}

}  // namespace periapse::ksp
