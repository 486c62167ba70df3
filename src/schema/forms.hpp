// How types are stored. Beside these, in its own namespace:
//   a struct has `persist(field, it)`, which calls `field(key, it.member)` for each member;
//   an enum or a variant has `words_for(it)`, the names of its values or alternatives, in order.
// Keys and names are in users' files: add to them, but never change one.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "periapse/world.hpp"

namespace periapse::schema {

/// Stored as an array of its doubles.
template <class Value>
concept Tuple = std::same_as<Value, Vec3> || std::same_as<Value, Rotation> ||
                std::same_as<Value, Time> || std::same_as<Value, Conic>;

template <Tuple Value>
using DoublesOf = std::array<double, sizeof(Value) / sizeof(double)>;

/// A vector of these is stored as one string of bytes.
template <class Value>
concept Packed = Tuple<Value> || std::floating_point<Value> || std::same_as<Value, std::uint8_t> ||
                 std::same_as<Value, BodyId> || std::same_as<Value, std::array<std::uint32_t, 3>>;

static_assert(std::endian::native == std::endian::little && sizeof(Conic) == 80,
              "files hold these types as they lie in memory");

}  // namespace periapse::schema

namespace periapse {

void persist(auto& field, State& it) {
  field("position", it.position);
  field("velocity", it.velocity);
}

constexpr std::array<std::string_view, 8> words_for(Situation /*any*/) {
  return {"orbiting", "escaping", "sub_orbital", "flying",
          "landed",   "splashed", "destroyed",   "docked"};
}

}  // namespace periapse
