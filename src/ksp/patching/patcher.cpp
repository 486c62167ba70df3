#include "ksp/patching/patcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "core/text.hpp"
#include "ksp/patching/dependencies.hpp"
#include "ksp/patching/node_editing.hpp"
#include "ksp/patching/patch_header.hpp"

namespace periapse::ksp {
namespace {

bool is_in_mods_turn(PatchPass pass) {
  return pass >= PatchPass::before && pass <= PatchPass::after;
}

bool have_one_name(const PatchNode& a, const PatchNode& b) {
  return a.name() != nullptr && b.name() != nullptr && a.name()->text == b.name()->text;
}

/// With `loops`, the patch is applied for as long as the node matches.
void edit_roots(const PatchHeader& header, const NodeEdit& edits, bool loops,
                PatchWorkspace& workspace) {
  RootList& roots = workspace.roots(header.type);
  for (const std::size_t i : roots.candidates(header.names, workspace.budget())) {
    std::shared_ptr<PatchNode>& root = roots.nodes[i];
    for (int round = 0; (round == 0 || loops) && header.matches(*root, workspace.budget());
         ++round) {
      if (round == Patcher::loop_limit)
        edits.origin.refuse(fmt::format("MM_PATCH_LOOP has not ended after {} rounds", round));
      std::shared_ptr<PatchNode> result = edited_root(*root, edits, workspace);
      if (!result) break;
      if (!have_one_name(*root, *result)) roots.forget_names();
      root = std::move(result);
    }
  }
}

/// A copy follows its original.
void copy_roots(const PatchHeader& header, const NodeEdit& edits, PatchWorkspace& workspace) {
  RootList& roots = workspace.roots(header.type);
  std::size_t copies = 0;
  for (const std::size_t candidate : roots.candidates(header.names, workspace.budget())) {
    const auto original = roots.nodes.begin() + static_cast<std::ptrdiff_t>(candidate + copies);
    if (!header.matches(**original, workspace.budget())) continue;
    std::shared_ptr<PatchNode> copy = edited_root(**original, edits, workspace);
    if (!copy) continue;
    if (have_one_name(**original, *copy)) {
      workspace.warn(edits.origin, "the copy of " + quote(copy->name()->text) +
                                       " is skipped: it needs a new @name");
      continue;
    }
    workspace.budget().add_entries(copy->count_entries());
    workspace.budget().take_steps(static_cast<std::size_t>(roots.nodes.end() - original));
    copy->origin = edits.origin;
    roots.nodes.insert(original + 1, std::move(copy));
    roots.forget_names();
    ++copies;
  }
}

}  // namespace

struct Patcher::Patch {
  PatchHeader header;
  std::shared_ptr<PatchNode> body;
  std::tuple<PatchPass, std::string, PatchPass> turn;
};

/// A patch's :FOR installs its mod, even if the patch's own needs are not met.
void Patcher::declare_mod(std::string_view header) {
  constexpr std::string_view tag = ":FOR[";
  const std::size_t start = header.find(tag);
  if (start == std::string_view::npos) return;
  const std::string_view rest = header.substr(start + tag.size());
  if (take_command(header) != PatchCommand::insert)
    mods_.add(without_spaces(rest.substr(0, rest.find(']'))));
}

bool Patcher::take_needs(std::string_view& name, const Origin& origin) {
  constexpr std::string_view tag = ":NEEDS[";
  const std::size_t start = find_tag(name, tag);
  if (start == std::string_view::npos) return true;
  const std::size_t end = name.find(']', start);
  if (end == std::string_view::npos) origin.refuse("a :NEEDS has no closing bracket");
  if (!mods_.meet(name.substr(start + tag.size(), end - start - tag.size()), origin)) return false;
  const std::string_view after = name.substr(end + 1);
  name = name.substr(0, start);
  if (!after.empty()) name = workspace_.keep(std::string(name).append(after));
  return true;
}

std::shared_ptr<PatchNode> Patcher::draft_of(const ConfigNode& node, std::string_view type) {
  auto draft = std::make_shared<PatchNode>(PatchNode{type, node.origin});
  draft->values.reserve(node.values.size());
  for (ConfigValue value : node.values) {
    if (value.text.starts_with('#')) {
      if (const auto text = translations_.find(value.text); text != translations_.end())
        value.text = text->second;
    }
    if (take_needs(value.key, value.origin)) draft->values.push_back(value);
  }
  for (const ConfigNode& child : node.children) {
    std::string_view name = child.name;
    if (take_needs(name, child.origin)) draft->children.push_back(draft_of(child, name));
  }
  return draft;
}

std::optional<Patcher::Patch> Patcher::prepare(const ConfigNode& node) {
  workspace_.budget().blame(node.origin);
  PatchHeader header = PatchHeader::parse(node, workspace_);
  if (header.needs && !mods_.meet(*header.needs, node.origin)) return std::nullopt;
  const bool is_in_turn = is_in_mods_turn(header.pass);
  if (is_in_turn && !mods_.contains(header.mod)) return std::nullopt;
  auto body = draft_of(node, header.type);
  std::tuple turn(is_in_turn ? PatchPass::during : header.pass, turn_of_mod(header.mod),
                  header.pass);
  return Patch{std::move(header), std::move(body), std::move(turn)};
}

void Patcher::apply(const Patch& patch) {
  const PatchHeader& header = patch.header;
  PatchBudget& budget = workspace_.budget();
  budget.begin_patch(patch.body->origin);
  RootList& roots = workspace_.roots(header.type);
  if (header.command == PatchCommand::insert) {
    roots.nodes.push_back(patch.body);
    return roots.forget_names();
  }
  if (header.command == PatchCommand::erase) {
    const auto matches = [&](const auto& root) { return header.matches(*root, budget); };
    if (std::erase_if(roots.nodes, matches) > 0) roots.forget_names();
    return;
  }
  const auto is_loop = [](const auto& child) { return child->type == "MM_PATCH_LOOP"; };
  const bool is_edit = header.command == PatchCommand::edit;
  const bool loops = is_edit && std::erase_if(patch.body->children, is_loop) > 0;
  const NodeEdit edits = parse_edits(*patch.body, workspace_);
  if (is_edit) return edit_roots(header, edits, loops, workspace_);
  copy_roots(header, edits, workspace_);
}

RootNodes Patcher::run(std::span<const ConfigNode* const> nodes,
                       std::span<const std::string_view> wanted) {
  for (const ConfigNode* node : nodes) declare_mod(node->name);
  const std::set<std::string_view> types = types_to_patch(nodes, wanted);
  std::vector<Patch> patches;
  for (const ConfigNode* node : nodes) {
    if (!types.contains(type_in_header(node->name))) continue;
    tolerate(quote(node->name), warnings_, [&] {
      if (auto patch = prepare(*node)) patches.push_back(*std::move(patch));
    });
  }
  std::ranges::stable_sort(patches, {}, &Patch::turn);
  for (Patch& patch : patches) {
    apply(patch);
    for (const std::string_view name : patch.header.names)
      targets_.push_back({patch.header.type, name, patch.body->origin});
    patch.body = nullptr;
  }
  RootNodes result;
  for (const std::string_view type : wanted) {
    std::vector<ConfigNode>& finished = result[type];
    for (const auto& root : workspace_.roots(type).nodes) finished.push_back(root->finish());
  }
  return result;
}

}  // namespace periapse::ksp
