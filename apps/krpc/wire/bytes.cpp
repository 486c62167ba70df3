#include "wire/bytes.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <limits>

#include "wire/types.hpp"

namespace periapse::krpc {
namespace {

static_assert(std::endian::native == std::endian::little, "as the wire's numbers are");

constexpr std::size_t longest_varint = 10;
constexpr int length_delimited = 2;  // protobuf's wire type

[[noreturn]] void refuse_value() { refuse_argument("a value is not of the declared type"); }

template <class Number>
Number read_fixed(std::string_view bytes) {
  if (bytes.size() != sizeof(Number)) refuse_value();
  Number number{};
  std::memcpy(&number, bytes.data(), sizeof number);
  return number;
}

template <class Number>
std::string write_fixed(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string_view take_text(std::string_view& bytes) {
  const std::uint64_t size = take_varint(bytes).value_or(~std::uint64_t{0});
  if (size > bytes.size()) refuse_value();
  const std::string_view text = bytes.substr(0, size);
  bytes.remove_prefix(size);
  return text;
}

}  // namespace

std::optional<std::uint64_t> take_varint(std::string_view& bytes) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (i == longest_varint) refuse_value();
    const auto byte = static_cast<std::uint8_t>(bytes[i]);
    value |= std::uint64_t{byte & 0x7fU} << (7 * i);
    if (byte >= 0x80) continue;
    bytes.remove_prefix(i + 1);
    return value;
  }
  return std::nullopt;
}

std::uint64_t read_unsigned(std::string_view bytes) {
  const auto value = take_varint(bytes);
  if (!value || !bytes.empty()) refuse_value();
  return *value;
}

std::int32_t read_signed(std::string_view bytes) {
  const std::uint64_t zigzag = read_unsigned(bytes);
  if (zigzag > std::numeric_limits<std::uint32_t>::max()) refuse_value();
  return static_cast<std::int32_t>((zigzag >> 1U) ^ (0 - (zigzag & 1U)));
}

double read_real(std::string_view bytes) { return read_fixed<double>(bytes); }

double read_single(std::string_view bytes) { return read_fixed<float>(bytes); }

std::string_view read_text(std::string_view bytes) {
  const std::string_view text = take_text(bytes);
  if (!bytes.empty()) refuse_value();
  return text;
}

std::vector<std::string_view> read_items(std::string_view bytes) {
  std::vector<std::string_view> items;
  while (!bytes.empty()) {
    if (take_varint(bytes) != 8 + length_delimited) refuse_value();
    items.push_back(take_text(bytes));
  }
  return items;
}

std::vector<std::string_view> read_items(std::string_view bytes, std::size_t count) {
  std::vector<std::string_view> items = read_items(bytes);
  if (items.size() != count) refuse_value();
  return items;
}

std::string write_unsigned(std::uint64_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7U) bytes += static_cast<char>(value | 0x80U);
  return bytes += static_cast<char>(value);
}

std::string write_signed(std::int32_t value) {
  return write_unsigned((static_cast<std::uint32_t>(value) << 1U) ^ (value < 0 ? ~0U : 0U));
}

std::string write_real(double value) { return write_fixed(value); }

std::string write_single(double value) {
  const bool overflows = std::abs(value) > std::numeric_limits<float>::max();
  return write_fixed(static_cast<float>(overflows ? value * HUGE_VAL : value));
}

std::string write_text(std::string_view text) { return write_unsigned(text.size()).append(text); }

void append_item(std::string& items, std::string_view item, int field) {
  items += static_cast<char>(8 * field + length_delimited);
  items += write_text(item);
}

}  // namespace periapse::krpc
