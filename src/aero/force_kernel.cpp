#include "aero/force_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "aero/force_kernel.cpp"
#include <hwy/foreach_target.h>  // must precede every header that includes highway.h

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace periapse::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<double, block_width>;
using Real = hn::Vec<Tag>;
constexpr std::size_t width = hn::MaxLanes(Tag());

HWY_INLINE Real splat(double value) { return hn::Set(Tag(), value); }
HWY_INLINE Real load(const Column& column, std::size_t lane) {
  return hn::Load(Tag(), &column[lane]);
}

struct Vector {
  Real x, y, z;
};

HWY_INLINE Vector splat(Vec3 v) { return {splat(v.x), splat(v.y), splat(v.z)}; }
HWY_INLINE Vector load(const VectorColumn& column, std::size_t lane) {
  return {load(column[0], lane), load(column[1], lane), load(column[2], lane)};
}
HWY_INLINE Vector operator+(const Vector& a, const Vector& b) {
  return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Vector operator-(const Vector& a, const Vector& b) {
  return {a.x - b.x, a.y - b.y, a.z - b.z};
}
HWY_INLINE Vector operator*(const Vector& a, Real scale) {
  return {a.x * scale, a.y * scale, a.z * scale};
}
HWY_INLINE Real dot(const Vector& a, const Vector& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
HWY_INLINE Vector cross(const Vector& a, const Vector& b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

HWY_INLINE Real evaluate(const CubicSum& curve, Real x) {
  Real y = splat(curve.first);
  for (const CubicSum::Term& term : curve.terms) {
    if (hn::AllFalse(Tag(), x > splat(term.start))) break;
    const Real u = hn::Min(hn::ZeroIfNegative(x - splat(term.start)), splat(term.run));
    y = y + u * (splat(term.linear) + u * (splat(term.square) + u * splat(term.cube)));
  }
  return y;
}

struct Wind {
  Vector direction;  // of the piece's motion; zero if it is still
  Real speed_squared;
};

HWY_INLINE Wind wind_at(const Motion& motion, const Vector& position) {
  const Vector velocity = splat(motion.velocity) + cross(splat(motion.spin), position);
  const Real speed_squared = dot(velocity, velocity);
  return {velocity * (splat(1) / hn::Sqrt(speed_squared + splat(1e-200))), speed_squared};
}

/// Sums that are kept lane by lane, and added in a fixed order at the end.
class Tally {
 public:
  HWY_INLINE void add(std::size_t lane, const Vector& force, const Vector& torque) {
    const std::array values = {force.x, force.y, force.z, torque.x, torque.y, torque.z};
    for (std::size_t i = 0; i < values.size(); ++i)
      hn::Store(load(sums_[i], lane) + values[i], Tag(), &sums_[i][lane]);
  }

  [[nodiscard]] HWY_INLINE Load total() const {
    return {{total(0), total(1), total(2)}, {total(3), total(4), total(5)}};
  }

 private:
  [[nodiscard]] HWY_INLINE double total(std::size_t index) const {
    const Column& sum = sums_[index];
    return ((sum[0] + sum[4]) + (sum[2] + sum[6])) + ((sum[1] + sum[5]) + (sum[3] + sum[7]));
  }

  alignas(64) std::array<Column, 6> sums_{};
};

HWY_INLINE Real drag_area_of(const HullBlock& block, std::size_t lane, std::size_t face,
                             double progress) {
  const Real low = load(block.drag_area[face], lane);
  return low + splat(progress) * (load(block.next_drag_area[face], lane) - low);
}

struct FacePair {
  Real drag;  // both per unit of speed squared
  Real push;  // along the axis, before `HullFactors::lift`
};

/// The two faces across one axis, where `along` is the cosine of the motion with it.
HWY_INLINE FacePair face_pair(const HullBlock& block, std::size_t lane, std::size_t face,
                              Real along, const HullFactors& factors, const CubicSum& lift) {
  const Real plus = drag_area_of(block, lane, face, factors.progress);
  const Real minus = drag_area_of(block, lane, face + 1, factors.progress);
  const auto plus_leads = along > splat(0);
  const Real facing = hn::Abs(along);
  const Real ends = hn::IfThenElse(plus_leads, plus, minus) * splat(factors.tip - factors.surface) +
                    hn::IfThenElse(plus_leads, minus, plus) * splat(factors.tail - factors.surface);
  const Real lift_area = hn::IfThenElse(plus_leads, load(block.lift_area[face], lane),
                                        load(block.lift_area[face + 1], lane));
  return {(plus + minus) * splat(factors.surface) + facing * ends,
          along * lift_area * evaluate(lift, facing)};
}

}  // namespace

Load hull_pass(const HullBlock* blocks, std::size_t count, const Motion& motion,
               const HullFactors& factors, const CubicSum& curve) {
  Tally tally;
  for (std::size_t first = 0; first < count; first += width) {
    const HullBlock& block = blocks[first / block_width];
    const std::size_t lane = first % block_width;
    const Vector position = load(block.centre_of_pressure, lane);
    const Wind wind = wind_at(motion, position);
    Real drag_area = splat(0);
    Vector push = splat(Vec3{});
#pragma GCC unroll 3
    for (std::size_t i = 0; i < 3; ++i) {
      const Vector axis = load(block.axes[i], lane);
      const FacePair pair =
          face_pair(block, lane, 2 * i, dot(wind.direction, axis), factors, curve);
      drag_area = drag_area + pair.drag;
      push = push + axis * pair.push;
    }
    const Vector drag = wind.direction * hn::Neg(drag_area * wind.speed_squared);
    const Vector lift = (wind.direction * dot(push, wind.direction) - push) *
                        (wind.speed_squared * splat(factors.lift));
    tally.add(lane, drag + lift,
              cross(position, drag) + cross(load(block.centre_of_lift, lane), lift));
  }
  return tally.total();
}

Load panel_pass(const PanelBlock* blocks, std::size_t count, const Motion& motion,
                const PanelFactors& factors, const CubicSum& lift, const CubicSum& drag) {
  Tally tally;
  for (std::size_t first = 0; first < count; first += width) {
    const PanelBlock& block = blocks[first / block_width];
    const std::size_t lane = first % block_width;
    const Vector position = load(block.position, lane);
    const Vector normal = load(block.normal, lane);
    const Wind wind = wind_at(motion, position);
    const Real facing = dot(wind.direction, normal);
    const Real attack = hn::Max(facing, load(block.least_attack, lane));
    const Real push = hn::CopySign(splat(1), attack) * load(block.lift_area, lane) *
                      evaluate(lift, hn::Abs(attack)) * splat(factors.lift);
    const Real along =
        push * facing * load(block.perpendicular, lane) -
        load(block.drag_area, lane) * evaluate(drag, hn::Abs(attack)) * splat(factors.drag);
    const Vector force = (wind.direction * along - normal * push) * wind.speed_squared;
    tally.add(lane, force, cross(position, force));
  }
  return tally.total();
}

}  // namespace periapse::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace periapse {

HWY_EXPORT(hull_pass);
HWY_EXPORT(panel_pass);

CubicSum::CubicSum(const KeyCurve& curve) : first(curve(-infinity)) {
  for (std::size_t i = 1; i < curve.keys.size(); ++i) {
    const KeyCurve::Key& left = curve.keys[i - 1];
    const KeyCurve::Key& right = curve.keys[i];
    // Two keys at one place make a step.
    const double run = std::max(right.x - left.x, 1e-12);
    const double chord = (right.y - left.y) / run;
    terms.push_back({left.x, run, left.slope_out,
                     (3 * chord - 2 * left.slope_out - right.slope_in) / run,
                     (left.slope_out + right.slope_in - 2 * chord) / (run * run)});
  }
}

Load sum_hulls(std::span<const HullBlock> blocks, std::size_t count, const Motion& motion,
               const HullFactors& factors, const CubicSum& lift) {
  return HWY_DYNAMIC_DISPATCH(hull_pass)(blocks.data(), count, motion, factors, lift);
}

Load sum_panels(std::span<const PanelBlock> blocks, std::size_t count, const Motion& motion,
                const PanelFactors& factors, const CubicSum& lift, const CubicSum& drag) {
  return HWY_DYNAMIC_DISPATCH(panel_pass)(blocks.data(), count, motion, factors, lift, drag);
}

}  // namespace periapse
#endif
