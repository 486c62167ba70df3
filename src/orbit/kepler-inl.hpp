// Kepler's equation, solved cold in a fixed number of operations, on a double or on `Lanes`.
//
// With gap = |1 - e| it reads M = gap E + e (E - sin E), and M = gap H + e (sinh H - H) on a
// hyperbola. Every term is positive, so nothing cancels as e nears 1.
#if defined(PERIAPSE_ORBIT_KEPLER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PERIAPSE_ORBIT_KEPLER_INL
#undef PERIAPSE_ORBIT_KEPLER_INL
#else
#define PERIAPSE_ORBIT_KEPLER_INL
#endif

#include "core/series-inl.hpp"
#include "periapse/time.hpp"

HWY_BEFORE_NAMESPACE();
namespace periapse::HWY_NAMESPACE {

/// A duration in two parts.
template <class Real>
struct Elapsed {
  Real high;
  Real low;
};

/// A state as multiples of a conic's major and minor vectors.
template <class Real>
struct PlaneState {
  Real major;
  Real minor;
  Real major_fall;  // minus the rate
  Real minor_rate;
};

template <class Real>
HWY_INLINE Elapsed<Real> elapsed_since(const Real& start_high, const Real& start_low, Time time) {
  const Real high = time.seconds() - start_high;
  const Real kept = time.seconds() - high;
  const Real lost = (time.seconds() - (high + kept)) + (kept - start_high);
  return {high, lost + (time.residue() - start_low)};
}

/// Removes whole periods. The period is split so that both products are exact up to 2^26 turns.
template <class Real>
HWY_INLINE Real within_period(const Real& elapsed, const Real& period, const Real& frequency) {
  const Real turns = round_to_whole(elapsed * frequency);
  const Real head = keep_bits(period, ~std::uint64_t{0} << 27U);
  return (elapsed - turns * head) - turns * (period - head);
}

/// E within 3e-4, for M in [0, pi]. Markley, Celestial Mechanics 63 (1995), equations 15 to 20.
template <class Real>
HWY_INLINE Real start_ellipse(const Real& mean, const Real& gap) {
  constexpr double scale = 1 / (pi * pi - 6);
  const Real alpha =
      Real(3 * pi * pi * scale) + (Real(pi) - mean) * (Real(1.6 * pi * scale) / (Real(2) - gap));
  const Real d = Real(3) * gap + alpha * (Real(1) - gap);
  const Real alpha_d = alpha * d;
  const Real square = mean * mean;
  const Real q = alpha_d * (gap + gap) - square;
  const Real r = (alpha_d * (Real(3) * (d - gap)) + square) * mean;
  const Real q_square = q * q;
  const Real cube = r + sqrt(q_square * q + r * r);
  const Real w = cube * rough_inverse_cube_root(cube);
  const Real denominator = w * (w + q) + q_square;
  return ((r + r) * w + mean * denominator) / (denominator * d);
}

template <class Real>
HWY_NOINLINE Real start_ellipse_in_doubles(Real mean, Real gap) {
  return start_ellipse(mean, gap);
}

/// Floats are precise enough for a guess and twice as fast, but lack the range for the thinnest.
template <class Real>
HWY_INLINE Real guess_anomaly(const Real& mean, const Real& gap) {
  const Real guess = widen(start_ellipse(narrow(mean), narrow(gap)));
  const auto thin = gap < 1e-8;
  if (HWY_LIKELY(lane_bits(thin) == 0)) return guess;
  return select(thin, start_ellipse_in_doubles(mean, gap), guess);
}

// Stumpff's c2 and c3 on [0, (pi/2)^2], where Chebyshev fits save two terms of the series.
inline constexpr std::array<double, 8> quadrant_c2 = {0.5,
                                                      -0.04166666666666666,
                                                      0.0013888888888884741,
                                                      -2.4801587298899503e-05,
                                                      2.7557318570635553e-07,
                                                      -2.0876681321898228e-09,
                                                      1.1466242875752339e-11,
                                                      -4.646297754969035e-14};
inline constexpr std::array<double, 8> quadrant_c3 = {1.0 / 6,
                                                      -0.008333333333333333,
                                                      0.00019841269841267654,
                                                      -2.7557319222568243e-06,
                                                      2.5052108040862444e-08,
                                                      -1.6059003934889337e-10,
                                                      7.644789743791722e-13,
                                                      -2.7412707688805834e-15};

/// sinh H within 0.3%, for M >= 0. Mikkola, Celestial Mechanics 40 (1987): a cubic in sinh(H/3).
template <class Real>
HWY_INLINE Real start_hyperbola(const Real& mean, const Real& gap) {
  const Real eccentricity = 1.0 + gap;
  const Real scale = 1.0 / (4.0 * eccentricity + 0.5);
  const Real alpha = gap * scale;
  const Real beta = 0.5 * mean * scale;
  const Real cube = beta + sqrt(beta * beta + alpha * alpha * alpha);
  const Real w = cube * rough_inverse_cube_root(cube);
  const Real root = (beta + beta) * w / (w * (w + alpha) + alpha * alpha);
  const Real square = root * root;
  const Real damping = (1.0 + 0.45 * square) * (1.0 + 4.0 * square) * eccentricity;
  const Real third = root + root * (0.071 * square * square / damping);
  return third * (3.0 + 4.0 * third * third);
}

/// sin and 1 - cos of an eccentric anomaly, or sinh and cosh - 1 of a hyperbolic one.
template <class Real>
struct Sines {
  Real sine;
  Real versine;
};

/// Moves to the root of Kepler's equation, which is `residual` short at `near`, by inverting its
/// Taylor series to fourth order. `curvature` is 1 on an ellipse and -1 on a hyperbola.
template <int curvature, class Real>
HWY_INLINE Sines<Real> correct(const Sines<Real>& near, const Real& residual, const Real& gap,
                               const Real& eccentricity) {
  const Real cosine = curvature > 0 ? 1.0 - near.versine : 1.0 + near.versine;
  const Real inverse_slope = 1.0 / (gap + eccentricity * near.versine);
  const Real newton = residual * inverse_slope;
  const Real weight = eccentricity * inverse_slope * newton;
  const Real newton_square = newton * newton;
  const Real second = weight * (0.5 * near.sine);
  const Real third = weight * newton * (cosine * (1.0 / 6));
  const Real higher =
      (2.0 - 5.0 * second) * second + 5.0 * third + (newton_square * (curvature / 12.0) - 1.0);
  const Real step = newton + newton * (second * higher - third);

  const Real square = step * step;
  const Real step_sine = step + step * (square * (-curvature / 6.0));
  const Real step_versine = square * (0.5 + square * (-curvature / 24.0));
  const Real shrink = near.sine * step_versine;
  return {near.sine + (curvature > 0 ? cosine * step_sine - shrink : cosine * step_sine + shrink),
          near.versine + (near.sine * step_sine + cosine * step_versine)};
}

template <class Real>
HWY_INLINE PlaneState<Real> solve_ellipse(const Elapsed<Real>& elapsed, const Real& period,
                                          const Real& gap) {
  const Real frequency = 1.0 / period;
  const Real motion = 2 * pi * frequency;
  const Real high = within_period(elapsed.high, period, frequency);
  const Real phase = high + elapsed.low;
  const Real from_periapsis = min(abs(phase) * motion, Real(pi));
  const Real guess = guess_anomaly(from_periapsis, gap);

  // The far half is measured from apoapsis, which is a periapsis of negative eccentricity. That
  // halves the range of the series and keeps the slow motion up there precise.
  const auto far = Real(pi / 2) < guess;
  const Real until_apoapsis =
      (0.5 * period - flip_sign(high, phase)) - flip_sign(elapsed.low, phase);
  const Real mean = select(far, max(until_apoapsis * motion, Real(-1e-4)), from_periapsis);
  const Real anomaly = select(far, pi - guess, guess);
  const Real apsis = select(far, 2.0 - gap, gap);
  const Real eccentricity = 1.0 - apsis;

  const Real square = anomaly * anomaly;
  const Real deficit = anomaly * square * polynomial(square, quadrant_c3);
  const Real residual = (mean - apsis * anomaly) - eccentricity * deficit;
  const auto [sine, versine] = correct<1, Real>(
      {anomaly - deficit, square * polynomial(square, quadrant_c2)}, residual, apsis, eccentricity);

  const Real side = pi / 2 - guess;
  const Real rate = motion / (apsis + eccentricity * versine);
  const Real minor = flip_sign(sine, phase);
  return {flip_sign(apsis - versine, side), minor, minor * rate,
          flip_sign(1.0 - versine, side) * rate};
}

/// One correction, from sinh H to better sines.
template <class Real>
HWY_INLINE Sines<Real> improve_hyperbola(const Real& sine, const Real& mean, const Real& gap) {
  const Real versine = sine * sine / (1.0 + sqrt(1.0 + sine * sine));
  const Real growth = sine + versine;
  const Real anomaly = logarithm(1.0 + growth, growth);
  const Real square = anomaly * anomaly;
  const Real excess =
      select(anomaly < pi / 2, anomaly * square * stumpff<3>(0.0 - square), sine - anomaly);
  const Real eccentricity = 1.0 + gap;
  const Real residual = (mean - gap * anomaly) - eccentricity * excess;
  return correct<-1, Real>({sine, versine}, residual, gap, eccentricity);
}

/// `period` is negative, as `ConicTerms` holds it.
template <class Real>
HWY_INLINE PlaneState<Real> solve_hyperbola(const Elapsed<Real>& elapsed, const Real& period,
                                            const Real& gap) {
  const Real motion = -2 * pi / period;
  const Real phase = elapsed.high + elapsed.low;
  const Real mean = abs(phase) * motion;
  const Real close = improve_hyperbola(start_hyperbola(mean, gap), mean, gap).sine;
  const auto [sine, versine] = improve_hyperbola(close, mean, gap);

  const Real rate = motion / (gap + (1.0 + gap) * versine);
  const Real minor = flip_sign(sine, phase);
  return {gap - versine, minor, minor * rate, (1.0 + versine) * rate};
}

}  // namespace periapse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
