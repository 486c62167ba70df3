#include "ksp/patching/patch_header.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace periapse::ksp {
namespace {

/// `word[argument]trailer`
struct HeaderTag {
  std::string_view word;
  std::string_view argument;
  std::string_view trailer;
  bool has_brackets = false;
};

/// Removes a tag and the colon after it from `text`, whose brackets balance.
HeaderTag take_header_tag(std::string_view& text, const Origin& origin) {
  HeaderTag tag;
  tag.word = take_while(text, [](char c) { return c != '[' && c != ':'; });
  if (text.starts_with('[')) {
    int depth = 0;
    tag.has_brackets = true;
    tag.argument = take_while(text, [&](char c) {
                     return (depth += c == '[' ? 1 : c == ']' ? -1 : 0) > 0;
                   }).substr(1);
    text.remove_prefix(1);
    tag.trailer = take_while(text, [](char c) { return c != ':'; });
    if (tag.word.empty() || tag.trailer.find('[') != std::string_view::npos)
      origin.refuse("it has brackets that follow no word");
  }
  if (!text.empty()) text.remove_prefix(1);
  return tag;
}

std::optional<PatchPass> pass_named(std::string_view word) {
  constexpr std::array<std::pair<std::string_view, PatchPass>, 6> passes = {
      {{"FIRST", PatchPass::first},
       {"BEFORE", PatchPass::before},
       {"FOR", PatchPass::during},
       {"AFTER", PatchPass::after},
       {"LAST", PatchPass::last},
       {"FINAL", PatchPass::final}}};
  for (const auto& [name, pass] : passes) {
    if (equal_ignoring_case(word, name)) return pass;
  }
  return std::nullopt;
}

/// Returns false for a tag that is unknown, or is the second of its kind.
bool read_header_tag(const HeaderTag& tag, const Origin& origin, PatchHeader& header) {
  const std::optional<PatchPass> pass = pass_named(tag.word);
  const bool is_needs = equal_ignoring_case(tag.word, "NEEDS");
  const bool is_has = equal_ignoring_case(tag.word, "HAS");
  if (!pass && !is_needs && !is_has) return false;
  if (header.command == PatchCommand::insert && !is_needs)
    origin.refuse(fmt::format("only a patch can have :{}; is an @ missing?", tag.word));
  if ((is_needs && header.needs) || (is_has && !header.conditions.empty())) return false;
  const bool has_mod = pass != PatchPass::first && pass != PatchPass::final;
  if (has_mod && tag.argument.empty()) origin.refuse(fmt::format("its :{} is empty", tag.word));
  if (is_needs) header.needs = tag.argument;
  if (is_has) header.conditions = parse_conditions(tag.argument, origin);
  if (!pass) return true;
  if (header.pass != PatchPass::untagged) return false;
  header.pass = *pass;
  if (has_mod) header.mod = tag.argument;
  return true;
}

}  // namespace

PatchHeader PatchHeader::parse(const ConfigNode& node, PatchWorkspace& workspace) {
  const Origin& origin = node.origin;
  std::string_view text = node.name;
  if (!has_balanced_brackets(text)) origin.refuse("its brackets do not balance");
  PatchHeader header;
  header.command = take_command(text);
  if (header.command == PatchCommand::edit || header.command == PatchCommand::copy ||
      header.command == PatchCommand::erase) {
    header.pass = PatchPass::untagged;
  } else if (header.command != PatchCommand::insert) {
    origin.refuse(fmt::format("a top-level node cannot have the command {}", node.name.front()));
  }
  const auto ignore = [&](std::string_view part) {
    if (!trim(part).empty())
      workspace.warn(origin, fmt::format("{} is ignored in {}", quote(part), quote(node.name)));
  };
  const HeaderTag subject = take_header_tag(text, origin);
  if (subject.has_brackets && header.command == PatchCommand::insert)
    origin.refuse("only a patch can have a name in brackets; is an @ missing?");
  header.type = subject.word;
  if (!subject.argument.empty()) header.names = split_exactly(subject.argument, ",|");
  ignore(subject.trailer);
  while (!text.empty()) {
    const HeaderTag tag = take_header_tag(text, origin);
    ignore(read_header_tag(tag, origin, header) ? tag.trailer : tag.word);
  }
  return header;
}

bool PatchHeader::matches(const PatchNode& node, PatchBudget& budget) const {
  budget.take_steps(1);
  const ConfigValue* name = names.empty() ? nullptr : node.name();
  const auto fits = [&](std::string_view pattern) {
    return name != nullptr && matches_wildcards(name->text, pattern, budget);
  };
  return (names.empty() || std::ranges::any_of(names, fits)) && meets_all(node, conditions, budget);
}

std::string_view type_in_header(std::string_view header) {
  take_command(header);
  return header.substr(0, header.find_first_of("[:"));
}

}  // namespace periapse::ksp
