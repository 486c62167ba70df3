#include "celestial/ground/noise.hpp"

namespace periapse {
namespace {

/// No second derivative of value noise is larger, per cell squared. With a = |1 - 2t| on each axis,
/// the corners' weights give at most 12 a + 18 (1 - a²)² along a diagonal, which peaks at 19.1.
constexpr double noise_curvature = 20;
/// In cells. Further away, Taylor's remainder is about as large as the noise can be.
constexpr double taylor_reach = 0.28;
constexpr double mean_magnitude = 0.31;  // of value noise; taken off to keep crests centred on 0

/// From -1 to 1.
double corner_value(std::uint64_t key) {
  const std::uint64_t bits = (key ^ (key >> 32U)) * 0xd6e8feb86659fd93;
  return static_cast<std::int32_t>(bits >> 32U) * 0x1p-31;
}

/// Trilinear in the smoothstep of each coordinate. The gradient is per cell.
Elevation value_noise(const Lattice::Cell& cell) {
  const auto [x, y, z] = cell.place;
  const Vec3 share{x * x * (3 - 2 * x), y * y * (3 - 2 * y), z * z * (3 - 2 * z)};
  struct Edge {
    double value;
    double rise;  // along x
  };
  const auto along_x = [&](std::uint64_t key) {
    const double first = corner_value(key);
    const double rise = corner_value(key + Lattice::x_stride) - first;
    return Edge{first + rise * share.x, rise};
  };
  const auto across_y = [&](std::uint64_t key) {
    const Edge first = along_x(key);
    const Edge second = along_x(key + Lattice::y_stride);
    const double rise = second.value - first.value;
    return Elevation{first.value + rise * share.y,
                     {first.rise + (second.rise - first.rise) * share.y, rise, 0}};
  };
  const Elevation first = across_y(cell.key);
  const Elevation rise = across_y(cell.key + Lattice::z_stride) - first;
  const Elevation blend = first + rise * share.z;
  return {blend.height,
          {6 * x * (1 - x) * blend.gradient.x, 6 * y * (1 - y) * blend.gradient.y,
           6 * z * (1 - z) * rise.height}};
}

}  // namespace

/// The fold is concave, so a tangent still bounds it from above. It never passes the amplitude.
inline Elevation Noise::Octave::at(Vec3 up) const {
  const Elevation noise = value_noise(lattice.cell_of(up));
  const double gain = amplitude * (1 - ridges - std::copysign(ridges, noise.height));
  return {gain * noise.height + amplitude * ridges * mean_magnitude,
          lattice.to_body(noise.gradient * gain)};
}

void Noise::add_octave(double frequency, double amplitude, double ridges, std::uint64_t seed) {
  octaves_.push_back({Lattice(frequency, seed), amplitude, ridges});
}

Elevation Noise::at(Vec3 up) const {
  Elevation sum;
  for (const Octave& octave : octaves_) sum += octave.at(up);
  return sum;
}

/// Long octaves are bounded together by Taylor's theorem, so that their slopes may cancel. Short
/// ones count for their amplitude, and need not be evaluated.
Noise::Range Noise::range(Vec3 up, double distance) const {
  Elevation sum;
  double slack = 0;
  for (const Octave& octave : octaves_) {
    const double cells = octave.lattice.frequency() * distance;
    if (cells > taylor_reach) {
      slack += octave.amplitude;
      continue;
    }
    sum += octave.at(up);
    slack += octave.amplitude * noise_curvature / 2 * cells * cells;
  }
  slack += length(sum.gradient) * distance;
  return {sum.height - slack, sum.height + slack};
}

}  // namespace periapse
