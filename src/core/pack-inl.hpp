// `Pack`: a few lanes, for long formulas, and vectors and rotations of those. Each operation has
// the order of its twin on `Vec3`, `Mat3` or `Rotation`, so a template gives the same bits on both.
#if defined(PERIAPSE_CORE_PACK_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef PERIAPSE_CORE_PACK_INL
#undef PERIAPSE_CORE_PACK_INL
#else
#define PERIAPSE_CORE_PACK_INL
#endif

#include <type_traits>

#include "core/lanes-inl.hpp"
#include "core/vectors.hpp"
#include "periapse/rotation.hpp"

HWY_BEFORE_NAMESPACE();
namespace periapse::HWY_NAMESPACE {

/// Two registers hide most of the latency, and more would only be spilled.
using Pack = BasicLanes<double, Tag, std::min<std::size_t>(2 * register_width, 8)>;

struct PackVec {
  Pack x, y, z;
};

struct PackMatrix {
  PackVec x, y, z;
};

struct PackRotation {
  PackVec vector;
  Pack scalar;

  [[nodiscard]] HWY_INLINE PackRotation inverse() const {
    return {{-vector.x, -vector.y, -vector.z}, scalar};
  }
};

// `Real` is double or `Pack`.
template <class Real>
using VecOf = std::conditional_t<std::is_same_v<Real, double>, Vec3, PackVec>;
template <class Real>
using MatrixOf = std::conditional_t<std::is_same_v<Real, double>, Mat3, PackMatrix>;
template <class Real>
using RotationOf = std::conditional_t<std::is_same_v<Real, double>, Rotation, PackRotation>;

HWY_INLINE PackVec operator+(const PackVec& a, const PackVec& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE PackVec operator-(const PackVec& a, const PackVec& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE PackVec operator-(const PackVec& a) { return {-a.x, -a.y, -a.z}; }
HWY_INLINE PackVec operator*(const PackVec& a, const Pack& scale) {
  return {a.x * scale, a.y * scale, a.z * scale};
}
HWY_INLINE PackVec times(const PackVec& a, const PackVec& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
HWY_INLINE Pack dot(const PackVec& a, const PackVec& b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}
HWY_INLINE PackVec cross(const PackVec& a, const PackVec& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
HWY_INLINE Pack length(const PackVec& a) { return sqrt(dot(a, a)); }
HWY_INLINE Pack sum_of_sizes(const PackVec& a) { return abs(a.x) + abs(a.y) + abs(a.z); }

HWY_INLINE PackVec operator*(const PackMatrix& m, const PackVec& v) {
  return m.x * v.x + m.y * v.y + m.z * v.z;
}
HWY_INLINE PackVec operator*(const PackRotation& r, const PackVec& v) {
  const PackVec twice = cross(r.vector, v) * 2;
  return v + twice * r.scalar + cross(r.vector, twice);
}
HWY_INLINE PackRotation operator*(const PackRotation& a, const PackRotation& b) {
  return {b.vector * a.scalar + a.vector * b.scalar + cross(a.vector, b.vector),
          a.scalar * b.scalar - dot(a.vector, b.vector)};
}

// The rest are written once, for either kind of number.

template <class Real>
HWY_INLINE Real clamp_between(const Real& x, double low, double high) {
  return min(max(x, low), high);
}

template <class Mask, class Vec>
HWY_INLINE Vec select_each(const Mask& condition, const Vec& yes, const Vec& no) {
  return {select(condition, yes.x, no.x), select(condition, yes.y, no.y),
          select(condition, yes.z, no.z)};
}

/// By the transpose, which undoes a rotation.
template <class Matrix, class Vec>
HWY_INLINE Vec turn_back(const Matrix& matrix, const Vec& v) {
  return {dot(matrix.x, v), dot(matrix.y, v), dot(matrix.z, v)};
}

}  // namespace periapse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
