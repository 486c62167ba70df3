#include "ksp/patching/selector.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "ksp/patching/scanning.hpp"

namespace periapse::ksp {
namespace {

/// Removes a :HAS and all after it from `text`, and returns what its brackets hold.
std::string_view take_conditions(std::string_view& text) {
  constexpr std::string_view tag = ":HAS[";
  const std::size_t start = find_tag(text, tag);
  if (start == std::string_view::npos) return {};
  const std::string_view rest = text.substr(start + tag.size());
  text = text.substr(0, start);
  return rest.substr(0, rest.rfind(']'));
}

/// What the first brackets hold, if there are any.
std::optional<std::string_view> bracketed(std::string_view text) {
  const std::size_t open = text.find('[');
  if (open == std::string_view::npos) return std::nullopt;
  text.remove_prefix(open + 1);
  return text.substr(0, text.find_first_of("[]"));
}

std::vector<NodeCondition> parse_terms(std::string_view text, const Origin& origin,
                                       std::size_t depth);

NodeCondition parse_term(std::string_view text, const Origin& origin, std::size_t depth) {
  NodeCondition term;
  term.inner = parse_terms(take_conditions(text), origin, depth + 1);
  if (text.empty()) return term;
  term.kind = text.front();
  text.remove_prefix(1);
  term.subject = text.substr(0, text.find('['));
  const auto pattern = bracketed(text);
  if (!pattern) return term;
  term.pattern = *pattern;
  if (pattern->starts_with('<') || pattern->starts_with('>'))
    term.bound = parse_operand(pattern->substr(1));
  return term;
}

std::vector<NodeCondition> parse_terms(std::string_view text, const Origin& origin,
                                       std::size_t depth) {
  if (depth > ConfigFile::depth_limit)
    origin.refuse(fmt::format(":HAS nests more than {} deep", ConfigFile::depth_limit));
  std::vector<NodeCondition> terms;
  int brackets = 0;
  for (std::size_t start = 0, at = 0; at <= text.size(); ++at) {
    const char c = at < text.size() ? text[at] : ',';
    if (c == '[') ++brackets;
    if (c == ']') --brackets;
    if (brackets != 0 || (c != ',' && c != '&')) continue;
    if (at > start) terms.push_back(parse_term(text.substr(start, at - start), origin, depth));
    start = at + 1;
  }
  return terms;
}

bool is_named(const PatchNode& node, std::string_view type, std::optional<std::string_view> pattern,
              PatchBudget& budget) {
  if (!matches_wildcards(node.type, type, budget)) return false;
  if (!pattern) return true;
  const ConfigValue* name = node.name();
  budget.take_steps(name != nullptr ? static_cast<std::size_t>(name - node.values.data())
                                    : node.values.size());
  return name != nullptr && matches_wildcards(name->text, *pattern, budget);
}

bool has_child(const PatchNode& node, const NodeCondition& term, PatchBudget& budget) {
  return std::ranges::any_of(node.children, [&](const auto& child) {
    return is_named(*child, term.subject, term.pattern, budget) &&
           meets_all(*child, term.inner, budget);
  });
}

bool has_value(const PatchNode& node, const NodeCondition& term, PatchBudget& budget) {
  budget.take_steps(node.values.size());
  return std::ranges::any_of(node.values, [&](const ConfigValue& value) {
    if (value.key != term.subject) return false;
    // `~key[]` asks that the key be missing, but `#key[]` that it be empty.
    if (!term.pattern || (term.kind == '~' && term.pattern->empty())) return true;
    if (!term.bound) return matches_wildcards(value.text, *term.pattern, budget);
    budget.take_steps(value.text.size());
    const auto number = parse_operand(value.text);
    return number && (term.pattern->front() == '<' ? *number < *term.bound : *number > *term.bound);
  });
}

bool meets(const PatchNode& node, const NodeCondition& term, PatchBudget& budget) {
  budget.take_steps(1);
  if (term.kind == '@' || term.kind == '!')
    return has_child(node, term, budget) == (term.kind == '@');
  return (term.kind == '#' || term.kind == '~') &&
         has_value(node, term, budget) == (term.kind == '#') && meets_all(node, term.inner, budget);
}

}  // namespace

bool has_wildcard(std::string_view pattern) {
  return pattern.find_first_of("*?") != std::string_view::npos;
}

// On a mismatch, only the latest star need take one more character.
bool matches_wildcards(std::string_view text, std::string_view pattern, PatchBudget& budget) {
  const auto after_character = [&](std::size_t at) {
    do ++at;
    while (at < text.size() && (static_cast<unsigned char>(text[at]) & 0xc0U) == 0x80U);
    return at;
  };
  std::size_t after_star = 0;
  std::size_t star_end = text.size();
  for (std::size_t at = 0, next = 0; at < text.size() || next < pattern.size();) {
    budget.take_steps(1);
    const bool has_both = at < text.size() && next < pattern.size();
    if (next < pattern.size() && pattern[next] == '*') {
      after_star = ++next;
      if (next == pattern.size()) return true;
      star_end = at;
    } else if (has_both && (pattern[next] == '?' || pattern[next] == text[at])) {
      at = pattern[next++] == '?' ? after_character(at) : at + 1;
    } else if (star_end < text.size()) {
      next = after_star;
      at = star_end = after_character(star_end);
    } else {
      return false;
    }
  }
  return true;
}

std::vector<NodeCondition> parse_conditions(std::string_view text, const Origin& origin) {
  return parse_terms(without_spaces(text), origin, 0);
}

bool meets_all(const PatchNode& node, std::span<const NodeCondition> conditions,
               PatchBudget& budget) {
  return std::ranges::all_of(conditions,
                             [&](const NodeCondition& term) { return meets(node, term, budget); });
}

NodeSelector NodeSelector::parse(std::string_view text, const Origin& origin) {
  NodeSelector selector;
  const std::string_view conditions = take_conditions(text);
  selector.conditions = parse_conditions(conditions, origin);
  selector.takes_all = !conditions.empty();
  if (const std::size_t comma = text.find(','); comma != std::string_view::npos) {
    const std::string_view index = split_exactly(text.substr(comma + 1), ",").front();
    selector.index = parse_index(index).value_or(0);
    selector.takes_all |= index == "*";
    text = text.substr(0, comma);
  }
  selector.type = text.substr(0, text.find('['));
  if (selector.type.size() < text.size()) {
    // What trails the brackets joins the name, so `[Engine]*` is `[Engine*]`.
    std::string name(split_exactly(text, "[")[1]);
    std::erase(name, ']');
    selector.name = std::move(name);
  }
  return selector;
}

std::vector<std::size_t> NodeSelector::select(const PatchNode& parent, PatchBudget& budget) const {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < parent.children.size(); ++i) {
    if (!is_named(*parent.children[i], type, name, budget)) continue;
    found.push_back(i);
    if (!takes_all && std::ssize(found) - 1 == index) break;
  }
  if (found.empty()) return found;
  const std::ptrdiff_t count = std::ssize(found);
  const auto first = std::clamp<std::ptrdiff_t>(index < 0 ? count + index : index, 0, count - 1);
  found.erase(found.begin(), found.begin() + first);
  if (!takes_all) found.resize(1);
  std::erase_if(found,
                [&](std::size_t i) { return !meets_all(*parent.children[i], conditions, budget); });
  return found;
}

}  // namespace periapse::ksp
