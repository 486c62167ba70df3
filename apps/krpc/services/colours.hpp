// Colours, which are three numbers in protocol 0, and records of the StdLib service in protocol 1.
#pragma once

#include "wire/values.hpp"

namespace periapse::krpc {

inline constexpr Declaration opaque_colour{"StdLib", "ColorRGB", "R G B"};
inline constexpr Declaration clear_colour{"StdLib", "ColorRGBA", "R G B A"};

using Rgb = Record<opaque_colour, double, double, double>;

/// It is only ever remembered or ignored.
struct Rgba {};

template <>
struct Wire<Rgba> {
  static Type type(Dialect dialect) {
    if (dialect == Dialect::protocol_0) return Wire<Triple>::type(dialect);
    return Wire<Record<clear_colour, double, double, double, double>>::type(dialect);
  }
  static Rgba read(Call& /*call*/, std::string_view /*bytes*/) { return {}; }
};

/// It is only ever remembered.
struct LampColour {};

template <>
struct Wire<LampColour> {
  static Type type(Dialect dialect) {
    if (dialect != Dialect::protocol_0) return Wire<Rgb>::type(dialect);
    return Wire<Record<opaque_colour, Float, Float, Float>>::type(dialect);
  }
};

inline const std::vector<double>& white() {
  static const std::vector<double> numbers{1, 1, 1, 1};
  return numbers;
}

}  // namespace periapse::krpc
