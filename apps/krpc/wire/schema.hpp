// The messages of kRPC's protocols 0 and 1, as far as this server reads or writes them. Only the
// numbers and types of the fields reach the wire; the names are our own. Text is taken as bytes, so
// a name that is not UTF-8 is no reason to refuse a frame.
#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

// Include protozero only through this file, so that all of the server agrees on this type.
#define PROTOZERO_USE_VIEW std::string_view
#include <protozero/pbf_builder.hpp>
#include <protozero/pbf_message.hpp>

namespace periapse::krpc::schema {

using Tag = protozero::pbf_tag_type;

// NOLINTBEGIN(performance-enum-size): protozero demands this base type
enum class Greeting : Tag { socket_kind = 1, client_name = 2, client_identifier = 3, protocol = 4 };
enum class Welcome : Tag { status = 1, reason = 2, client_identifier = 3, protocol = 4 };

enum class Request : Tag { calls = 1 };
enum class Call : Tag {
  service = 1,
  procedure = 2,
  arguments = 3,
  service_number = 4,
  procedure_number = 5
};
enum class Argument : Tag { position = 1, value = 2, is_null = 3 };

enum class Response : Tag { outcomes = 2 };
enum class Outcome : Tag { failure = 1, value = 2, is_null = 3 };
enum class Failure : Tag { service = 1, exception = 2, cause = 3 };
enum class Update : Tag { news = 1 };
enum class StreamNews : Tag { stream = 1, outcome = 2 };

// Values.
enum class Collection : Tag { items = 1 };  // a tuple, record, list or dictionary
enum class DictionaryEntry : Tag { key = 1, value = 2 };
enum class Stream : Tag { number = 1 };
enum class Event : Tag { stream = 1 };
enum class Status : Tag { version = 1, calls_made = 6, stream_count = 16, protocol = 20 };

// The reply to GetServices.
enum class Services : Tag { services = 1 };
enum class Service : Tag {
  name = 1,
  procedures = 2,
  classes = 3,
  enumerations = 4,
  exceptions = 5,  // each is a `Class`
  help = 6,
  records = 9,  // protocol 1
};
enum class Procedure : Tag {
  name = 1,
  parameters = 2,
  result = 3,
  result_is_nullable = 4,  // protocol 0
  help = 5,
};
enum class Parameter : Tag {
  name = 1,
  type = 2,
  default_value = 3,
  is_nullable = 4,      // protocol 0
  has_default = 5,      // protocol 1
  default_is_null = 6,  // protocol 1
};
enum class Type : Tag {
  code = 1,
  service = 2,
  name = 3,
  items = 4,
  is_nullable = 5,  // protocol 1
};
enum class Class : Tag { name = 1, help = 2 };
enum class Enumeration : Tag { name = 1, values = 2 };
enum class Enumerator : Tag { name = 1, number = 2 };
enum class Record : Tag { name = 1, fields = 2 };
enum class RecordField : Tag { name = 1, type = 2 };
// NOLINTEND(performance-enum-size)

/// Writes a message by proto3's rules: a scalar is left out if it is zero or empty, but a
/// sub-message is always there. A nested `pbf_builder` would drop an empty one, such as the outcome
/// of a call that has no result.
template <class Field>
struct Writer {
  std::string bytes;

  void set(Field field, std::unsigned_integral auto flag_or_number) {
    const auto number = static_cast<std::uint64_t>(flag_or_number);
    if (number != 0) protozero::pbf_builder<Field>(bytes).add_uint64(field, number);
  }
  void set(Field field, std::string_view text) {
    if (!text.empty()) protozero::pbf_builder<Field>(bytes).add_bytes(field, text);
  }
  void add(Field field, std::string_view message) {
    protozero::pbf_builder<Field>(bytes).add_message(field, message);
  }
};

// Labels for a switch on `tag_and_type()`. protozero only asserts that a field has the wire type of
// its getter, so a field of another type must fall to `default` and be skipped, as protobuf does.
constexpr std::uint32_t varint(auto field) {
  return protozero::tag_and_type(field, protozero::pbf_wire_type::varint);
}
constexpr std::uint32_t delimited(auto field) {
  return protozero::tag_and_type(field, protozero::pbf_wire_type::length_delimited);
}

/// Moves to the next field, if there is one, or throws a `protozero::exception`. By itself,
/// `next()` would let a length of over 32 bits wrap round to one that fits.
inline bool next_field(protozero::pbf_reader& message) {
  if (!message.next()) return false;
  if (!message.has_wire_type(protozero::pbf_wire_type::length_delimited)) return true;
  const char* start = message.data().data();
  if (protozero::decode_varint(&start, start + message.length()) > message.length())
    throw protozero::end_of_buffer_exception();
  return true;
}

}  // namespace periapse::krpc::schema
