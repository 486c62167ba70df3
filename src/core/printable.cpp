// Text as a terminal or a picture will show it.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/text.hpp"
#include "periapse/units.hpp"

namespace periapse {
namespace {

struct Range {
  char32_t first;
  char32_t last;
};

bool is_in(char32_t code_point, std::span<const Range> ranges) {
  return std::ranges::any_of(ranges, [code_point](Range range) {
    return code_point >= range.first && code_point <= range.last;
  });
}

// C0 and C1 controls, line separators, the marks that reorder text, and what XML forbids.
constexpr std::array<Range, 5> unsafe = {
    {{0, 0x1f}, {0x7f, 0x9f}, {0x2028, 0x202e}, {0x2066, 0x2069}, {0xfffe, 0xffff}}};
constexpr std::array<Range, 3> combining = {{{0x300, 0x36f}, {0x200b, 0x200f}, {0xfe00, 0xfe0f}}};
constexpr std::array<Range, 8> wide = {{{0x1100, 0x115f},
                                        {0x2e80, 0xa4cf},
                                        {0xac00, 0xd7a3},
                                        {0xf900, 0xfaff},
                                        {0xfe30, 0xfe6f},
                                        {0xff00, 0xff60},
                                        {0x1f300, 0x1faff},
                                        {0x20000, 0x3fffd}}};

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text.front());
    const auto code_point = take_code_point(text);
    if (code_point && !is_in(*code_point, unsafe)) {
      append_code_point(result, *code_point);
    } else if (code_point > 0xffU) {
      result += fmt::format("\\u{:04x}", std::uint32_t{code_point.value_or(0)});
    } else {
      result += fmt::format("\\x{:02x}", std::uint32_t{code_point.value_or(byte)});
    }
  }
  return result;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) {
    const char32_t code_point = take_code_point(text).value_or(U'?');
    if (!is_in(code_point, combining)) width += is_in(code_point, wide) ? 2U : 1U;
  }
  return width;
}

}  // namespace periapse
