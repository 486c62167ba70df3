// Within this module a failure is thrown. Every entry point runs in `guarded`, which turns it, and
// any other exception, into a code and this thread's last error.
#pragma once

#include <string>

#include "periapse/periapse.h"
#include "periapse/result.hpp"

namespace periapse::c {

[[noreturn]] void fail(PeriapseResult code, Error error);

/// Call it only while an exception is being handled.
PeriapseResult record_failure() noexcept;

template <class Work>
PeriapseResult guarded(const Work& work) noexcept {
  try {
    work();
    return PERIAPSE_OK;
  } catch (...) {
    return record_failure();
  }
}

template <class Value>
Value value_or_fail(Result<Value> result, PeriapseResult code) {
  if (!result) fail(code, result.error());
  return *std::move(result);
}

/// Fails with `complaint` unless an argument `is_valid`.
inline void require_argument(bool is_valid, const char* complaint) {
  if (!is_valid) fail(PERIAPSE_INVALID_ARGUMENT, {complaint});
}

/// What the argument called `name` points to.
template <class Value>
Value& required(Value* pointer, const char* name) {
  if (pointer == nullptr) fail(PERIAPSE_INVALID_ARGUMENT, {std::string(name) + " is null"});
  return *pointer;
}

inline std::string required_text(const char* text, const char* name) {
  return &required(text, name);
}

/// An `Error` that C can read. The view is valid until this changes or moves.
struct ErrorText {
  std::string message;
  std::string file = {};
  int line = 0;

  static ErrorText of(const Error& error) { return {error.describe(), error.file, error.line}; }
  [[nodiscard]] PeriapseError view() const { return {message.c_str(), file.c_str(), line}; }
};

}  // namespace periapse::c
