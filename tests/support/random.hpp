#pragma once

#include <cmath>
#include <cstdint>

#include "periapse/conic.hpp"

namespace periapse::testing {

/// Seeded numbers that are the same with every standard library (SplitMix64).
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  double uniform(double low = 0, double high = 1) {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return low + (high - low) * static_cast<double>((bits ^ (bits >> 31U)) >> 11U) * 0x1p-53;
  }

  double log_uniform(double low, double high) { return low * std::pow(high / low, uniform()); }
  bool chance(double probability) { return uniform() < probability; }
  double sign() { return chance(0.5) ? -1 : 1; }

  std::size_t below(std::size_t count) {
    return static_cast<std::size_t>(uniform() * static_cast<double>(count));
  }

  Vec3 direction() {
    const double z = uniform(-1, 1);
    const double angle = uniform(0, 2 * pi);
    const double across = std::sqrt(1 - z * z);
    return {across * std::cos(angle), across * std::sin(angle), z};
  }

  /// An orbit of this shape, turned any way and anywhere along it.
  Elements orbit(double periapsis, double eccentricity, double most_inclined = pi) {
    return {periapsis / (1 - eccentricity),
            eccentricity,
            uniform(0, most_inclined),
            uniform(0, 2 * pi),
            uniform(0, 2 * pi),
            uniform(-pi, pi)};
  }

 private:
  std::uint64_t state_;
};

}  // namespace periapse::testing
