// The pieces that a value is made of. A number or a text travels as a protobuf field with no tag.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace periapse::krpc {

/// What stands for no object.
inline constexpr std::string_view null_value{"\0", 1};

/// Takes a varint off the front. None if `bytes` ends first, or if it is overlong.
std::optional<std::uint64_t> take_varint(std::string_view& bytes);

// Each reads the whole of `bytes`, or throws a `Refusal`.
std::uint64_t read_unsigned(std::string_view bytes);
std::int32_t read_signed(std::string_view bytes);
double read_real(std::string_view bytes);
double read_single(std::string_view bytes);
std::string_view read_text(std::string_view bytes);
/// Of a tuple or a list.
std::vector<std::string_view> read_items(std::string_view bytes);
std::vector<std::string_view> read_items(std::string_view bytes, std::size_t count);

template <class Number>
std::string write_fixed(Number number) {
  static_assert(std::endian::native == std::endian::little, "as the wire's numbers are");
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string write_unsigned(std::uint64_t value);
std::string write_signed(std::int32_t value);
std::string write_real(double value);
std::string write_single(double value);
/// With its length in front, as a frame has too.
std::string write_text(std::string_view text);
/// Appends to a tuple or a list.
void append_item(std::string& items, std::string_view item);
/// Appends to a dictionary.
void append_entry(std::string& entries, std::string_view key, std::string_view value);

}  // namespace periapse::krpc
