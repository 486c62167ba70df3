// Sums of octaves of value noise, and bounds on them.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "celestial/ground/elevation.hpp"
#include "celestial/ground/noise_kernel.hpp"

namespace periapse {

/// Several sums at once, so that their octaves can share SIMD registers.
class Noise {
 public:
  static constexpr std::size_t sum_count = 3;

  struct Octave {
    std::size_t sum = 0;   // which it goes into
    double frequency = 0;  // cells per radian
    double amplitude = 0;
    double ridges = 0;  // from 0 to 1; folds it into crests
    std::uint64_t seed = 0;
  };

  /// At most `OctaveLanes::width` of them.
  explicit Noise(std::vector<Octave> octaves);

  /// With their gradients in space.
  [[nodiscard]] std::array<Elevation, sum_count> at(Vec3 up) const {
    return sum_of_first(octaves_.size(), up);
  }

  struct Range {
    double least = 0;  // holds only if no octave has ridges
    double most = 0;
  };
  /// Of their values within `distance` of `up`.
  [[nodiscard]] std::array<Range, sum_count> range(Vec3 up, double distance) const;

 private:
  [[nodiscard]] std::array<Elevation, sum_count> sum_of_first(std::size_t count, Vec3 up) const;

  OctaveLanes lanes_;
  std::vector<Octave> octaves_;  // the longest first
};

}  // namespace periapse
