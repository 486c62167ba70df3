#include "ksp/patching/edits.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace periapse::ksp {
namespace {

bool is_one_of(char c, std::string_view marks) { return marks.find(c) != std::string_view::npos; }

/// An operator needs a space before it, or it is part of the key.
char take_operation(std::string_view& key) {
  if (key.size() < 2 || !is_one_of(key[key.size() - 2], " \t") || !is_one_of(key.back(), "*/+-!^"))
    return 0;
  const char operation = key.back();
  key = trim(key.substr(0, key.size() - 1));
  return operation;
}

/// Removes the key itself from `text`, and anything before it. A comma belongs to the key unless
/// an index follows, so no value has a negative index.
std::string_view take_key(std::string_view& text) {
  const auto is_plain = [](char c) { return is_word_character(c) || is_one_of(c, "&-.?*() "); };
  const auto is_leading = [&](char c) { return is_plain(c) || is_one_of(c, "#+/^!"); };
  take_while(text, [&](char c) { return !is_leading(c); });
  const std::string_view whole = text;
  take_while(text, is_leading);
  while (text.size() > 1 && text[0] == ',' && !is_digit(text[1]) && text[1] != '*') {
    text.remove_prefix(2);
    take_while(text, is_plain);
  }
  return whole.substr(0, whole.size() - text.size());
}

std::optional<ValueEdit::Position> parse_position(std::string_view text, const char*& fault) {
  if (text.empty()) return std::nullopt;
  if (text == "*") return ValueEdit::Position{.takes_all = true};
  const auto index = parse_index(text);
  if (!index) fault = "its index is neither a number nor *";
  return ValueEdit::Position{static_cast<std::size_t>(index.value_or(0))};
}

ValueEdit parse_value_edit(const ConfigValue& line) {
  ValueEdit edit;
  edit.line = line;
  std::string_view text = line.key;
  edit.command = take_command(text);
  edit.operation = take_operation(text);
  edit.key = text;
  if (edit.command == PatchCommand::assign) return edit;
  edit.key = take_key(text);
  if (edit.key.empty()) edit.fault = "it names no key";
  const Subscripts subscripts = Subscripts::parse(text);
  edit.index = parse_position(subscripts.index, edit.fault);
  edit.element = parse_position(subscripts.element, edit.fault);
  edit.separator = subscripts.separator;
  const bool sets_one =
      edit.command == PatchCommand::replace || edit.command == PatchCommand::create;
  if (sets_one && (edit.index || has_wildcard(edit.key)))
    edit.fault = "% and & take neither an index nor a wildcard";
  return edit;
}

NodeEdit parse_node_edit(const PatchNode& patch, PatchWorkspace& workspace) {
  NodeEdit edit = parse_edits(patch, workspace);
  workspace.budget().take_steps(patch.type.size());
  edit.text = std::ranges::any_of(patch.type, is_space) ? workspace.keep(without_spaces(patch.type))
                                                        : patch.type;
  if (!has_balanced_brackets(edit.text)) edit.fault = "its brackets do not balance";
  edit.command = take_command(edit.text);
  if (edit.command == PatchCommand::paste) {
    const std::size_t comma = edit.text.rfind(',');
    if (comma != std::string_view::npos) edit.position = parse_index(edit.text.substr(comma + 1));
  } else if (edit.command != PatchCommand::insert) {
    edit.selector = NodeSelector::parse(edit.text, patch.origin);
  }
  return edit;
}

}  // namespace

NodeEdit parse_edits(const PatchNode& patch, PatchWorkspace& workspace) {
  NodeEdit edit;
  edit.origin = patch.origin;
  edit.values.reserve(patch.values.size());
  for (const ConfigValue& line : patch.values) {
    workspace.budget().take_steps(line.key.size());
    edit.values.push_back(parse_value_edit(line));
  }
  edit.children.reserve(patch.children.size());
  for (const auto& child : patch.children)
    edit.children.push_back(parse_node_edit(*child, workspace));
  return edit;
}

}  // namespace periapse::ksp
