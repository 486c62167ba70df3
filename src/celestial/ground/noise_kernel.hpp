// Octaves of value noise, side by side in SIMD lanes.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "periapse/math.hpp"

namespace periapse {

/// One octave to a lane. Those that are not used have no amplitude.
struct OctaveLanes {
  static constexpr std::size_t width = 32;
  using Row = std::array<double, width>;

  alignas(64) std::array<std::array<Row, 3>, 3> axes = {};  // as a `Lattice` has them: by column
  std::array<Row, 3> centre = {};
  std::array<std::uint64_t, width> salt = {};
  Row amplitude = {};
  Row ridges = {};  // from 0 to 1; folds the octave into crests
};

struct OctaveValues {
  alignas(64) OctaveLanes::Row height;
  std::array<OctaveLanes::Row, 3> gradient;  // in space
};

/// Writes at least the first `count`. None passes its amplitude, and a fold is concave, so a
/// tangent still bounds it from above.
void sample_octaves(const OctaveLanes& octaves, std::size_t count, Vec3 up, OctaveValues& values);

}  // namespace periapse
