// The batch kernel: blocks of conics in, states out, on the widest instruction set at hand.
#include <algorithm>
#include <bit>

#include "core/parallel.hpp"
#include "periapse/conic.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "orbit/conic_batch.cpp"
#include <hwy/foreach_target.h>  // must precede every header that includes highway.h

#include <hwy/cache_control.h>

#include "orbit/kepler-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace periapse::HWY_NAMESPACE {
namespace {

using detail::ConicBlock;

// The columns of a block, in the order of `ConicTerms`.
enum Column : std::uint8_t {
  time_high = 0,
  time_low = 1,
  period = 2,
  gap = 3,
  major = 4,
  minor = 7
};

/// `Lanes::width` conics of a block.
struct Slice {
  const ConicBlock& block;
  std::size_t first;

  HWY_INLINE Lanes operator[](std::size_t column) const {
    return Lanes::load(&block.columns[column][first]);
  }
};

/// Writes lane i of `a` and `b` to two adjacent doubles of state i.
template <class RegisterTag, class Vector>
HWY_INLINE void store_pairs(RegisterTag tag, Vector a, Vector b, double* target) {
  constexpr std::size_t width = hn::MaxLanes(RegisterTag());
  constexpr std::size_t stride = sizeof(State) / sizeof(double);
#if HWY_TARGET == HWY_SCALAR
  static_assert(width == 1 && stride == 6);
  hn::StoreU(a, tag, target);
  hn::StoreU(b, tag, target + 1);
#else
  if constexpr (width == 2) {
    hn::StoreU(hn::InterleaveLower(tag, a, b), tag, target);
    hn::StoreU(hn::InterleaveUpper(tag, a, b), tag, target + stride);
  } else {
    const hn::Half<RegisterTag> half;
    store_pairs(half, hn::LowerHalf(half, a), hn::LowerHalf(half, b), target);
    store_pairs(half, hn::UpperHalf(half, a), hn::UpperHalf(half, b), target + stride * width / 2);
  }
#endif
}

HWY_INLINE void store_states(const Slice& conics, const PlaneState<Lanes>& plane, State* states) {
#pragma GCC unroll 4
  for (std::size_t part = 0; part < Lanes::registers; ++part) {
    const std::size_t lane = part * register_width;
    std::array<Register, 6> values;
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < 3; ++axis) {
      const Register a = hn::LoadU(Tag(), &conics.block.columns[major + axis][conics.first + lane]);
      const Register b = hn::LoadU(Tag(), &conics.block.columns[minor + axis][conics.first + lane]);
      values[axis] = a * plane.major.part[part] + b * plane.minor.part[part];
      values[3 + axis] = b * plane.minor_rate.part[part] - a * plane.major_fall.part[part];
    }
    auto* const target = reinterpret_cast<double*>(states + lane);
    store_pairs(Tag(), values[0], values[1], target);
    store_pairs(Tag(), values[2], values[3], target + 2);
    store_pairs(Tag(), values[4], values[5], target + 4);
  }
}

/// Hyperbolas are rare and dearer, so they wait here until they fill the lanes.
class HyperbolaQueue {
 public:
  explicit HyperbolaQueue(Time time) : time_(time) {}

  HWY_INLINE void push(const ConicBlock& block, std::size_t lane, State* target) {
#pragma GCC unroll 10
    for (std::size_t column = 0; column < ConicBlock::terms; ++column) {
      waiting_.columns[column][count_] = block.columns[column][lane];
    }
    targets_[count_++] = target;
    if (count_ == Lanes::width) flush();
  }

  HWY_NOINLINE void flush() {
    if (count_ == 0) return;
    const Slice conics{waiting_, 0};
    const auto elapsed = elapsed_since(conics[time_high], conics[time_low], time_);
    std::array<State, Lanes::width> states;
    store_states(conics, solve_hyperbola(elapsed, conics[period], conics[gap]), states.data());
    for (std::size_t i = 0; i < count_; ++i) *targets_[i] = states[i];
    count_ = 0;
  }

 private:
  ConicBlock waiting_{};
  std::array<State*, Lanes::width> targets_{};
  std::size_t count_ = 0;
  Time time_;
};

HWY_INLINE void prefetch(const void* start, std::size_t size) {
#pragma GCC unroll 20
  for (std::size_t offset = 0; offset < size; offset += 64) {
    hwy::Prefetch(static_cast<const char*>(start) + offset);
  }
}

}  // namespace

/// Writes all the states of `count` blocks.
void solve_blocks(const ConicBlock* blocks, std::size_t count, Time time, State* states) {
  HyperbolaQueue hyperbolas(time);
  for (std::size_t index = 0; index < count; ++index) {
    const ConicBlock& block = blocks[index];
    State* const block_states = states + index * ConicBlock::width;
    if (index + 1 < count) {
      prefetch(&block + 1, sizeof block);
      prefetch(block_states + ConicBlock::width, ConicBlock::width * sizeof(State));
    }
    for (std::size_t first = 0; first < ConicBlock::width; first += Lanes::width) {
      const Slice conics{block, first};
      const auto elapsed = elapsed_since(conics[time_high], conics[time_low], time);
      store_states(conics, solve_ellipse(elapsed, conics[period], conics[gap]),
                   block_states + first);
      for (unsigned open = lane_bits(conics[period] < 0.0); open != 0; open &= open - 1) {
        const std::size_t lane = first + static_cast<std::size_t>(std::countr_zero(open));
        hyperbolas.push(block, lane, block_states + lane);
      }
    }
  }
  hyperbolas.flush();
}

}  // namespace periapse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace periapse {
namespace {

using detail::ConicBlock;
using TermArray = std::array<double, ConicBlock::terms>;

HWY_EXPORT(solve_blocks);

}  // namespace

Conic ConicBatch::operator[](std::size_t index) const {
  const ConicBlock& block = blocks_[index / ConicBlock::width];
  TermArray terms;
  for (std::size_t i = 0; i < terms.size(); ++i) {
    terms[i] = block.columns[i][index % ConicBlock::width];
  }
  return Conic(std::bit_cast<detail::ConicTerms>(terms));
}

void ConicBatch::set(std::size_t index, const Conic& conic) {
  ConicBlock& block = blocks_[index / ConicBlock::width];
  const auto terms = std::bit_cast<TermArray>(conic.terms());
  for (std::size_t i = 0; i < terms.size(); ++i) {
    block.columns[i][index % ConicBlock::width] = terms[i];
  }
}

void ConicBatch::push_back(const Conic& conic) {
  if (size_ % ConicBlock::width == 0) blocks_.emplace_back();
  set(size_++, conic);
}

void ConicBatch::states_at(Time time, std::span<State> states, Executor* executor) const {
  constexpr std::size_t blocks_per_job = 512;
  const std::size_t count = std::min(size_, states.size());
  const std::size_t whole_blocks = count / ConicBlock::width;
  for_each_chunk(executor, whole_blocks, blocks_per_job, [&](std::size_t first, std::size_t last) {
    const auto solve = HWY_DYNAMIC_DISPATCH(solve_blocks);
    solve(&blocks_[first], last - first, time, &states[first * ConicBlock::width]);
  });
  if (const std::size_t rest = count % ConicBlock::width; rest != 0) {
    std::array<State, ConicBlock::width> padded;
    HWY_DYNAMIC_DISPATCH(solve_blocks)(&blocks_[whole_blocks], 1, time, padded.data());
    std::copy_n(padded.begin(), rest, &states[count - rest]);
  }
}

}  // namespace periapse
#endif
