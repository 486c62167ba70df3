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
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "core/extremes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace periapse::HWY_NAMESPACE {

using Tag = hn::CappedTag<double, 8>;
using Register = hn::Vec<Tag>;
inline constexpr std::size_t register_width = hn::MaxLanes(Tag());

// Several registers side by side: a solver is one long chain of dependent operations, and only
// independent chains keep the floating-point units busy.
inline constexpr std::size_t lane_count = std::min<std::size_t>(4 * register_width, 16);

#define PERIAPSE_EACH_REGISTER(Type, i) \
  _Pragma("GCC unroll 4") for (std::size_t i = 0; (i) < Type::registers; ++(i))

// The body of a function that applies `expression` to register `i` of its arguments.
#define PERIAPSE_BY_REGISTER(Result, expression)                   \
  Result result;                                                   \
  PERIAPSE_EACH_REGISTER(Result, i) result.part[i] = (expression); \
  return result

template <class Number, class RegisterTag, std::size_t count = lane_count>
struct BasicLanes {
  static constexpr std::size_t width = count;
  static constexpr std::size_t step = hn::MaxLanes(RegisterTag());
  static constexpr std::size_t registers = width / step;

  /// A `bool` for each lane.
  struct Mask {
    static constexpr std::size_t registers = BasicLanes::registers;
    std::array<hn::Mask<RegisterTag>, registers> part;
  };

  BasicLanes() = default;
  HWY_INLINE BasicLanes(double value) {
    PERIAPSE_EACH_REGISTER(BasicLanes, i)
    part[i] = hn::Set(RegisterTag(), static_cast<Number>(value));
  }

  static HWY_INLINE BasicLanes load(const Number* source) {
    PERIAPSE_BY_REGISTER(BasicLanes, hn::LoadU(RegisterTag(), source + i * step));
  }

  [[nodiscard]] HWY_INLINE Number at(std::size_t lane) const {
    Number value;
    std::memcpy(&value, reinterpret_cast<const char*>(&part) + lane * sizeof value, sizeof value);
    return value;
  }
  HWY_INLINE void set(std::size_t lane, Number value) {
    std::memcpy(reinterpret_cast<char*>(&part) + lane * sizeof value, &value, sizeof value);
  }

  friend HWY_ATTR HWY_INLINE BasicLanes operator+(const BasicLanes& a, const BasicLanes& b) {
    PERIAPSE_BY_REGISTER(BasicLanes, hn::Add(a.part[i], b.part[i]));
  }
  friend HWY_ATTR HWY_INLINE BasicLanes operator-(const BasicLanes& a, const BasicLanes& b) {
    PERIAPSE_BY_REGISTER(BasicLanes, hn::Sub(a.part[i], b.part[i]));
  }
  friend HWY_ATTR HWY_INLINE BasicLanes operator*(const BasicLanes& a, const BasicLanes& b) {
    PERIAPSE_BY_REGISTER(BasicLanes, hn::Mul(a.part[i], b.part[i]));
  }
  friend HWY_ATTR HWY_INLINE BasicLanes operator/(const BasicLanes& a, const BasicLanes& b) {
    PERIAPSE_BY_REGISTER(BasicLanes, hn::Div(a.part[i], b.part[i]));
  }
  friend HWY_ATTR HWY_INLINE BasicLanes sqrt(const BasicLanes& a) {
    PERIAPSE_BY_REGISTER(BasicLanes, hn::Sqrt(a.part[i]));
  }
  friend HWY_ATTR HWY_INLINE BasicLanes operator-(const BasicLanes& a) {
    PERIAPSE_BY_REGISTER(BasicLanes, hn::Neg(a.part[i]));
  }
  friend HWY_ATTR HWY_INLINE BasicLanes abs(const BasicLanes& a) {
    PERIAPSE_BY_REGISTER(BasicLanes, hn::Abs(a.part[i]));
  }
  friend HWY_ATTR HWY_INLINE BasicLanes min(const BasicLanes& a, const BasicLanes& b) {
    PERIAPSE_BY_REGISTER(BasicLanes, lesser(a.part[i], b.part[i]));
  }
  friend HWY_ATTR HWY_INLINE BasicLanes max(const BasicLanes& a, const BasicLanes& b) {
    PERIAPSE_BY_REGISTER(BasicLanes, greater(a.part[i], b.part[i]));
  }
  friend HWY_ATTR HWY_INLINE BasicLanes flip_sign(const BasicLanes& a, const BasicLanes& sign) {
    PERIAPSE_BY_REGISTER(BasicLanes,
                         hn::Xor(a.part[i], hn::And(sign.part[i], hn::SignBit(RegisterTag()))));
  }

  friend HWY_ATTR HWY_INLINE Mask operator<(const BasicLanes& a, const BasicLanes& b) {
    PERIAPSE_BY_REGISTER(Mask, hn::Lt(a.part[i], b.part[i]));
  }
  friend HWY_ATTR HWY_INLINE Mask operator>(const BasicLanes& a, const BasicLanes& b) {
    PERIAPSE_BY_REGISTER(Mask, hn::Gt(a.part[i], b.part[i]));
  }
  friend HWY_ATTR HWY_INLINE Mask operator&&(const Mask& a, const Mask& b) {
    PERIAPSE_BY_REGISTER(Mask, hn::And(a.part[i], b.part[i]));
  }
  friend HWY_ATTR HWY_INLINE Mask operator||(const Mask& a, const Mask& b) {
    PERIAPSE_BY_REGISTER(Mask, hn::Or(a.part[i], b.part[i]));
  }
  friend HWY_ATTR HWY_INLINE Mask operator!(const Mask& a) {
    PERIAPSE_BY_REGISTER(Mask, hn::Not(a.part[i]));
  }
  friend HWY_ATTR HWY_INLINE BasicLanes select(const Mask& condition, const BasicLanes& yes,
                                               const BasicLanes& no) {
    PERIAPSE_BY_REGISTER(BasicLanes, hn::IfThenElse(condition.part[i], yes.part[i], no.part[i]));
  }
  friend HWY_ATTR HWY_INLINE unsigned lane_bits(const Mask& condition) {
    unsigned result = 0;
    PERIAPSE_EACH_REGISTER(Mask, i) {
      std::array<std::uint8_t, 8> bytes{};
      hn::StoreMaskBits(RegisterTag(), condition.part[i], bytes.data());
      result |= unsigned{bytes[0]} << (i * step);
    }
    return result;
  }
  friend HWY_ATTR HWY_INLINE bool any(const Mask& condition) {
    auto either = condition.part[0];
    PERIAPSE_EACH_REGISTER(Mask, i) either = hn::Or(either, condition.part[i]);
    return !hn::AllFalse(RegisterTag(), either);
  }

  std::array<hn::Vec<RegisterTag>, registers> part;
};

using Lanes = BasicLanes<double, Tag>;

/// The same lanes in single precision and half the registers, for first guesses.
using FloatTag = hn::CappedTag<float, 2 * register_width>;
using FloatLanes = BasicLanes<float, FloatTag>;

using LaneMask = Lanes::Mask;

/// Bit i is lane i.
HWY_INLINE unsigned lane_bits(bool condition) { return condition ? 1 : 0; }
/// Whether it holds in any lane. A formula may skip by this only what a `select` would throw away.
HWY_INLINE bool any(bool condition) { return condition; }

HWY_INLINE float narrow(double a) { return static_cast<float>(a); }
HWY_INLINE FloatLanes narrow(const Lanes& a) {
  const hn::Rebind<float, Tag> half;
#if HWY_TARGET == HWY_SCALAR
  PERIAPSE_BY_REGISTER(FloatLanes, hn::DemoteTo(half, a.part[i]));
#else
  PERIAPSE_BY_REGISTER(FloatLanes, hn::Combine(FloatTag(), hn::DemoteTo(half, a.part[2 * i + 1]),
                                               hn::DemoteTo(half, a.part[2 * i])));
#endif
}

HWY_INLINE double widen(float a) { return a; }
HWY_INLINE Lanes widen(const FloatLanes& a) {
#if HWY_TARGET == HWY_SCALAR
  PERIAPSE_BY_REGISTER(Lanes, hn::PromoteTo(Tag(), a.part[i]));
#else
  const hn::Rebind<float, Tag> half;
  PERIAPSE_BY_REGISTER(Lanes,
                       hn::PromoteTo(Tag(), i % 2 == 0 ? hn::LowerHalf(half, a.part[i / 2])
                                                       : hn::UpperHalf(half, a.part[i / 2])));
#endif
}

HWY_INLINE double select(bool condition, double yes, double no) { return condition ? yes : no; }

HWY_INLINE double sqrt(double a) { return std::sqrt(a); }
HWY_INLINE float sqrt(float a) { return std::sqrt(a); }

HWY_INLINE double abs(double a) { return std::abs(a); }

HWY_INLINE double min(double a, double b) { return a < b ? a : b; }

HWY_INLINE double max(double a, double b) { return a > b ? a : b; }

/// `a`, negated where `sign` has its sign bit set.
HWY_INLINE double flip_sign(double a, double sign) { return std::signbit(sign) ? -a : a; }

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

/// x^(-1/3) within 4%, for x > 0, from a third of its exponent. The offsets centre the error.
HWY_INLINE float guess_inverse_cube_root(float x) {
  const float third = static_cast<float>(std::bit_cast<std::int32_t>(x)) * (1.0F / 3);
  return std::bit_cast<float>(0x54a23000 - static_cast<std::int32_t>(third));
}
HWY_INLINE FloatLanes guess_inverse_cube_root(const FloatLanes& x) {
  const hn::RebindToSigned<FloatTag> whole;
  FloatLanes third;
  PERIAPSE_EACH_REGISTER(FloatLanes, i) {
    third.part[i] = hn::ConvertTo(FloatTag(), hn::BitCast(whole, x.part[i]));
  }
  third = third * (1.0 / 3);
  PERIAPSE_BY_REGISTER(FloatLanes,
                       hn::BitCast(FloatTag(), hn::Sub(hn::Set(whole, 0x54a23000),
                                                       hn::ConvertTo(whole, third.part[i]))));
}
template <class Real>
HWY_INLINE Real guess_inverse_cube_root(const Real& x) {
  return from_high_word(0x553ef1a0 - high_word(x) * (1.0 / 3));
}

#undef PERIAPSE_BY_REGISTER
#undef PERIAPSE_EACH_REGISTER

}  // namespace periapse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
