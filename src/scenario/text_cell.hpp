// A user's text in a CSV table.
#pragma once

#include "periapse/text.hpp"

namespace periapse {

/// In quotation marks. A leading apostrophe stops a spreadsheet from running it as a formula.
inline std::string text_cell(std::string_view raw) {
  const std::string text = printable(raw);
  std::string cell = text.find_first_of("=+-@") == text.find_first_not_of(' ') ? "\"'" : "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

}  // namespace periapse
