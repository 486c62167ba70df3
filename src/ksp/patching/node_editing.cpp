#include "ksp/patching/node_editing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "ksp/patching/paths.hpp"
#include "ksp/patching/value_editing.hpp"

namespace periapse::ksp {
namespace {

class NodeEditor {
 public:
  explicit NodeEditor(PatchWorkspace& workspace)
      : workspace_(workspace), budget_(workspace.budget()) {}

  std::shared_ptr<PatchNode> edited(PatchNode node, const NodeEdit& edits) {
    if (lineage_.size() >= ConfigFile::depth_limit)
      edits.origin.refuse(fmt::format("nodes nest more than {} deep", ConfigFile::depth_limit));
    constexpr std::size_t cost_of_node = 20;
    budget_.take_steps(cost_of_node + node.values.size() + node.children.size());
    lineage_.push_back(&node);
    for (const ValueEdit& edit : edits.values) apply_value_edit(edit, lineage_, workspace_);
    for (const NodeEdit& edit : edits.children) {
      if (!is_abandoned_) apply(edit, node);
    }
    lineage_.pop_back();
    return std::make_shared<PatchNode>(std::move(node));
  }

  [[nodiscard]] bool is_abandoned() const { return is_abandoned_; }

 private:
  void apply(const NodeEdit& edit, PatchNode& parent) {
    budget_.blame(edit.origin);
    if (edit.fault != nullptr) return skip(edit, edit.fault);
    switch (edit.command) {
      case PatchCommand::insert:
        return insert(edit, parent);
      case PatchCommand::paste:
        return paste(edit, parent);
      case PatchCommand::edit:
      case PatchCommand::copy:
        return change(edit, parent);
      case PatchCommand::erase:
        return erase(edit, parent);
      case PatchCommand::replace:
      case PatchCommand::create:
        return change_or_create(edit, parent);
      case PatchCommand::rename:
      case PatchCommand::assign:
        return skip(edit, "only a value can have the command | or *");
    }
  }

  void skip(const NodeEdit& edit, std::string_view cause) {
    workspace_.warn(edit.origin, fmt::format("{} is skipped: {}", quote(edit.text), cause));
  }

  void add(PatchNode& parent, std::shared_ptr<PatchNode> child, std::optional<int> position = {}) {
    budget_.add_entries(1);
    if (!position) return parent.children.push_back(std::move(child));
    budget_.take_steps(parent.children.size());
    const auto is_alike = [type = child->type](const auto& other) { return other->type == type; };
    insert_among(parent.children, std::move(child),
                 static_cast<std::size_t>(std::max(*position, 0)), is_alike);
  }

  /// A new node is a patch to an empty one, so its lines can have commands and variables.
  void insert(const NodeEdit& edit, PatchNode& parent) {
    std::shared_ptr<PatchNode> child = edited({edit.text, edit.origin}, edit);
    budget_.take_steps(child->type.size());
    const std::vector<std::string_view> words = split_exactly(child->type, ",");
    const auto position = words.size() > 1 ? parse_index(words[1]) : std::nullopt;
    if (position) child->type = words[0];
    add(parent, std::move(child), position);
  }

  /// The source is applied as a patch too, and the paste's own lines are not.
  void paste(const NodeEdit& edit, PatchNode& parent) {
    const auto found = PathWalk(lineage_, edit.origin, workspace_).find_node(edit.text);
    if (found.is_lost) {
      is_abandoned_ = true;
      return workspace_.warn(
          edit.origin, "the whole patch is skipped: the path " + quote(edit.text) + " breaks off");
    }
    if (found.node == nullptr) return skip(edit, "there is no such node to paste");
    if (found.lacks_root) {
      workspace_.warn(edit.origin, "the top-level node of " + quote(edit.text) +
                                       " is missing, so the node being edited stands for it");
    }
    const PatchNode& source = *found.node;
    add(parent, edited({source.type, source.origin}, parse_edits(source, workspace_)),
        edit.position);
  }

  void change(const NodeEdit& edit, PatchNode& parent) {
    for (const std::size_t i : edit.selector.select(parent, budget_)) {
      std::shared_ptr<PatchNode> child = edited(*parent.children[i], edit);
      if (edit.command == PatchCommand::edit) {
        parent.children[i] = std::move(child);
      } else {
        budget_.add_entries(child->count_entries());
        child->origin = edit.origin;
        parent.children.push_back(std::move(child));
      }
    }
  }

  void erase(const NodeEdit& edit, PatchNode& parent) {
    for (const std::size_t i : edit.selector.select(parent, budget_)) parent.children[i] = nullptr;
    budget_.take_steps(parent.children.size());
    std::erase(parent.children, nullptr);
  }

  void change_or_create(const NodeEdit& edit, PatchNode& parent) {
    const NodeSelector& selector = edit.selector;
    const bool replaces = edit.command == PatchCommand::replace;
    // With `,*` or a :HAS, % finds nothing, and so always creates.
    const auto found = replaces && selector.takes_all ? std::vector<std::size_t>()
                                                      : selector.select(parent, budget_);
    if (found.empty()) {
      PatchNode child{selector.type, edit.origin};
      if (selector.name)
        child.values.push_back({"name", workspace_.keep(*selector.name), edit.origin});
      add(parent, edited(std::move(child), edit));
    } else if (replaces) {
      parent.children[found.front()] = edited(*parent.children[found.front()], edit);
    }
  }

  PatchWorkspace& workspace_;
  PatchBudget& budget_;
  Lineage lineage_;
  bool is_abandoned_ = false;
};

}  // namespace

std::shared_ptr<PatchNode> edited_root(const PatchNode& root, const NodeEdit& edits,
                                       PatchWorkspace& workspace) {
  NodeEditor editor(workspace);
  std::shared_ptr<PatchNode> result = editor.edited(root, edits);
  if (editor.is_abandoned()) return nullptr;
  return result;
}

}  // namespace periapse::ksp
