// Numbers as spreadsheets write them: "1234.5", "1234,5", "1,234.5", "1.234,5", "1 234,5".
#pragma once

#include <optional>
#include <string_view>

namespace periapse {

/// The decimal mark, '.' or ',', that `text` must be using. None if it is no number, has no mark,
/// or could be read both ways, as "1,234" can.
std::optional<char> evident_decimal_mark(std::string_view text);

/// Reads `text` with that decimal mark. Other marks must divide the whole part into thousands.
std::optional<double> parse_spreadsheet_number(std::string_view text, char decimal_mark);

}  // namespace periapse
