#include "ksp/patch_syntax.hpp"

#include <algorithm>

#include "core/text.hpp"

namespace periapse::ksp {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// The first of `wanted` that is not inside brackets, or the size of `text`.
std::size_t find_outside_brackets(std::string_view text, std::string_view wanted) {
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (depth == 0 && wanted.find(text[i]) != npos) return i;
    if (text[i] == '[') ++depth;
    if (text[i] == ']') --depth;
  }
  return text.size();
}

/// Removes `word` or `word[argument]` from the front of `text`.
std::pair<std::string_view, std::optional<std::string_view>> take_clause(std::string_view& text) {
  const std::string_view clause = trim(text.substr(0, find_outside_brackets(text, ":,")));
  text.remove_prefix(find_outside_brackets(text, ":,"));
  const std::size_t open = clause.find('[');
  if (open == npos) return {clause, std::nullopt};
  return {trim(clause.substr(0, open)),
          clause.substr(open + 1, clause.size() - open - (clause.ends_with(']') ? 2 : 1))};
}

bool matches_wildcards(std::string_view text, std::string_view pattern) {
  std::size_t at = 0;
  std::size_t star = npos;
  std::size_t star_at = 0;
  for (std::size_t p = 0; at < text.size() || p < pattern.size();) {
    if (p < pattern.size() && pattern[p] == '*') {
      star = p++;
      star_at = at;
    } else if (p < pattern.size() && at < text.size() &&
               (pattern[p] == '?' || pattern[p] == text[at])) {
      ++p;
      ++at;
    } else if (star != npos && star_at < text.size()) {
      p = star + 1;
      at = ++star_at;
    } else {
      return false;
    }
  }
  return true;
}

/// `#key[pattern]`, `#key[<3]` or `#key[>3]`.
bool has_value(const ConfigNode& node, const PatchName& condition) {
  const std::string_view pattern = condition.pattern.value_or("*");
  return std::ranges::any_of(node.find_all(condition.type), [&](const ConfigValue* value) {
    if (!pattern.starts_with('<') && !pattern.starts_with('>')) {
      return matches_pattern(value->text, pattern.empty() ? "*" : pattern);
    }
    const auto bound = parse_number(pattern.substr(1));
    const auto number = parse_number(value->text);
    return bound && number && (pattern[0] == '<' ? *number < *bound : *number > *bound);
  });
}

bool meets(const ConfigNode& node, std::string_view condition) {
  const char kind = condition.front();
  const PatchName wanted = PatchName::parse(condition.substr(1));
  if (kind == '#' || kind == '~') return has_value(node, wanted) == (kind == '#');
  const bool found = std::ranges::any_of(
      node.children, [&](const ConfigNode& child) { return wanted.matches(child); });
  return found == (kind == '@');
}

}  // namespace

bool matches_pattern(std::string_view text, std::string_view pattern) {
  return std::ranges::any_of(split(pattern, "|,"), [&](std::string_view choice) {
    return matches_wildcards(text, choice);
  });
}

PatchName PatchName::parse(std::string_view text) {
  PatchName name;
  if (!text.empty() && std::string_view("@%+$-!&").find(text.front()) != npos) {
    name.command = text.front();
    text.remove_prefix(1);
  }
  if (name.command == '@' && text.size() > 1 && !text.ends_with(",*") &&
      std::string_view("*/+-!^").find(text.back()) != npos) {
    name.arithmetic = text.back();
    text = trim(text.substr(0, text.size() - 1));
  }
  std::tie(name.type, name.pattern) = take_clause(text);
  while (!text.empty()) {
    const bool is_index = text.front() == ',';
    text.remove_prefix(1);
    const auto [word, argument] = take_clause(text);
    if (is_index) name.index = word;
    if (!is_index) name.clauses.push_back({word, argument.value_or("")});
  }
  return name;
}

std::optional<std::string_view> PatchName::clause(std::string_view word) const {
  for (const Clause& clause : clauses) {
    if (equal_ignoring_case(clause.word, word)) return clause.argument;
  }
  return std::nullopt;
}

bool PatchName::needs_are_met(const ModNames& mods) const {
  const auto is_met = [&](std::string_view need) {
    const bool negated = need.starts_with('!');
    const std::string_view mod = need.substr(negated ? 1 : 0);
    return mods.contains(to_lower(mod.substr(0, mod.find('/')))) != negated;
  };
  return std::ranges::all_of(
      split(clause("NEEDS").value_or(""), ",&"),
      [&](std::string_view group) { return std::ranges::any_of(split(group, "|"), is_met); });
}

bool PatchName::matches(const ConfigNode& node) const {
  if (!matches_wildcards(node.name, type)) return false;
  if (pattern && !matches_pattern(node.text("name"), *pattern)) return false;
  for (std::string_view rest = clause("HAS").value_or(""); !rest.empty();) {
    const std::size_t end = find_outside_brackets(rest, ",&");
    const std::string_view condition = trim(rest.substr(0, end));
    if (!condition.empty() && !meets(node, condition)) return false;
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return true;
}

}  // namespace periapse::ksp
