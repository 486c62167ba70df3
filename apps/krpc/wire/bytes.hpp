// The pieces that a value is made of. Values carry no field tags, so protobuf cannot read them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace periapse::krpc {

/// What stands for no object.
inline constexpr std::string_view null_value{"\0", 1};

/// Takes it off the front. None if `bytes` ends first; throws a `Fault` if it is overlong.
std::optional<std::uint64_t> take_varint(std::string_view& bytes);

// Each reads the whole of `bytes`, or throws a `Fault`.
std::uint64_t read_unsigned(std::string_view bytes);
std::int32_t read_signed(std::string_view bytes);
double read_real(std::string_view bytes);
double read_single(std::string_view bytes);
std::string_view read_text(std::string_view bytes);
/// Of a tuple or a list.
std::vector<std::string_view> read_items(std::string_view bytes);
std::vector<std::string_view> read_items(std::string_view bytes, std::size_t count);

std::string write_unsigned(std::uint64_t value);
std::string write_signed(std::int32_t value);
std::string write_real(double value);
std::string write_single(double value);
/// With its length in front, as a frame has too.
std::string write_text(std::string_view text);
/// Appends to a tuple or a list, or to any message whose `field` holds bytes.
void append_item(std::string& items, std::string_view item, int field = 1);

}  // namespace periapse::krpc
