// From the game's tonnes and left-handed, y-up axes to ours. Swapping y and z does both.
#pragma once

#include <fmt/format.h>

#include "core/text.hpp"
#include "io/config_node.hpp"
#include "periapse/key_curve.hpp"
#include "periapse/rotation.hpp"

namespace periapse::ksp {

/// Rounded to twelve digits, so that 0.07 t is exactly the 70 kg that our own files would give.
inline double scaled(double value, double factor) {
  return parse_number(fmt::format("{:.12g}", value * factor)).value_or(infinity);
}

/// Tonnes to kilograms, or kilonewtons to newtons.
inline double kilo(double value) { return scaled(value, 1000); }

constexpr Vec3 from_game(double x, double y, double z) { return {x, z, y}; }

inline Vec3 read_vector(const ConfigValue& value) {
  const std::vector<double> numbers = value.numbers(3);
  if (numbers.size() > 3)
    value.origin.refuse(fmt::format("{} is {}, but must be 3 numbers with decimal points",
                                    value.key, quote(value.text)));
  return from_game(numbers[0], numbers[1], numbers[2]);
}

/// A mirror reverses the sense of every turn.
inline Rotation read_rotation(const ConfigValue& value) {
  const std::vector<double> xyzw = value.numbers(4);
  if (xyzw.size() > 4 || std::abs(xyzw[0] * xyzw[0] + xyzw[1] * xyzw[1] + xyzw[2] * xyzw[2] +
                                  xyzw[3] * xyzw[3] - 1) > 0.5) {
    value.origin.refuse(
        fmt::format("{} is {}, which is no unit quaternion", value.key, quote(value.text)));
  }
  return Rotation{-from_game(xyzw[0], xyzw[1], xyzw[2]), xyzw[3]}.normalized();
}

inline KeyCurve read_curve(const ConfigNode& parent, std::string_view name) {
  std::vector<std::vector<double>> rows;
  if (const ConfigNode* curve = parent.child(name)) {
    for (const ConfigValue* key : curve->find_all("key")) rows.push_back(key->numbers(2));
  }
  return KeyCurve::from_rows(std::move(rows));
}

/// The first MODULE of a part with any of these names, or null.
inline const ConfigNode* find_module(const ConfigNode& part,
                                     std::initializer_list<std::string_view> names) {
  for (const ConfigNode& module : part.children) {
    if (!equal_ignoring_case(module.name, "MODULE")) continue;
    const std::string_view kind = module.text("name");
    for (const std::string_view name : names) {
      if (kind == name) return &module;
    }
  }
  return nullptr;
}

}  // namespace periapse::ksp
