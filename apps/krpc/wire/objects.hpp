#pragma once

#include <any>
#include <map>
#include <optional>

#include "wire/types.hpp"

namespace periapse::krpc {

/// Everything that clients hold by an id. An id is never given out twice, and the same thing always
/// has the same one.
class Objects {
 public:
  static constexpr std::size_t count_limit = 1'000'000;
  static constexpr std::size_t memory_limit = 64 << 20;  // bytes of keys and properties

  /// `key` tells which of its class it is.
  std::uint64_t id_of(const Declaration& type, std::string key);
  /// Throws a `Refusal` unless there is such an object of that class.
  [[nodiscard]] std::string_view key_of(const Declaration& type, std::uint64_t id) const;

  /// Holds what is too large for a key, and returns its number. All that are kept under the same
  /// `recipe` share the first's, so a loop that builds the same thing takes no more room.
  std::uint32_t keep(std::any value, std::optional<std::string> recipe = {});
  template <class Value>
  [[nodiscard]] Value& kept(std::uint32_t number) {
    return std::any_cast<Value&>(kept_.at(number));
  }

  /// For properties that have no effect here. `name` must outlive this.
  void remember(std::uint64_t id, std::string_view name, std::string value);
  /// Null if it was never set.
  [[nodiscard]] const std::string* recall(std::uint64_t id, std::string_view name) const;
  void forget(std::uint64_t id);

 private:
  using Identity = std::pair<const Declaration*, std::string>;

  void make_room(std::size_t bytes);

  std::map<Identity, std::uint64_t> ids_;
  std::vector<const Identity*> identities_;  // by id, from 1
  std::vector<std::any> kept_;
  std::map<std::string, std::uint32_t> recipes_;
  std::map<std::pair<std::uint64_t, std::string_view>, std::string> properties_;
  std::size_t memory_ = 0;
};

}  // namespace periapse::krpc
