#include "io/spreadsheet_number.hpp"

#include <array>
#include <string>

#include "core/text.hpp"

namespace periapse {
namespace {

bool remove_prefix(std::string_view& text, std::string_view prefix) {
  const bool found = text.starts_with(prefix);
  if (found) text.remove_prefix(prefix.size());
  return found;
}

bool remove_group_mark(std::string_view& text, char decimal_mark) {
  const std::array<std::string_view, 7> marks = {
      decimal_mark == '.' ? "," : ".", " ", "'", "\u00a0", "\u202f", "\u2009", "\u2019"};
  for (const std::string_view mark : marks) {
    if (remove_prefix(text, mark)) return true;
  }
  return false;
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

}  // namespace

std::optional<double> parse_spreadsheet_number(std::string_view text, char decimal_mark) {
  if (decimal_mark == '.') {
    if (const auto plain = parse_number(text)) return plain;
  }
  std::string plain;
  if (remove_prefix(text, "-") || remove_prefix(text, "\u2212")) {
    plain += '-';
  } else {
    remove_prefix(text, "+");
  }
  const std::string_view lead = take_digits(text);
  plain += lead;
  bool grouped = false;
  while (remove_group_mark(text, decimal_mark)) {
    const std::string_view group = take_digits(text);
    if (lead.empty() || lead.size() > 3 || lead[0] == '0' || group.size() != 3) return std::nullopt;
    plain += group;
    grouped = true;
  }
  if (remove_prefix(text, {&decimal_mark, 1})) plain += '.';
  // Nobody groups the digits before an exponent.
  if (grouped && text.find_first_of("eE") != std::string_view::npos) return std::nullopt;
  return parse_number(plain += text);
}

std::optional<char> evident_decimal_mark(std::string_view text) {
  const bool point = parse_spreadsheet_number(text, '.').has_value();
  const bool comma = parse_spreadsheet_number(text, ',').has_value();
  if (point == comma) return std::nullopt;
  return point ? '.' : ',';
}

}  // namespace periapse
