// What the protocol can say of a value, and of a call that fails.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "periapse/refusal.hpp"

namespace periapse::krpc {

/// Clients up to 0.6 speak the first, and 0.7 the second.
enum class Dialect : std::uint8_t { protocol_0, protocol_1 };

/// A service, or a class, enumeration or record of one.
struct Declaration {
  std::string_view service;
  std::string_view name;  // empty for the service itself
  /// The help of a service or a class; or the names of the values or the fields, between spaces.
  std::string_view text;
};

struct Type {
  enum class Code : std::uint16_t {
    none = 0,
    real = 1,
    single = 2,
    int32 = 3,
    uint32 = 5,
    uint64 = 6,
    flag = 7,
    text = 8,
    bytes = 9,
    object = 100,
    enumeration = 101,
    record = 102,
    event = 200,
    call = 201,
    stream = 202,
    status = 203,
    services = 204,
    tuple = 300,
    list = 301,
    set = 302,
    dictionary = 303,
  };

  Code code = Code::none;
  const Declaration* declaration = nullptr;
  std::vector<Type> items = {};
  bool is_nullable = false;
};

/// The code of a `Refusal`, which ends one call and reaches the client as an exception of this
/// kind.
enum class Fault : std::uint8_t { invalid_operation, argument, not_served, destroyed };

[[noreturn]] inline void refuse(Fault kind, const std::string& cause) {
  throw Refusal({cause}, static_cast<int>(kind));
}
[[noreturn]] inline void refuse_operation(const std::string& cause) {
  refuse(Fault::invalid_operation, cause);
}
[[noreturn]] inline void refuse_argument(const std::string& cause) {
  refuse(Fault::argument, cause);
}

/// For an object that is gone from the game.
[[noreturn]] inline void refuse_destroyed(const std::string& cause) {
  refuse(Fault::destroyed, cause);
}

/// The result's value. Its error refuses the operation.
template <class Value>
Value accept(Result<Value> result) {
  if (!result) refuse_operation(result.error().describe());
  return *std::move(result);
}

}  // namespace periapse::krpc
