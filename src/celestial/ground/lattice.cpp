#include "celestial/ground/lattice.hpp"

namespace periapse {

Lattice::Lattice(double frequency, std::uint64_t seed)
    : frequency_(frequency), salt_(scramble(seed + x_stride)) {
  std::uint64_t state = salt_;
  const auto draw = [&] {
    return static_cast<double>(scramble(state += x_stride) >> 11U) * 0x1p-53;
  };
  const Mat3 turn = Rotation::about(Vec3{draw(), draw(), draw()} * (2 * pi)).matrix();
  axes_ = {turn.x * frequency, turn.y * frequency, turn.z * frequency};
  const double margin = frequency + 1;
  centre_ = {margin + draw(), margin + draw(), margin + draw()};
}

}  // namespace periapse
