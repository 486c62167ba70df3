#include "schema/cbor.hpp"

#include <cbor.h>

#include <array>
#include <utility>

#include "core/refusal.hpp"

namespace periapse::schema {
namespace {

/// A scalar, or the start or the end of a container.
struct Token {
  enum class Kind : std::uint8_t {
    other,  // a scalar that we never store
    null,
    boolean,
    integer,
    number,
    text,
    bytes,
    array,
    map,
    open_map,   // which lasts until an `end`
    open_list,  // an array, or a string in pieces, which does so too
    tag,        // of the item that follows
    end,
  };

  Kind kind = Kind::other;
  std::uint64_t count = 0;  // or a truth, or an integer's magnitude
  bool is_negative = false;
  double number = 0;
  std::string_view content = {};
};

using Kind = Token::Kind;

Token& token_at(void* context) { return *static_cast<Token*>(context); }

template <Kind kind>
constexpr auto on_mark = [](void* context) { token_at(context) = {kind}; };
template <Kind kind, bool is_negative = false>
constexpr auto on_count =
    [](void* context, auto count) { token_at(context) = {kind, count, is_negative}; };
template <Kind kind>
constexpr auto on_content = [](void* context, cbor_data start, auto size) {
  token_at(context) = {
      .kind = kind,
      .content = {reinterpret_cast<const char*>(start), static_cast<std::size_t>(size)}};
};
constexpr auto on_number = [](void* context, auto value) {
  token_at(context) = {.kind = Kind::number, .number = value};
};

cbor_callbacks make_callbacks() {
  cbor_callbacks on = cbor_empty_callbacks;
  on.null = on_mark<Kind::null>;
  on.boolean = on_count<Kind::boolean>;
  on.uint8 = on_count<Kind::integer>;
  on.uint16 = on_count<Kind::integer>;
  on.uint32 = on_count<Kind::integer>;
  on.uint64 = on_count<Kind::integer>;
  on.negint8 = on_count<Kind::integer, true>;
  on.negint16 = on_count<Kind::integer, true>;
  on.negint32 = on_count<Kind::integer, true>;
  on.negint64 = on_count<Kind::integer, true>;
  on.float2 = on_number;
  on.float4 = on_number;
  on.float8 = on_number;
  on.string = on_content<Kind::text>;
  on.byte_string = on_content<Kind::bytes>;
  on.array_start = on_count<Kind::array>;
  on.map_start = on_count<Kind::map>;
  on.indef_map_start = on_mark<Kind::open_map>;
  on.indef_array_start = on_mark<Kind::open_list>;
  on.string_start = on_mark<Kind::open_list>;
  on.byte_string_start = on_mark<Kind::open_list>;
  on.tag = on_count<Kind::tag>;
  on.indef_break = on_mark<Kind::end>;
  return on;
}

Token take_token(std::string_view& rest) {
  static const cbor_callbacks callbacks = make_callbacks();
  require(!rest.empty(), "it ends within an item");
  Token token;
  const cbor_decoder_result result =
      cbor_stream_decode(reinterpret_cast<cbor_data>(rest.data()), rest.size(), &callbacks, &token);
  require(result.status == CBOR_DECODER_FINISHED, "an item is malformed");
  rest.remove_prefix(result.read);
  return token;
}

Token take_token(std::string_view& rest, Kind kind, const char* cause) {
  const Token token = take_token(rest);
  require(token.kind == kind, cause);
  return token;
}

Token first_token(std::string_view encoded, Kind kind, const char* cause) {
  return take_token(encoded, kind, cause);
}

/// Whether what `head` began has more than `taken` elements or entries. Takes its end if not.
bool goes_on(const Token& head, std::size_t taken, std::string_view& rest) {
  if (head.kind == Kind::array || head.kind == Kind::map) return taken < head.count;
  constexpr char end = '\xff';
  if (!rest.starts_with(end)) return true;
  rest.remove_prefix(1);
  return false;
}

/// Removes a whole item of any kind, as an unknown key may hold, and returns its bytes.
std::string_view take_item(std::string_view& rest, int depth = 0) {
  require(depth < Item::depth_limit, "it nests more than 256 deep");
  const std::string_view start = rest;
  const Token head = take_token(rest);
  require(head.kind != Kind::end, "an item is malformed");
  if (head.kind == Kind::tag) {
    take_item(rest, depth + 1);
  } else if (head.kind == Kind::array || head.kind == Kind::open_list) {
    for (std::size_t i = 0; goes_on(head, i, rest); ++i) take_item(rest, depth + 1);
  } else if (head.kind == Kind::map || head.kind == Kind::open_map) {
    for (std::size_t i = 0; goes_on(head, i, rest); ++i) {
      require(i < Item::entry_limit, "a map has more than 1,000 keys");
      take_item(rest, depth + 1);
      take_item(rest, depth + 1);
    }
  }
  return start.substr(0, start.size() - rest.size());
}

/// Runs one of libcbor's encoders, none of which writes more than nine bytes.
void append(std::string& output, auto encode, auto... values) {
  std::array<unsigned char, 9> buffer{};
  const std::size_t size = encode(values..., buffer.data(), buffer.size());
  output.append(reinterpret_cast<const char*>(buffer.data()), size);
}

}  // namespace

void Encoder::null() { append(output, cbor_encode_null); }
void Encoder::boolean(bool value) { append(output, cbor_encode_bool, value); }
void Encoder::number(double value) { append(output, cbor_encode_double, value); }
void Encoder::begin_array(std::size_t count) { append(output, cbor_encode_array_start, count); }
void Encoder::begin_map() { append(output, cbor_encode_indef_map_start); }
void Encoder::end_map() { append(output, cbor_encode_break); }

void Encoder::integer(std::int64_t value) {
  append(output, value < 0 ? cbor_encode_negint : cbor_encode_uint,
         static_cast<std::uint64_t>(value < 0 ? -1 - value : value));
}

void Encoder::text(std::string_view value) {
  append(output, cbor_encode_string_start, value.size());
  output += value;
}

void Encoder::bytes(std::string_view value) {
  append(output, cbor_encode_bytestring_start, value.size());
  output += value;
}

Item Item::parse(std::string_view document) {
  const Item item(take_item(document));
  require(document.empty(), "something follows its end");
  return item;
}

bool Item::is_null() const {
  std::string_view rest = encoded_;
  return take_token(rest).kind == Kind::null;
}

bool Item::boolean() const {
  return first_token(encoded_, Kind::boolean, "expected true or false").count != 0;
}

std::int64_t Item::integer() const {
  const Token token = first_token(encoded_, Kind::integer, "expected an integer");
  require(std::in_range<std::int64_t>(token.count), "an integer is out of range");
  const auto magnitude = static_cast<std::int64_t>(token.count);
  return token.is_negative ? -1 - magnitude : magnitude;
}

double Item::number() const {
  return first_token(encoded_, Kind::number, "expected a float").number;
}

std::string_view Item::text() const {
  return first_token(encoded_, Kind::text, "expected text").content;
}

std::string_view Item::bytes() const {
  return first_token(encoded_, Kind::bytes, "expected bytes").content;
}

std::size_t Item::element_count() const {
  // Its elements have been walked, so they are fewer than its bytes.
  return static_cast<std::size_t>(first_token(encoded_, Kind::array, "expected an array").count);
}

void Item::for_each_element(const std::function<void(Item)>& visit) const {
  std::string_view rest = encoded_;
  take_token(rest, Kind::array, "expected an array");
  while (!rest.empty()) visit(Item(take_item(rest)));
}

std::vector<Item::Entry> Item::entries() const {
  std::string_view rest = encoded_;
  const Token head = take_token(rest);
  require(head.kind == Kind::map || head.kind == Kind::open_map, "expected a map");
  std::vector<Entry> entries;
  while (goes_on(head, entries.size(), rest)) {
    const std::string_view key = take_token(rest, Kind::text, "a key is not text").content;
    entries.push_back({key, Item(take_item(rest))});
  }
  return entries;
}

}  // namespace periapse::schema
