// The polynomials behind our transcendental functions. `Real` is double or `Lanes`.
#if defined(PERIAPSE_CORE_SERIES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PERIAPSE_CORE_SERIES_INL
#undef PERIAPSE_CORE_SERIES_INL
#else
#define PERIAPSE_CORE_SERIES_INL
#endif

#include <array>
#include <numbers>

#include "core/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace periapse::HWY_NAMESPACE {

/// Horner's rule on the even and odd terms apart, which halves the chain of dependent operations.
template <class Real, std::size_t count>
HWY_INLINE Real polynomial(const Real& x, const std::array<double, count>& coefficients) {
  static_assert(count % 2 == 0);
  const Real square = x * x;
  auto even = Real(coefficients[count - 2]);
  auto odd = Real(coefficients[count - 1]);
#pragma GCC unroll 8
  for (std::size_t i = count - 2; i > 0; i -= 2) {
    even = even * square + Real(coefficients[i - 2]);
    odd = odd * square + Real(coefficients[i - 1]);
  }
  return even + odd * x;
}

/// Stumpff's c2(x^2) = (1 - cos x) / x^2 or c3(x^2) = (x - sin x) / x^3; a negative argument gives
/// the hyperbolic forms. Good to the last bit for |x| up to pi/2.
template <int order, class Real>
HWY_INLINE Real stumpff(const Real& square) {
  static constexpr std::array<double, 10> taylor = [] {
    std::array<double, 10> terms{};
    double factorial = order == 2 ? 2 : 6;
    double next = order + 1;
    for (double& term : terms) {
      term = 1 / factorial;
      factorial *= -next * (next + 1);
      next += 2;
    }
    return terms;
  }();
  return polynomial(square, taylor);
}

/// Ties go to even. For |x| below 2^51.
template <class Real>
HWY_INLINE Real round_to_whole(const Real& x) {
  return (x + 0x1.8p52) - 0x1.8p52;
}

/// The angle of the point (x, y), from -pi to pi; 0 at the origin.
template <class Real>
HWY_INLINE Real arc_tangent(const Real& y, const Real& x) {
  // (atan t - t) / t^3 by t^2, interpolated at Chebyshev's points for |t| up to tan(pi/8).
  constexpr std::array<double, 12> excess = {
      -0.3333333333333333,   0.19999999999999804, -0.14285714285659748, 0.11111111105147764,
      -0.0909090875311859,   0.07692296363979871, -0.06666424687245488, 0.05878926715748435,
      -0.052304374642089056, 0.0455151656345974,  -0.03456859066658022, 0.01628357235545304};
  constexpr double eighth_turn = std::numbers::pi / 4;
  constexpr double eighth_turn_tail = 3.061616997868383e-17;
  const auto is_steep = abs(y) > abs(x);
  const Real rise = select(is_steep, abs(x), abs(y));
  const Real run = select(is_steep, abs(y), abs(x));
  // Past the middle of its octant, the point is first turned back by an eighth of a turn.
  const auto is_turned = rise > run * (std::numbers::sqrt2 - 1);
  const Real t = select(is_turned, rise - run, rise) /
                 select(is_turned, rise + run, select(run > 0.0, run, 1.0));
  const Real square = t * t;
  const Real rest = t * square * polynomial(square, excess);
  Real angle = select(is_turned, eighth_turn + (t + (rest + eighth_turn_tail)), t + rest);
  angle = select(is_steep, 2 * eighth_turn - angle, angle);
  angle = select(x < 0.0, 4 * eighth_turn - angle, angle);
  return select(y < 0.0, -angle, angle);
}

inline constexpr double high_word_of_one = 0x3ff00000;
inline constexpr double high_word_octave = 0x1p20;

/// x^(-1/3) to about 1e-6, for x > 0.
template <class Real>
HWY_INLINE Real rough_inverse_cube_root(const Real& x) {
  const Real guess = guess_inverse_cube_root(x);
  const Real error = Real(1) - (x * guess) * (guess * guess);
  // The binomial series of (1 - error)^(-1/3).
  constexpr std::array<double, 4> binomial = {1.0 / 3, 2.0 / 9, 14.0 / 81, 35.0 / 243};
  return guess + (guess * error) * polynomial(error, binomial);
}

/// log(x), where `excess` is x - 1; passing both keeps full precision on either side of 1.
template <class Real>
HWY_INLINE Real logarithm(const Real& x, const Real& excess) {
  // The offset puts the reduced argument between 1/sqrt(2) and sqrt(2).
  const Real octaves =
      round_to_whole((high_word(x) - high_word_of_one) * (1 / high_word_octave) + 0.0858);
  const Real scale = from_high_word(high_word_of_one - octaves * high_word_octave);
  const Real reduced = select(abs(octaves) < 0.5, excess, x * scale - 1.0);
  const Real ratio = reduced / (2.0 + reduced);
  constexpr std::array<double, 10> twice_atanh = {2.0 / 3,  2.0 / 5,  2.0 / 7,  2.0 / 9,  2.0 / 11,
                                                  2.0 / 13, 2.0 / 15, 2.0 / 17, 2.0 / 19, 2.0 / 21};
  const Real square = ratio * ratio;
  return octaves * std::numbers::ln2 +
         (reduced + ratio * (square * polynomial(square, twice_atanh) - reduced));
}

}  // namespace periapse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
