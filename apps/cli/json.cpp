#include "json.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>

namespace periapse::cli {

void Json::flush() {
  fmt::print("{}", text_);
  text_.clear();
}

void Json::literal(std::string_view text) {
  if (needs_comma_) text_ += ',';
  text_ += text;
  needs_comma_ = true;
}

void Json::open(char bracket) {
  literal({&bracket, 1});
  needs_comma_ = false;
}

void Json::close(char bracket) {
  text_ += bracket;
  needs_comma_ = true;
  if (streams_ && text_.size() > 1U << 16U) flush();
}

void Json::key(std::string_view name) {
  value(name);
  text_ += ':';
  needs_comma_ = false;
}

void Json::value(std::string_view text) {
  literal("\"");
  for (std::size_t i = 0; i < text.size(); ++i) {
    // The C1 controls are legal in JSON, but a terminal would obey them.
    const bool c1 = text.substr(i, 2) >= "\xc2\x80" && text.substr(i, 2) <= "\xc2\x9f";
    const auto byte = static_cast<unsigned char>(text[c1 ? ++i : i]);
    if (c1 || byte < 0x20 || byte == 0x7f) {
      text_ += fmt::format("\\u{:04x}", byte);
      continue;
    }
    if (byte == '"' || byte == '\\') text_ += '\\';
    text_ += text[i];
  }
  text_ += '"';
}

void Json::value(double number) {
  std::array<char, 32> digits{};
  // Adding zero turns -0 into 0, which parsers would otherwise read as an integer.
  const char* const end = std::to_chars(digits.begin(), digits.end(), number + 0.0).ptr;
  literal(std::isfinite(number) ? std::string_view(digits.data(), end) : "null");
}

void Json::value(std::initializer_list<double> numbers) {
  open('[');
  for (const double number : numbers) value(number);
  close(']');
}

}  // namespace periapse::cli
