// For reading and showing a user's own text, which is UTF-8. Nothing here depends on the locale.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace [[gnu::visibility("default")]] periapse {

/// `text` with every control character, and every byte that is not UTF-8, written as an escape, so
/// that a user's name cannot command a terminal or break a document.
std::string printable(std::string_view text);
/// How many terminal columns `text` takes.
std::size_t display_width(std::string_view text);

/// Every letter of Unicode in its small form.
std::string to_lower(std::string_view text);
/// The whole of `text` as a number, which may be infinite or NaN.
std::optional<double> parse_number(std::string_view text);

/// "; did you mean "x"?" if one of `candidates` is a likely spelling of `word`, or else nothing.
std::string suggest(std::string_view word, std::span<const std::string_view> candidates);

}  // namespace periapse
