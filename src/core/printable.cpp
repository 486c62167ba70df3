// Text as a terminal or a picture will show it.
#include <fmt/format.h>
#include <utf8proc.h>

#include <cstdint>

#include "core/text.hpp"

namespace periapse {
namespace {

/// Controls, line separators, the marks that reorder text, and the two that XML forbids.
bool is_unsafe(char32_t code_point) {
  const utf8proc_property_t& property =
      *utf8proc_get_property(static_cast<utf8proc_int32_t>(code_point));
  switch (property.bidi_class) {
    case UTF8PROC_BIDI_CLASS_LRE:
    case UTF8PROC_BIDI_CLASS_RLE:
    case UTF8PROC_BIDI_CLASS_LRO:
    case UTF8PROC_BIDI_CLASS_RLO:
    case UTF8PROC_BIDI_CLASS_PDF:
    case UTF8PROC_BIDI_CLASS_LRI:
    case UTF8PROC_BIDI_CLASS_RLI:
    case UTF8PROC_BIDI_CLASS_FSI:
    case UTF8PROC_BIDI_CLASS_PDI:
      return true;
    default:
      return property.category == UTF8PROC_CATEGORY_CC ||
             property.category == UTF8PROC_CATEGORY_ZL ||
             property.category == UTF8PROC_CATEGORY_ZP || code_point == 0xfffe ||
             code_point == 0xffff;
  }
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text.front());
    const auto code_point = take_code_point(text);
    if (code_point && !is_unsafe(*code_point)) {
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
    width +=
        static_cast<std::size_t>(utf8proc_charwidth(static_cast<utf8proc_int32_t>(code_point)));
  }
  return width;
}

}  // namespace periapse
