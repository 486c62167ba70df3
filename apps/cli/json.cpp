#include "json.hpp"

#include <fmt/format.h>
#include <rapidjson/memorystream.h>

#include <array>
#include <charconv>

#include "periapse/text.hpp"

namespace periapse::cli {
namespace {

bool is_utf8(std::string_view text) {
  rapidjson::MemoryStream bytes(text.data(), text.size());
  for (unsigned code_point = 0; bytes.Tell() < text.size();) {
    if (!rapidjson::UTF8<>::Decode(bytes, &code_point)) return false;
  }
  return true;
}

}  // namespace

void TerminalSafeUtf8::EncodeUnsafe(rapidjson::StringBuffer& text, unsigned code_point) {
  if (code_point < 0x7f || code_point > 0x9f)
    return rapidjson::UTF8<>::EncodeUnsafe(text, code_point);
  for (const char letter : fmt::format("\\u{:04x}", code_point)) text.Put(letter);
}

void Json::flush() {
  fmt::print("{}", std::string_view(text_.GetString(), text_.GetSize()));
  text_.Clear();
}

void Json::flush_if_full() {
  if (streams_ && text_.GetSize() > 1U << 16U) flush();
}

[[gnu::flatten]] void Json::key(std::string_view name) {
  writer_.Key(name.data(), static_cast<rapidjson::SizeType>(name.size()));
}

void Json::value(std::string_view text) {
  // A path may be any bytes, and JSON has no way to hold them.
  if (!is_utf8(text)) return value(printable(text));
  writer_.String(text.empty() ? "" : text.data(), static_cast<rapidjson::SizeType>(text.size()));
}

void Json::value(double number) {
  if (!std::isfinite(number)) return value(nullptr);
  // The shortest digits, where RapidJSON would write 5 as 5.0. Adding zero turns -0 into 0.
  std::array<char, 32> digits{};
  const char* const end = std::to_chars(digits.data(), &digits.back(), number + 0.0).ptr;
  writer_.RawValue(digits.data(), static_cast<std::size_t>(end - digits.data()),
                   rapidjson::kNumberType);
}

void Json::value(std::initializer_list<double> numbers) {
  writer_.StartArray();
  for (const double number : numbers) value(number);
  writer_.EndArray();
  flush_if_full();
}

}  // namespace periapse::cli
