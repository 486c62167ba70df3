// Values as the game spells them in a save: the inverse of game_units.hpp.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "periapse/rotation.hpp"

namespace periapse::ksp {

/// Each has the fewest digits that read back as the same value. Vectors and rotations are given in
/// our axes, and written in the game's.
std::string spell(double number);
std::string spell(Vec3 vector);
std::string spell(const Rotation& rotation);

struct SavedKey {
  SavedKey(std::string_view name, std::string_view value) : key(name), text(value) {}
  SavedKey(std::string_view name, const char* value) : key(name), text(value) {}
  SavedKey(std::string_view name, bool flag) : key(name), text(flag ? "True" : "False") {}
  SavedKey(std::string_view name, int number) : key(name), text(std::to_string(number)) {}
  SavedKey(std::string_view name, double number) : key(name), text(spell(number)) {}
  SavedKey(std::string_view name, Vec3 vector) : key(name), text(spell(vector)) {}
  SavedKey(std::string_view name, const Rotation& rotation) : key(name), text(spell(rotation)) {}

  friend bool operator==(const SavedKey&, const SavedKey&) = default;

  std::string_view key;
  std::string text;
};

using SavedKeys = std::vector<SavedKey>;

}  // namespace periapse::ksp
