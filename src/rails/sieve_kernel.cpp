// The sieve's two tests, as sieve.cpp derives them. Each rejects where one side is less than the
// other, so a NaN rejects nothing.
#include "rails/sieve_kernel.hpp"

#include <array>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rails/sieve_kernel.cpp"
#include <hwy/foreach_target.h>  // must precede highway.h

#include <hwy/highway.h>

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace periapse::HWY_NAMESPACE {

/// Bit i is set if lane i is out of phase with `a`.
HWY_INLINE unsigned out_of_phase(const SievePhase<float>& a, const Sieve::PhaseColumns& b) {
  const hn::CappedTag<float, 8> tag;
  const auto all = [&](float value) HWY_ATTR { return hn::Set(tag, value); };
  unsigned bits = 0;
  HWY_UNROLL(4)
  for (std::size_t first = 0; first < Sieve::block_size; first += hn::MaxLanes(tag)) {
    const auto of = [&](const auto& column) HWY_ATTR { return hn::LoadU(tag, &column[first]); };
    const auto [x, y, z, w] = a.frame;
    const auto lead = (of(b.frame[2]) * all(w) - of(b.frame[3]) * all(z)) +
                      (of(b.frame[0]) * all(y) - of(b.frame[1]) * all(x));
    const auto half_chord =
        (of(b.radius) + all(a.radius)) * of(b.root_inverse) * all(a.root_inverse / 2);
    const auto bound =
        hn::Abs(of(b.drift) - all(a.drift)) + (of(b.play) + all(a.play)) + half_chord;
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(tag, bound < hn::Abs(lead), bytes.data());
    bits |= unsigned{bytes[0]} << first;
  }
  return bits;
}

/// Bit i is set if lane i of what `of` loads is at another radius than `a` at both nodes, or
/// everywhere.
template <class Real, class Load>
HWY_INLINE unsigned at_other_radii(const Sieve::Member& a, const Sieve::Block& b, const Load& of) {
  const auto [x, y, z] = a.shape.normal;
  const Real node_x = of(b.shape.normal[2]) * y - of(b.shape.normal[1]) * z;
  const Real node_y = of(b.shape.normal[0]) * z - of(b.shape.normal[2]) * x;
  const Real node_z = of(b.shape.normal[1]) * x - of(b.shape.normal[0]) * y;
  const Real sine = sqrt(node_x * node_x + node_y * node_y + node_z * node_z);
  const Real wave = (of(b.shape.wave[0]) - a.shape.wave[0]) * node_x +
                    (of(b.shape.wave[1]) - a.shape.wave[1]) * node_y +
                    (of(b.shape.wave[2]) - a.shape.wave[2]) * node_z;
  const Real miss = abs(abs(of(b.shape.mean) - a.shape.mean) * sine - abs(wave));
  const Real root = of(b.shape.root_inverse) * a.shape.root_inverse;
  const Real chord = (of(b.shape.radius) + a.shape.radius) * root;
  const Real bound = chord * (root * sine + (of(b.shape.amplitude) + a.shape.amplitude) * 2.5) +
                     (of(b.shape.mean) + a.shape.mean) * 1e-12;
  return lane_bits(bound < miss) | lane_bits(of(b.shape.high) < Real(a.shape.low)) |
         lane_bits(Real(a.shape.high) < of(b.shape.low));
}

/// Those of `lanes` that pass the test of radii. Over a short span there is seldom more than one.
HWY_INLINE unsigned at_like_radii(const Sieve::Member& a, const Sieve::Block& b, unsigned lanes) {
  if ((lanes & (lanes - 1)) == 0) {
    const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
    const auto of = [&](const Sieve::Column& column) HWY_ATTR { return column[lane]; };
    return at_other_radii<double>(a, b, of) == 0 ? lanes : 0;
  }
  for (std::size_t first = 0; first < Sieve::block_size; first += Lanes::width) {
    const auto of = [&](const Sieve::Column& column)
                        HWY_ATTR { return Lanes::load(&column[first]); };
    lanes &= ~(at_other_radii<Lanes>(a, b, of) << first);
  }
  return lanes;
}

/// The lanes that hold the items from `first` up to `count`.
HWY_INLINE unsigned lanes_in_use(std::size_t first, std::size_t count) {
  return (1U << std::min(count - first, Sieve::block_size)) - 1;
}

void sift_blocks(const Sieve::Member& member, std::span<const Sieve::PhaseColumns> balls,
                 std::span<const Sieve::Block> blocks, std::size_t count,
                 std::vector<std::uint32_t>& tags) {
  constexpr std::size_t size = Sieve::block_size;
  const SievePhase<float> phase = member.phase;  // a copy, which can stay in registers
  const std::size_t block_count = (count + size - 1) / size;
  for (std::size_t first = 0; first < block_count; first += size) {
    unsigned near = lanes_in_use(first, block_count) & ~out_of_phase(phase, balls[first / size]);
    for (; near != 0; near &= near - 1) {
      const std::size_t index = first + static_cast<std::size_t>(std::countr_zero(near));
      const Sieve::Block& block = blocks[index];
      unsigned left = lanes_in_use(index * size, count) & ~out_of_phase(phase, block.phase);
      if (left != 0) left = at_like_radii(member, block, left);
      for (; left != 0; left &= left - 1)
        tags.push_back(block.tags[static_cast<std::size_t>(std::countr_zero(left))]);
    }
  }
}

}  // namespace periapse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace periapse {

HWY_EXPORT(sift_blocks);

void sift(const Sieve::Member& member, std::span<const Sieve::PhaseColumns> balls,
          std::span<const Sieve::Block> blocks, std::size_t count,
          std::vector<std::uint32_t>& tags) {
  HWY_DYNAMIC_DISPATCH(sift_blocks)(member, balls, blocks, count, tags);
}

}  // namespace periapse
#endif
