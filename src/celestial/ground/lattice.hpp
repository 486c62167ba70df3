// A cubic lattice through the unit sphere, with a random number at each corner. It takes only
// integers and the four operations, so every instruction set gives the same bits.
#pragma once

#include <cstdint>

#include "periapse/rotation.hpp"

namespace periapse {

/// The finaliser of SplitMix64 (Steele, Lea and Flood, OOPSLA 2014).
constexpr std::uint64_t scramble(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31U);
}

class Lattice {
 public:
  /// What one cell along each axis adds to a key.
  static constexpr std::uint64_t x_stride = 0x9e3779b97f4a7c15;
  static constexpr std::uint64_t y_stride = 0xc2b2ae3d27d4eb4f;
  static constexpr std::uint64_t z_stride = 0x165667b19e3779f9;

  struct Cell {
    std::uint64_t key = 0;  // of its lowest corner
    Vec3 place;             // from that corner, each from 0 to 1
  };

  Lattice() = default;
  /// `frequency` is in cells per radian. The seed also turns and shifts it, so that no two share an
  /// axis.
  Lattice(double frequency, std::uint64_t seed);

  [[nodiscard]] double frequency() const { return frequency_; }
  [[nodiscard]] const Mat3& axes() const { return axes_; }
  [[nodiscard]] Vec3 centre() const { return centre_; }
  [[nodiscard]] std::uint64_t salt() const { return salt_; }

  [[nodiscard]] Cell cell_of(Vec3 up) const {
    const Vec3 place = axes_ * up + centre_;
    // The centre keeps these positive, so truncating rounds down.
    const auto x = static_cast<std::int64_t>(place.x);
    const auto y = static_cast<std::int64_t>(place.y);
    const auto z = static_cast<std::int64_t>(place.z);
    return {salt_ + static_cast<std::uint64_t>(x) * x_stride +
                static_cast<std::uint64_t>(y) * y_stride + static_cast<std::uint64_t>(z) * z_stride,
            place - Vec3{static_cast<double>(x), static_cast<double>(y), static_cast<double>(z)}};
  }
  /// A direction, along the lattice's axes and as long as the frequency.
  [[nodiscard]] Vec3 to_cells(Vec3 up) const { return axes_ * up; }
  /// A gradient per cell, as one per radian in the body's axes.
  [[nodiscard]] Vec3 to_body(Vec3 gradient) const {
    return {dot(axes_.x, gradient), dot(axes_.y, gradient), dot(axes_.z, gradient)};
  }

 private:
  Mat3 axes_;
  Vec3 centre_;
  double frequency_ = 0;
  std::uint64_t salt_ = 0;
};

}  // namespace periapse
