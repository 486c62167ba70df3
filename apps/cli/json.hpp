#pragma once

#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

#include <concepts>
#include <string>
#include <string_view>

#include "periapse/time.hpp"

namespace periapse::cli {

/// UTF-8, but with escapes for the controls that JSON allows and a terminal would obey.
struct TerminalSafeUtf8 : rapidjson::UTF8<> {
  // NOLINTNEXTLINE(readability-identifier-naming)
  static void EncodeUnsafe(rapidjson::StringBuffer& text, unsigned code_point);
};

/// Streams one JSON object to standard output, so that a million vessels need no tree in memory.
/// Numbers round-trip; one that is not finite is null.
class Json {
 public:
  /// Writes the object whose fields `fill` adds.
  template <std::invocable<Json&> Fill>
  static void print(const Fill& fill) {
    Json json;
    json.object([&] { fill(json); });
    json.text_.Put('\n');
    json.flush();
  }

  /// The same, as text.
  template <std::invocable<Json&> Fill>
  static std::string text(const Fill& fill) {
    Json json;
    json.streams_ = false;
    json.object([&] { fill(json); });
    return std::string(json.text_.GetString()) + '\n';
  }

  template <class Value>
  void field(std::string_view name, const Value& content) {
    key(name);
    value(content);
  }

  template <std::invocable Fill>
  void object(const Fill& fill) {
    writer_.StartObject();
    fill();
    writer_.EndObject();
    flush_if_full();
  }

  /// A field that holds an array; `write` adds one value or object for each of `items`.
  template <class Range, class Write>
  void array(std::string_view name, const Range& items, const Write& write) {
    key(name);
    writer_.StartArray();
    for (const auto& item : items) write(item);
    writer_.EndArray();
    flush_if_full();
  }

  /// The same, where `fill` adds the fields of one object.
  template <class Range, class Fill>
  void objects(std::string_view name, const Range& items, const Fill& fill) {
    array(name, items, [&](const auto& item) { object([&] { fill(item); }); });
  }

  void key(std::string_view name);
  void value(std::string_view text);
  void value(double number);
  void value(std::initializer_list<double> numbers);
  template <std::integral Whole>
  void value(Whole number) {
    if constexpr (std::same_as<Whole, bool>) {
      writer_.Bool(number);
    } else if constexpr (std::signed_integral<Whole>) {
      writer_.Int64(number);
    } else {
      writer_.Uint64(number);
    }
  }
  void value(std::nullptr_t) { writer_.Null(); }
  void value(Time time) { value(time.seconds()); }
  void value(Vec3 vector) { value({vector.x, vector.y, vector.z}); }

 private:
  void flush();
  void flush_if_full();

  rapidjson::StringBuffer text_;
  rapidjson::Writer<rapidjson::StringBuffer, rapidjson::UTF8<>, TerminalSafeUtf8> writer_{text_};
  bool streams_ = true;
};

}  // namespace periapse::cli
