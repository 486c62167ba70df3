#pragma once

#include <string>
#include <utility>
#include <variant>

namespace [[gnu::visibility("default")]] periapse {

/// Why something was refused. Warnings have the same form.
struct Error {
  std::string message;
  std::string file = {};  // empty if no file is at fault
  int line = 0;           // from 1; 0 if no single line is at fault

  /// "file:line: message", with control characters made harmless for a terminal.
  [[nodiscard]] std::string describe() const;
};

/// A value, or the error that stands in its place.
template <class Value>
class [[nodiscard]] Result {
 public:
  Result(Value value) : content_(std::move(value)) {}
  Result(Error error) : content_(std::move(error)) {}

  explicit operator bool() const { return content_.index() == 0; }

  /// Asking for the side that is absent throws `std::bad_variant_access`.
  [[nodiscard]] const Error& error() const { return std::get<1>(content_); }
  const Value& operator*() const& { return std::get<0>(content_); }
  Value& operator*() & { return std::get<0>(content_); }
  Value operator*() && { return std::get<0>(std::move(content_)); }
  const Value* operator->() const { return &**this; }
  Value* operator->() { return &**this; }

 private:
  std::variant<Value, Error> content_;
};

/// The value of a `Result` that has nothing to return but success.
struct Done {};

}  // namespace periapse
