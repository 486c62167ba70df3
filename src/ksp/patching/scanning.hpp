// The pieces that ModuleManager's names, keys and paths are cut into.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace periapse::ksp {

enum class PatchCommand : std::uint8_t {
  insert,
  edit,
  replace,
  erase,
  copy,
  rename,
  paste,
  assign,
  create
};

/// Removes the command's mark from the front of a name or a key.
PatchCommand take_command(std::string_view& text);

/// Unlike `split`, it keeps the empty pieces and all spaces.
std::vector<std::string_view> split_exactly(std::string_view text, std::string_view separators);
std::string without_spaces(std::string_view text);
bool has_balanced_brackets(std::string_view text);
/// Where `tag`, such as ":HAS[", first starts in any letter case, or `npos`.
std::size_t find_tag(std::string_view text, std::string_view tag);
std::optional<int> parse_index(std::string_view text);
/// A number as .NET reads one.
std::optional<double> parse_operand(std::string_view text);

/// What .NET's \w matches. All that is not ASCII is taken for letters.
bool is_word_character(char c);

/// Removes and returns the longest start of `text` whose characters pass `test`.
template <class Test>
std::string_view take_while(std::string_view& text, const Test& test) {
  std::size_t size = 0;
  while (size < text.size() && test(text[size])) ++size;
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(size);
  return taken;
}

/// What may follow a key, as in `key,2[1, ]`: which value of that key, and which element of it.
struct Subscripts {
  std::string_view index;  // digits or *; empty if none is given
  std::string_view element;
  char separator = ',';

  /// Whatever does not fit that form is ignored.
  static Subscripts parse(std::string_view text);
};

}  // namespace periapse::ksp
