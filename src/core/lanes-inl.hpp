// `Lanes`: up to sixteen doubles that act as one, so that a formula written once as a template runs
// on a plain double or on any instruction set. Every operation here is correctly rounded or exact,
// and none is fused, which is why all of them give the same bits.
//
// Highway includes this header once for each target; the guard toggles to allow that.
#if defined(PERIAPSE_CORE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PERIAPSE_CORE_LANES_INL
#undef PERIAPSE_CORE_LANES_INL
#else
#define PERIAPSE_CORE_LANES_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace periapse::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<double, 8>;
using Register = hn::Vec<Tag>;
inline constexpr std::size_t register_width = hn::MaxLanes(Tag());

// Several registers side by side: a solver is one long chain of dependent operations, and only
// independent chains keep the floating-point units busy.
inline constexpr std::size_t register_count = std::min<std::size_t>(4, 16 / register_width);

#define PERIAPSE_EACH_REGISTER(i) \
  _Pragma("GCC unroll 4") for (std::size_t i = 0; (i) < register_count; ++(i))

struct Lanes {
  static constexpr std::size_t width = register_width * register_count;

  Lanes() = default;
  HWY_INLINE Lanes(double value) { PERIAPSE_EACH_REGISTER(i) part[i] = hn::Set(Tag(), value); }

  static HWY_INLINE Lanes load(const double* source) {
    Lanes result;
    PERIAPSE_EACH_REGISTER(i) result.part[i] = hn::LoadU(Tag(), source + i * register_width);
    return result;
  }

  HWY_INLINE void store(double* target) const {
    PERIAPSE_EACH_REGISTER(i) hn::StoreU(part[i], Tag(), target + i * register_width);
  }

  Register part[register_count];
};

struct LaneMask {
  /// Bit i is lane i.
  [[nodiscard]] HWY_INLINE unsigned bits() const {
    unsigned result = 0;
    PERIAPSE_EACH_REGISTER(i) {
      std::uint8_t bytes[8] = {};
      hn::StoreMaskBits(Tag(), part[i], bytes);
      result |= unsigned{bytes[0]} << (i * register_width);
    }
    return result;
  }

  hn::Mask<Tag> part[register_count];
};

// The body of a function that applies `expression` to register `i` of its arguments.
#define PERIAPSE_BY_REGISTER(Result, expression)           \
  Result result;                                           \
  PERIAPSE_EACH_REGISTER(i) result.part[i] = (expression); \
  return result

HWY_INLINE Lanes operator+(const Lanes& a, const Lanes& b) {
  PERIAPSE_BY_REGISTER(Lanes, hn::Add(a.part[i], b.part[i]));
}
HWY_INLINE Lanes operator-(const Lanes& a, const Lanes& b) {
  PERIAPSE_BY_REGISTER(Lanes, hn::Sub(a.part[i], b.part[i]));
}
HWY_INLINE Lanes operator*(const Lanes& a, const Lanes& b) {
  PERIAPSE_BY_REGISTER(Lanes, hn::Mul(a.part[i], b.part[i]));
}
HWY_INLINE Lanes operator/(const Lanes& a, const Lanes& b) {
  PERIAPSE_BY_REGISTER(Lanes, hn::Div(a.part[i], b.part[i]));
}
HWY_INLINE LaneMask operator<(const Lanes& a, const Lanes& b) {
  PERIAPSE_BY_REGISTER(LaneMask, hn::Lt(a.part[i], b.part[i]));
}

HWY_INLINE double select(bool condition, double yes, double no) { return condition ? yes : no; }
HWY_INLINE Lanes select(const LaneMask& condition, const Lanes& yes, const Lanes& no) {
  PERIAPSE_BY_REGISTER(Lanes, hn::IfThenElse(condition.part[i], yes.part[i], no.part[i]));
}

HWY_INLINE double sqrt(double a) { return std::sqrt(a); }
HWY_INLINE Lanes sqrt(const Lanes& a) { PERIAPSE_BY_REGISTER(Lanes, hn::Sqrt(a.part[i])); }

HWY_INLINE double abs(double a) { return std::abs(a); }
HWY_INLINE Lanes abs(const Lanes& a) { PERIAPSE_BY_REGISTER(Lanes, hn::Abs(a.part[i])); }

HWY_INLINE double min(double a, double b) { return a < b ? a : b; }
HWY_INLINE Lanes min(const Lanes& a, const Lanes& b) {
  PERIAPSE_BY_REGISTER(Lanes, hn::Min(a.part[i], b.part[i]));
}

HWY_INLINE double max(double a, double b) { return a > b ? a : b; }
HWY_INLINE Lanes max(const Lanes& a, const Lanes& b) {
  PERIAPSE_BY_REGISTER(Lanes, hn::Max(a.part[i], b.part[i]));
}

/// `a`, negated where `sign` has its sign bit set.
HWY_INLINE double flip_sign(double a, double sign) { return std::signbit(sign) ? -a : a; }
HWY_INLINE Lanes flip_sign(const Lanes& a, const Lanes& sign) {
  PERIAPSE_BY_REGISTER(Lanes, hn::Xor(a.part[i], hn::And(sign.part[i], hn::SignBit(Tag()))));
}

HWY_INLINE double keep_bits(double a, std::uint64_t mask) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(a) & mask);
}
HWY_INLINE Lanes keep_bits(const Lanes& a, std::uint64_t mask) {
  PERIAPSE_BY_REGISTER(Lanes, hn::And(a.part[i], hn::Set(Tag(), std::bit_cast<double>(mask))));
}

/// The upper 32 bits of `a`, as a number: a piecewise linear logarithm.
HWY_INLINE double high_word(double a) {
  return static_cast<double>(std::bit_cast<std::uint64_t>(a) >> 32U);
}
HWY_INLINE Lanes high_word(const Lanes& a) {
  const hn::RebindToUnsigned<Tag> bits;
  const Register magic = hn::Set(Tag(), 0x1p52);
  PERIAPSE_BY_REGISTER(
      Lanes,
      hn::Sub(hn::Or(hn::BitCast(Tag(), hn::ShiftRight<32>(hn::BitCast(bits, a.part[i]))), magic),
              magic));
}

/// The inverse of `high_word`, after rounding `word` to a whole number.
HWY_INLINE double from_high_word(double word) {
  return std::bit_cast<double>(std::bit_cast<std::uint64_t>(word + 0x1p52) << 32U);
}
HWY_INLINE Lanes from_high_word(const Lanes& word) {
  const hn::RebindToUnsigned<Tag> bits;
  const Lanes whole = word + 0x1p52;
  PERIAPSE_BY_REGISTER(Lanes,
                       hn::BitCast(Tag(), hn::ShiftLeft<32>(hn::BitCast(bits, whole.part[i]))));
}

#undef PERIAPSE_BY_REGISTER
#undef PERIAPSE_EACH_REGISTER

}  // namespace periapse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
