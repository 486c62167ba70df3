#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>

#include "periapse/time.hpp"

namespace periapse::cli {

/// Streams one JSON object to standard output, so that a million vessels need no tree in memory.
/// Numbers round-trip; one that is not finite is null.
class Json {
 public:
  /// Writes the object whose fields `fill` adds.
  template <std::invocable<Json&> Fill>
  static void print(const Fill& fill) {
    Json json;
    json.object([&] { fill(json); });
    json.text_ += '\n';
    json.flush();
  }

  /// The same, as text.
  template <std::invocable<Json&> Fill>
  static std::string text(const Fill& fill) {
    Json json;
    json.streams_ = false;
    json.object([&] { fill(json); });
    return json.text_ + '\n';
  }

  template <class Value>
  void field(std::string_view name, const Value& content) {
    key(name);
    value(content);
  }

  template <std::invocable Fill>
  void object(const Fill& fill) {
    open('{');
    fill();
    close('}');
  }

  /// A field that holds an array; `write` adds one value or object for each of `items`.
  template <class Range, class Write>
  void array(std::string_view name, const Range& items, const Write& write) {
    key(name);
    open('[');
    for (const auto& item : items) write(item);
    close(']');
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
    literal(std::same_as<Whole, bool> ? (number ? "true" : "false") : std::to_string(number));
  }
  void value(std::nullptr_t) { literal("null"); }
  void value(Time time) { value(time.seconds()); }
  void value(Vec3 vector) { value({vector.x, vector.y, vector.z}); }

 private:
  void literal(std::string_view text);
  void open(char bracket);
  void close(char bracket);
  void flush();

  std::string text_;
  bool needs_comma_ = false;
  bool streams_ = true;
};

}  // namespace periapse::cli
