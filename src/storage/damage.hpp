#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace periapse::storage {

/// What is wrong with stored data. It is thrown, and made an `Error` before it reaches a user.
class Damage : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  /// The same, saying first where it lies.
  [[nodiscard]] Damage within(std::string_view key) const {
    return Damage{std::string(key) + ": " + what()};
  }
};

inline void require(bool holds, const char* cause) {
  if (!holds) throw Damage(cause);
}

}  // namespace periapse::storage
