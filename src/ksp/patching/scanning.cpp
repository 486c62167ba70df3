#include "ksp/patching/scanning.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <iterator>

#include "core/text.hpp"

namespace periapse::ksp {
namespace {

PatchCommand command_of(char mark) {
  switch (mark) {
    case '@':
      return PatchCommand::edit;
    case '%':
      return PatchCommand::replace;
    case '-':
    case '!':
      return PatchCommand::erase;
    case '+':
    case '$':
      return PatchCommand::copy;
    case '|':
      return PatchCommand::rename;
    case '#':
      return PatchCommand::paste;
    case '*':
      return PatchCommand::assign;
    case '&':
      return PatchCommand::create;
    default:
      return PatchCommand::insert;
  }
}

}  // namespace

PatchCommand take_command(std::string_view& text) {
  const PatchCommand command = text.empty() ? PatchCommand::insert : command_of(text.front());
  if (command != PatchCommand::insert) text.remove_prefix(1);
  return command;
}

std::vector<std::string_view> split_exactly(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (true) {
    pieces.push_back(text.substr(0, text.find_first_of(separators)));
    if (pieces.back().size() == text.size()) return pieces;
    text.remove_prefix(pieces.back().size() + 1);
  }
}

std::string without_spaces(std::string_view text) {
  std::string result;
  std::ranges::remove_copy_if(text, std::back_inserter(result), is_space);
  return result;
}

bool has_balanced_brackets(std::string_view text) {
  int depth = 0;
  for (const char c : text) {
    if (c == '[') ++depth;
    if (c == ']' && --depth < 0) return false;
  }
  return depth == 0;
}

std::size_t find_tag(std::string_view text, std::string_view tag) {
  std::size_t at = text.find(':');
  while (at != std::string_view::npos && !equal_ignoring_case(text.substr(at, tag.size()), tag))
    at = text.find(':', at + 1);
  return at;
}

std::optional<int> parse_index(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  int index = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), index);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return index;
}

std::optional<double> parse_operand(std::string_view text) {
  text = trim(text);
  const std::optional<double> number = parse_number(text);
  if (number && !std::isfinite(*number) && text != "NaN" && !text.ends_with("Infinity"))
    return std::nullopt;
  return number;
}

bool is_word_character(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' ||
         static_cast<unsigned char>(c) >= 0x80;
}

Subscripts Subscripts::parse(std::string_view text) {
  const auto is_index = [](char c) { return is_digit(c) || c == '*'; };
  Subscripts result;
  if (text.size() > 1 && text[0] == ',' && is_index(text[1])) {
    text.remove_prefix(1);
    result.index = take_while(text, is_index);
  }
  if (!text.starts_with('[')) return result;
  text.remove_prefix(1);
  const std::string_view element = take_while(text, is_index);
  const bool has_separator = text.size() > 2 && text[0] == ',' && text[2] == ']';
  if (has_separator || text.starts_with(']')) result.element = element;
  if (has_separator) result.separator = text[1];
  return result;
}

}  // namespace periapse::ksp
