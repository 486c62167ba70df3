#include "wire/bytes.hpp"

#include <cmath>
#include <cstring>
#include <limits>

#include "wire/schema.hpp"
#include "wire/types.hpp"

namespace periapse::krpc {
namespace {

[[noreturn]] void refuse_value() { refuse_argument("a value is not of the declared type"); }

template <class Number>
Number read_fixed(std::string_view bytes) {
  if (bytes.size() != sizeof(Number)) refuse_value();
  Number number{};
  std::memcpy(&number, bytes.data(), sizeof number);
  return number;
}

}  // namespace

std::optional<std::uint64_t> take_varint(std::string_view& bytes) try {
  if (bytes.empty()) return std::nullopt;  // as after every frame, so not worth an exception
  const char* start = bytes.data();
  const char* const end = start + bytes.size();
  const std::uint64_t value = protozero::decode_varint(&start, end);
  bytes = {start, end};
  return value;
} catch (const protozero::exception&) {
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
  return protozero::decode_zigzag32(static_cast<std::uint32_t>(zigzag));
}

double read_real(std::string_view bytes) { return read_fixed<double>(bytes); }

double read_single(std::string_view bytes) { return read_fixed<float>(bytes); }

std::string_view read_text(std::string_view bytes) {
  const auto size = take_varint(bytes);
  if (size != bytes.size()) refuse_value();
  return bytes;
}

std::vector<std::string_view> read_items(std::string_view bytes) try {
  std::vector<std::string_view> items;
  for (protozero::pbf_message<schema::Collection> message(bytes); schema::next_field(message);) {
    if (message.tag_and_type() != schema::delimited(schema::Collection::items)) refuse_value();
    items.push_back(message.get_view());
  }
  return items;
} catch (const protozero::exception&) {
  refuse_value();
}

std::vector<std::string_view> read_items(std::string_view bytes, std::size_t count) {
  std::vector<std::string_view> items = read_items(bytes);
  if (items.size() != count) refuse_value();
  return items;
}

std::string write_unsigned(std::uint64_t value) {
  std::string bytes;
  protozero::add_varint_to_buffer(&bytes, value);
  return bytes;
}

std::string write_signed(std::int32_t value) {
  return write_unsigned(protozero::encode_zigzag32(value));
}

std::string write_real(double value) { return write_fixed(value); }

std::string write_single(double value) {
  const bool overflows = std::abs(value) > std::numeric_limits<float>::max();
  return write_fixed(static_cast<float>(overflows ? value * HUGE_VAL : value));
}

std::string write_text(std::string_view text) { return write_unsigned(text.size()).append(text); }

void append_item(std::string& items, std::string_view item) {
  protozero::pbf_builder<schema::Collection>(items).add_bytes(schema::Collection::items, item);
}

void append_entry(std::string& entries, std::string_view key, std::string_view value) {
  schema::Writer<schema::DictionaryEntry> entry;
  entry.set(schema::DictionaryEntry::key, key);
  entry.set(schema::DictionaryEntry::value, value);
  append_item(entries, entry.bytes);
}

}  // namespace periapse::krpc
