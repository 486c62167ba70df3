// ConfigNode, the text format of every KSP file: ordered values and ordered child nodes.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/refusal.hpp"

namespace periapse::ksp {

/// Where something was read. Patches move values between files, so each one carries its own.
struct Origin {
  const std::string* file = nullptr;
  int line = 0;

  [[nodiscard]] Error error(std::string message) const {
    return {std::move(message), file != nullptr ? *file : std::string(), line};
  }
  [[noreturn]] void refuse(std::string message) const { throw Refusal(error(std::move(message))); }
};

struct ConfigValue {
  std::string_view key;
  std::string_view text;
  Origin origin;

  /// Each refuses text of another kind. Numbers are finite; lists split at commas, bars and spaces.
  [[nodiscard]] double number() const;
  [[nodiscard]] int integer() const;
  [[nodiscard]] bool flag() const;
  [[nodiscard]] std::vector<double> numbers(std::size_t at_least = 0) const;
};

/// Keys and names repeat and their order matters. Look-ups give the first, in any letter case.
struct ConfigNode {
  using Key = std::string_view;

  std::string_view name;
  Origin origin;
  std::vector<ConfigValue> values = {};
  std::vector<ConfigNode> children = {};

  [[nodiscard]] const ConfigValue* find(Key key) const;
  [[nodiscard]] const ConfigNode* child(Key key) const;
  [[nodiscard]] std::vector<const ConfigValue*> find_all(Key key) const;
  [[nodiscard]] std::vector<const ConfigNode*> children_named(Key key) const;

  /// Refuses a missing key.
  [[nodiscard]] const ConfigValue& get(Key key) const;

  // A key that is missing or has no text gives the fallback.
  [[nodiscard]] std::string_view text(Key key, std::string_view fallback = {}) const;
  [[nodiscard]] double number(Key key, double fallback) const;
  [[nodiscard]] int integer(Key key, int fallback) const;
  [[nodiscard]] bool flag(Key key, bool fallback) const;
};

/// A parsed file. It owns the text that its nodes point into.
class ConfigFile {
 public:
  static constexpr std::size_t size_limit = std::size_t{256} << 20U;
  static constexpr std::size_t entry_limit = 12'000'000;
  static constexpr std::size_t depth_limit = 100;

  /// With `repairs`, unbalanced braces are noted there and forgiven, as the game forgives them in
  /// hand-written files. Without, they are refused: in a save they mean lost vessels.
  static ConfigFile read(const std::string& path, Warnings* repairs = nullptr);
  static ConfigFile parse(std::string text, std::string name, Warnings* repairs = nullptr);

  [[nodiscard]] const ConfigNode& root() const { return root_; }

 private:
  struct Source {
    std::string name;
    std::string text;
  };

  std::unique_ptr<const Source> source_;
  ConfigNode root_;
};

}  // namespace periapse::ksp
