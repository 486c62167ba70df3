// An `Error` as an exception, for code in which nearly every line can fail. The library's own
// functions never let one escape: they return a `Result`.
#pragma once

#include <stdexcept>
#include <string_view>
#include <utility>

#include "periapse/result.hpp"

namespace [[gnu::visibility("default")]] periapse {

class Refusal : public std::runtime_error {
 public:
  /// `code` is a front end's own number for this kind of error, if it has such numbers.
  explicit Refusal(Error error, int code = 0)
      : std::runtime_error(error.describe()), error_(std::move(error)), code_(code) {}

  [[nodiscard]] const Error& error() const { return error_; }
  [[nodiscard]] int code() const { return code_; }
  /// The same refusal, saying first what it concerns.
  [[nodiscard]] Refusal about(std::string_view subject) const {
    return Refusal({std::string(subject) + ": " + error_.message, error_.file, error_.line}, code_);
  }

 private:
  Error error_;
  int code_;
};

/// The result's value. Its error is thrown, and blamed on any `subject`.
template <class Value>
[[gnu::visibility("hidden")]] Value must(Result<Value> result, std::string_view subject = {}) {
  if (result) return *std::move(result);
  throw subject.empty() ? Refusal(result.error()) : Refusal(result.error()).about(subject);
}

}  // namespace periapse
