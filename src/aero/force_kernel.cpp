#include "aero/force_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "aero/force_kernel.cpp"
#include <hwy/foreach_target.h>  // must precede every header that includes highway.h

#include <hwy/highway.h>

#include "core/extremes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace periapse::HWY_NAMESPACE {
namespace {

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

HWY_INLINE Real evaluate(const CubicSpline::Piece& piece, Real x) {
  const Real u = x - splat(piece.start);
  return (splat(piece.constant) + u * splat(piece.linear)) +
         (u * u) * (splat(piece.square) + u * splat(piece.cube));
}

/// Most parts lie along the same axes, so usually one piece serves all the lanes.
HWY_INLINE Real evaluate(const CubicSpline& curve, Real x) {
  const CubicSpline::Piece* piece = curve.pieces.data();
  const CubicSpline::Piece* const last = &curve.pieces.back();
  while (piece != last && hn::AllTrue(Tag(), x >= splat(piece[1].start))) ++piece;
  Real y = evaluate(*piece, x);
  while (piece++ != last) {
    const auto is_beyond = x >= splat(piece->start);
    if (hn::AllFalse(Tag(), is_beyond)) break;
    y = hn::IfThenElse(is_beyond, evaluate(*piece, x), y);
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

/// At the pieces from number `first` on. A pass asks for it one round ahead, so that the root and
/// the division overlap the rest of its work.
template <class Block>
HWY_INLINE Wind wind_at(const Motion& motion, const Block* blocks, VectorColumn Block::* position,
                        std::size_t first) {
  return wind_at(motion, load(blocks[first / block_width].*position, first % block_width));
}

/// Sums that are kept lane by lane, and added in a fixed order at the end.
class Tally {
 public:
  HWY_INLINE void add(std::size_t lane, const Vector& force, const Vector& torque) {
    const auto add_to = [&](Column& sum, Real value)
                            HWY_ATTR { hn::Store(load(sum, lane) + value, Tag(), &sum[lane]); };
    add_to(sums_[0], force.x);
    add_to(sums_[1], force.y);
    add_to(sums_[2], force.z);
    add_to(sums_[3], torque.x);
    add_to(sums_[4], torque.y);
    add_to(sums_[5], torque.z);
  }

  [[nodiscard]] HWY_INLINE Load total() const {
    return {{total(0), total(1), total(2)}, {total(3), total(4), total(5)}};
  }

  HWY_INLINE Tally() {
#pragma GCC unroll 6
    for (Column& sum : sums_) {
#pragma GCC unroll 8
      for (std::size_t lane = 0; lane < block_width; lane += width)
        hn::Store(splat(0), Tag(), &sum[lane]);
    }
  }

 private:
  [[nodiscard]] HWY_INLINE double total(std::size_t index) const {
    const Column& sum = sums_[index];
    return ((sum[0] + sum[4]) + (sum[2] + sum[6])) + ((sum[1] + sum[5]) + (sum[3] + sum[7]));
  }

  alignas(64) std::array<Column, 6> sums_;
};

/// What the faces of a hull add up to. A face resists by its area times `surface`, and by the size
/// of its cosine with the motion times `tip` or `tail` in place of that.
struct Exposure {
  Real whole;    // the drag areas
  Real facing;   // each times the size of its cosine
  Real leading;  // each times its cosine
  Vector push;   // before `HullFactors::lift`

  /// Adds the two faces across one axis.
  HWY_INLINE void add(const HullBlock& block, std::size_t lane, std::size_t index,
                      const Vector& direction, Real progress, const CubicSpline& lift) {
    const Vector axis = load(block.axes[index], lane);
    const Real along = dot(direction, axis);
    const OppositeFaces& drag = block.drag_area[index];
    const Real sum = load(drag.sum, lane) + progress * load(drag.sum_step, lane);
    whole = whole + sum;
    facing = facing + hn::Abs(along) * sum;
    leading = leading +
              along * (load(drag.difference, lane) + progress * load(drag.difference_step, lane));
    const Real lift_area = hn::IfThenElse(along > splat(0), load(block.lift_area[2 * index], lane),
                                          load(block.lift_area[2 * index + 1], lane));
    push = push + axis * (along * lift_area * evaluate(lift, hn::Abs(along)));
  }
};

}  // namespace

Load hull_pass(const HullBlock* blocks, std::size_t count, const Motion& motion,
               const HullFactors& factors, const CubicSpline& curve) {
  const double ends = (factors.tip + factors.tail) / 2 - factors.surface;
  const double bias = (factors.tip - factors.tail) / 2;
  Tally tally;
  Wind next = wind_at(motion, blocks, &HullBlock::centre_of_pressure, 0);
  for (std::size_t first = 0; first < count; first += width) {
    const Wind wind = next;
    if (first + width < count)
      next = wind_at(motion, blocks, &HullBlock::centre_of_pressure, first + width);
    const HullBlock& block = blocks[first / block_width];
    const std::size_t lane = first % block_width;
    const Vector position = load(block.centre_of_pressure, lane);
    Exposure faces{splat(0), splat(0), splat(0), splat(Vec3{})};
#pragma GCC unroll 3
    for (std::size_t axis = 0; axis < 3; ++axis)
      faces.add(block, lane, axis, wind.direction, splat(factors.progress), curve);
    const Real drag_area = faces.whole * splat(factors.surface) + faces.facing * splat(ends) +
                           faces.leading * splat(bias);
    const Vector& push = faces.push;
    const Vector drag = wind.direction * hn::Neg(drag_area * wind.speed_squared);
    const Vector lift = (wind.direction * dot(push, wind.direction) - push) *
                        (wind.speed_squared * splat(factors.lift));
    tally.add(lane, drag + lift,
              cross(position, drag) + cross(load(block.centre_of_lift, lane), lift));
  }
  return tally.total();
}

Load panel_pass(const PanelBlock* blocks, std::size_t count, const Motion& motion,
                const PanelFactors& factors, const CubicSpline& lift, const CubicSpline& drag) {
  Tally tally;
  Wind next = wind_at(motion, blocks, &PanelBlock::position, 0);
  for (std::size_t first = 0; first < count; first += width) {
    const Wind wind = next;
    if (first + width < count) next = wind_at(motion, blocks, &PanelBlock::position, first + width);
    const PanelBlock& block = blocks[first / block_width];
    const std::size_t lane = first % block_width;
    const Vector position = load(block.position, lane);
    const Vector normal = load(block.normal, lane);
    const Real facing = dot(wind.direction, normal);
    const Real attack = greater(facing, load(block.least_attack, lane));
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

CubicSpline::CubicSpline(const KeyCurve& curve) {
  pieces[0].constant = curve(-infinity);
  for (std::size_t i = 1; i < curve.keys.size(); ++i) {
    const KeyCurve::Key& left = curve.keys[i - 1];
    const KeyCurve::Key& right = curve.keys[i];
    const double run = right.x - left.x;
    if (!(run > 0)) continue;  // two keys at one place make a step
    const double chord = (right.y - left.y) / run;
    pieces.push_back({left.x, left.y, left.slope_out,
                      (3 * chord - 2 * left.slope_out - right.slope_in) / run,
                      (left.slope_out + right.slope_in - 2 * chord) / (run * run)});
  }
  if (!curve.keys.empty()) pieces.push_back({curve.keys.back().x, curve.keys.back().y, 0, 0, 0});
}

Load sum_hulls(std::span<const HullBlock> blocks, std::size_t count, const Motion& motion,
               const HullFactors& factors, const CubicSpline& lift) {
  if (count == 0) return {};
  return HWY_DYNAMIC_DISPATCH(hull_pass)(blocks.data(), count, motion, factors, lift);
}

Load sum_panels(std::span<const PanelBlock> blocks, std::size_t count, const Motion& motion,
                const PanelFactors& factors, const CubicSpline& lift, const CubicSpline& drag) {
  return HWY_DYNAMIC_DISPATCH(panel_pass)(blocks.data(), count, motion, factors, lift, drag);
}

}  // namespace periapse
#endif
