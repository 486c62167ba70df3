#include "celestial/ground/noise.hpp"

#include <algorithm>
#include <utility>

#include "celestial/ground/lattice.hpp"

namespace periapse {
namespace {

/// No second derivative of value noise is larger, per cell squared. With a = |1 - 2t| on each axis,
/// the corners' weights give at most 12 a + 18 (1 - a²)² along a diagonal, which peaks at 19.1.
constexpr double noise_curvature = 20;
/// In cells. Further away, Taylor's remainder is about as large as the noise can be.
constexpr double taylor_reach = 0.28;

}  // namespace

Noise::Noise(std::vector<Octave> octaves) : octaves_(std::move(octaves)) {
  std::ranges::stable_sort(octaves_, {}, &Octave::frequency);
  for (std::size_t i = 0; const Octave& octave : octaves_) {
    const auto put = [i](std::array<OctaveLanes::Row, 3>& rows, Vec3 vector) {
      rows[0].at(i) = vector.x;
      rows[1].at(i) = vector.y;
      rows[2].at(i) = vector.z;
    };
    const Lattice lattice(octave.frequency, octave.seed);
    put(lanes_.axes[0], lattice.axes().x);
    put(lanes_.axes[1], lattice.axes().y);
    put(lanes_.axes[2], lattice.axes().z);
    put(lanes_.centre, lattice.centre());
    lanes_.salt[i] = lattice.salt();
    lanes_.amplitude[i] = octave.amplitude;
    lanes_.ridges[i++] = octave.ridges;
  }
}

/// They are added one by one, so that the width of the registers does not show in the bits.
std::array<Elevation, Noise::sum_count> Noise::sum_of_first(std::size_t count, Vec3 up) const {
  OctaveValues values;
  sample_octaves(lanes_, count, up, values);
  const auto& [x, y, z] = values.gradient;
  std::array<Elevation, sum_count> sums;
  for (std::size_t i = 0; i < count; ++i)
    sums[octaves_[i].sum] += Elevation{values.height[i], {x[i], y[i], z[i]}};
  return sums;
}

/// Long octaves are bounded together by Taylor's theorem, so that their slopes may cancel. Short
/// ones count for their amplitude, and need not be evaluated.
std::array<Noise::Range, Noise::sum_count> Noise::range(Vec3 up, double distance) const {
  std::array<double, sum_count> slack{};
  std::size_t long_count = 0;
  for (const Octave& octave : octaves_) {
    const double cells = octave.frequency * distance;
    const bool is_long = cells <= taylor_reach;
    slack[octave.sum] += octave.amplitude * (is_long ? noise_curvature / 2 * cells * cells : 1);
    long_count += is_long ? 1 : 0;
  }
  std::array<Range, sum_count> ranges;
  for (std::size_t i = 0; const Elevation& sum : sum_of_first(long_count, up)) {
    const double spread = slack[i] + length(sum.gradient) * distance;
    ranges[i++] = {sum.height - spread, sum.height + spread};
  }
  return ranges;
}

}  // namespace periapse
