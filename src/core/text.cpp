#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

namespace periapse {
namespace {

constexpr std::size_t longest_word = 100;  // bytes that are quoted or compared

/// Levenshtein's distance, with a swap of neighbours counted as one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = a[i - 1] == b[j - 1] ? 0 : 1;
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

constexpr bool is_continuation(char byte) {
  return (static_cast<unsigned char>(byte) & 0xc0U) == 0x80U;
}

/// Every `stride`th letter from `first` to `last` is a capital, `shift` before its small letter.
struct Capitals {
  char32_t first;
  char32_t last;
  char32_t shift;
  char32_t stride = 1;
};

// Both cases of each take two bytes.
constexpr std::array<Capitals, 10> capitals = {{{U'À', U'Ö', 32},
                                                {U'Ø', U'Þ', 32},
                                                {U'Ā', U'Į', 1, 2},
                                                {U'Ĺ', U'Ň', 1, 2},
                                                {U'Ŋ', U'Ŷ', 1, 2},
                                                {U'Ź', U'Ž', 1, 2},
                                                {U'Α', U'Ϋ', 32},
                                                {U'Ѐ', U'Џ', 80},
                                                {U'А', U'Я', 32},
                                                {U'Ґ', U'Ҿ', 1, 2}}};

char32_t small_letter(char32_t letter) {
  for (const auto& [first, last, shift, stride] : capitals) {
    if (letter >= first && letter <= last && (letter - first) % stride == 0) return letter + shift;
  }
  return letter;
}

constexpr bool is_ascii(char byte) { return static_cast<unsigned char>(byte) < 0x80; }

}  // namespace

std::string to_lower(std::string_view text) {
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const char byte = text.front();
    const std::optional<char32_t> letter = take_code_point(text);
    if (letter && !is_ascii(byte)) {
      append_code_point(result, small_letter(*letter));
    } else {
      result += to_lower(byte);
    }
  }
  return result;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
  if (a.size() != b.size()) return false;
  const auto [in_a, in_b] =
      std::ranges::mismatch(a, b, [](char x, char y) { return to_lower(x) == to_lower(y); });
  return in_a == a.end() || (!is_ascii(*in_a) && to_lower(a) == to_lower(b));
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of(separators), text.size());
    if (const auto piece = trim(text.substr(0, end)); !piece.empty()) pieces.push_back(piece);
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const char* const last = text.data() + text.size();
  const auto [end, error] = std::from_chars(text.data(), last, value);
  if (error != std::errc() || end != last) return std::nullopt;
  return value;
}

std::optional<char32_t> take_code_point(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  const std::size_t extra = lead >= 0xf0 ? 3 : (lead >= 0xe0 ? 2 : 1);
  if (lead < 0xc2 || lead > 0xf4 || text.size() < extra) return std::nullopt;
  char32_t value = lead & (0x3fU >> extra);
  for (const char byte : text.substr(0, extra)) {
    if (!is_continuation(byte)) return std::nullopt;
    value = (value << 6U) | (static_cast<unsigned char>(byte) & 0x3fU);
  }
  constexpr std::array<char32_t, 4> least = {0, 0x80, 0x800, 0x10000};
  if (value < least[extra] || value > 0x10ffff || (value >= 0xd800 && value < 0xe000)) {
    return std::nullopt;
  }
  text.remove_prefix(extra);
  return value;
}

void append_code_point(std::string& text, char32_t code_point) {
  if (code_point < 0x80) {
    text += static_cast<char>(code_point);
    return;
  }
  unsigned extra = code_point < 0x800 ? 1 : (code_point < 0x10000 ? 2 : 3);
  text += static_cast<char>((0xff80U >> extra) | (code_point >> (6 * extra)));
  while (extra-- > 0) text += static_cast<char>(0x80U | ((code_point >> (6 * extra)) & 0x3fU));
}

std::string_view truncate(std::string_view text, std::size_t bytes) {
  if (text.size() <= bytes) return text;
  while (bytes > 0 && is_continuation(text[bytes])) --bytes;
  return text.substr(0, bytes);
}

std::string quote(std::string_view text) {
  const std::string_view shown = truncate(text, longest_word);
  return fmt::format("\"{}{}\"", shown, shown.size() < text.size() ? "..." : "");
}

std::string suggest(std::string_view word, std::span<const std::string_view> candidates) {
  const std::string wanted = to_lower(truncate(word, longest_word));
  std::size_t best_distance = wanted.size() / 3 + 2;
  std::string_view best;
  for (const std::string_view candidate : candidates) {
    const std::string_view start = truncate(candidate, longest_word);
    const auto [shorter, longer] = std::minmax({start.size(), wanted.size()});
    if (longer - shorter >= best_distance) continue;
    const std::size_t distance = edit_distance(wanted, to_lower(start));
    if (distance < best_distance && distance < std::max(wanted.size(), candidate.size())) {
      best_distance = distance;
      best = candidate;
    }
  }
  return best.empty() ? "" : fmt::format("; did you mean {}?", quote(best));
}

}  // namespace periapse
