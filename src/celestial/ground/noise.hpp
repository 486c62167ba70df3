// Sums of octaves of value noise, and bounds on them.
#pragma once

#include <cstdint>
#include <vector>

#include "celestial/ground/elevation.hpp"
#include "celestial/ground/lattice.hpp"

namespace periapse {

class Noise {
 public:
  /// `frequency` is in cells per radian. `ridges`, from 0 to 1, folds the octave into crests.
  void add_octave(double frequency, double amplitude, double ridges, std::uint64_t seed);

  /// With its gradient in space.
  [[nodiscard]] Elevation at(Vec3 up) const;

  struct Range {
    double least = 0;  // holds only if no octave has ridges
    double most = 0;
  };
  /// Of its values within `distance` of `up`.
  [[nodiscard]] Range range(Vec3 up, double distance) const;

 private:
  struct Octave {
    Lattice lattice;
    double amplitude = 0;
    double ridges = 0;

    [[nodiscard]] Elevation at(Vec3 up) const;
  };

  std::vector<Octave> octaves_;
};

}  // namespace periapse
