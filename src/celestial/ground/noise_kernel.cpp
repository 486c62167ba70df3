#include "celestial/ground/noise_kernel.hpp"

#include "celestial/ground/lattice.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "celestial/ground/noise_kernel.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace periapse::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using RealTag = hn::CappedTag<double, 8>;
using KeyTag = hn::RebindToUnsigned<RealTag>;
using Reals = hn::Vec<RealTag>;
using Keys = hn::Vec<KeyTag>;

/// A whole number that is added to this lies in the low bits of the sum.
constexpr double whole_shift = 0x1p52;
constexpr double mean_magnitude = 0.31;  // of value noise; taken off to keep crests centred on 0

HWY_INLINE Reals real(double value) { return hn::Set(RealTag(), value); }
HWY_INLINE Keys key(std::uint64_t value) { return hn::Set(KeyTag(), value); }

/// One coordinate of a place in a cell.
struct Coordinate {
  Keys cell;
  Reals share;  // the smoothstep of the place in that
  Reals slope;  // of the share, per cell
};

HWY_INLINE Coordinate coordinate_of(Reals place) {
  const Reals whole = hn::Floor(place);
  const Reals t = place - whole;
  return {hn::BitCast(KeyTag(), whole + real(whole_shift)) & key(0xffffffff),
          t * t * (real(3) - real(2) * t), real(6) * t * (real(1) - t)};
}

/// From -1 to 1: the upper half of a hash, as a signed number.
HWY_INLINE Reals corner_value(Keys corner) {
  const Keys bits = (corner ^ hn::ShiftRight<32>(corner)) * key(0xd6e8feb86659fd93);
  const Reals offset = real(whole_shift + 0x1p31);
  const Keys shifted = hn::ShiftRight<32>(bits) ^ hn::BitCast(KeyTag(), offset);
  return (hn::BitCast(RealTag(), shifted) - offset) * real(0x1p-31);
}

/// A blend of corners, and how it rises with each share that has gone into it.
struct Blend {
  Reals value;
  Reals x;
  Reals y;
  Reals z;
};

HWY_INLINE Blend blend_edge(Keys corner, Reals x) {
  const Reals first = corner_value(corner);
  const Reals rise = corner_value(corner + key(Lattice::x_stride)) - first;
  return {first + rise * x, rise, real(0), real(0)};
}

HWY_INLINE Blend blend_face(Keys corner, Reals x, Reals y) {
  const Blend first = blend_edge(corner, x);
  const Blend second = blend_edge(corner + key(Lattice::y_stride), x);
  const Reals rise = second.value - first.value;
  return {first.value + rise * y, first.x + (second.x - first.x) * y, rise, real(0)};
}

/// Trilinear in the smoothstep of each coordinate. The gradient is per cell.
HWY_INLINE Blend value_noise(Keys salt, const Coordinate& x, const Coordinate& y,
                             const Coordinate& z) {
  const Keys corner = salt + x.cell * key(Lattice::x_stride) + y.cell * key(Lattice::y_stride) +
                      z.cell * key(Lattice::z_stride);
  const Blend first = blend_face(corner, x.share, y.share);
  const Blend second = blend_face(corner + key(Lattice::z_stride), x.share, y.share);
  const Reals rise = second.value - first.value;
  return {first.value + rise * z.share, x.slope * (first.x + (second.x - first.x) * z.share),
          y.slope * (first.y + (second.y - first.y) * z.share), z.slope * rise};
}

HWY_INLINE Reals lanes_at(const OctaveLanes::Row& row, std::size_t first) {
  return hn::Load(RealTag(), &row[first]);
}

HWY_INLINE Coordinate place_along(const OctaveLanes& octaves, std::size_t axis, std::size_t first,
                                  Vec3 up) {
  return coordinate_of(lanes_at(octaves.axes[0][axis], first) * real(up.x) +
                       lanes_at(octaves.axes[1][axis], first) * real(up.y) +
                       lanes_at(octaves.axes[2][axis], first) * real(up.z) +
                       lanes_at(octaves.centre[axis], first));
}

void sample_lanes(const OctaveLanes& octaves, std::size_t count, Vec3 up, OctaveValues& values) {
  for (std::size_t i = 0; i < count; i += hn::Lanes(RealTag())) {
    const Blend noise =
        value_noise(hn::Load(KeyTag(), &octaves.salt[i]), place_along(octaves, 0, i, up),
                    place_along(octaves, 1, i, up), place_along(octaves, 2, i, up));
    const Reals amplitude = lanes_at(octaves.amplitude, i);
    const Reals ridges = lanes_at(octaves.ridges, i);
    const Reals gain = amplitude * (real(1) - ridges - hn::CopySign(ridges, noise.value));
    hn::Store(gain * noise.value + amplitude * ridges * real(mean_magnitude), RealTag(),
              &values.height[i]);
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const auto& column = octaves.axes[axis];
      hn::Store(gain * (lanes_at(column[0], i) * noise.x + lanes_at(column[1], i) * noise.y +
                        lanes_at(column[2], i) * noise.z),
                RealTag(), &values.gradient[axis][i]);
    }
  }
}

}  // namespace
}  // namespace periapse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace periapse {
namespace {

HWY_EXPORT(sample_lanes);

}  // namespace

void sample_octaves(const OctaveLanes& octaves, std::size_t count, Vec3 up, OctaveValues& values) {
  HWY_DYNAMIC_DISPATCH(sample_lanes)(octaves, count, up, values);
}

}  // namespace periapse
#endif
