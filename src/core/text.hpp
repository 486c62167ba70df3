// Small tools for UTF-8 text. None depends on the locale.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "periapse/text.hpp"

namespace periapse {

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

/// Also removes the no-break spaces that come with text pasted from the web.
constexpr std::string_view trim_pasted(std::string_view text) {
  constexpr std::string_view no_break = "\u00a0";
  text = trim(text);
  while (text.starts_with(no_break)) text = trim(text.substr(no_break.size()));
  while (text.ends_with(no_break)) text = trim(text.substr(0, text.size() - no_break.size()));
  return text;
}

bool equal_ignoring_case(std::string_view a, std::string_view b);

/// The trimmed pieces between any of `separators`, less the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Removes and returns the number that `text` starts with, which may be infinite or NaN.
std::optional<double> take_number(std::string_view& text);

/// Removes and returns the first code point; for a malformed one, removes a byte and returns none.
std::optional<char32_t> take_code_point(std::string_view& text);
void append_code_point(std::string& text, char32_t code_point);

/// The longest start of `text` that fits `bytes` and ends between two characters.
std::string_view truncate(std::string_view text, std::size_t bytes);
/// In quotation marks, and cut short if it would swamp a message.
std::string quote(std::string_view text);

}  // namespace periapse
