// The force pass: pieces in blocks of eight, term by term, on the widest instruction set at hand.
// Each of the eight lanes keeps its own sum, so all instruction sets give the same bits.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "aero/load.hpp"
#include "periapse/key_curve.hpp"
#include "periapse/math.hpp"

namespace periapse {

inline constexpr std::size_t block_width = 8;

using Column = std::array<double, block_width>;
using VectorColumn = std::array<Column, 3>;

inline void set_lane(VectorColumn& column, std::size_t lane, Vec3 value) {
  column[0][lane] = value.x;
  column[1][lane] = value.y;
  column[2][lane] = value.z;
}

/// The drag areas of the faces across one axis, at one power of the coefficients, and what the next
/// power adds to them. The difference is the positive face's less the other's.
struct OppositeFaces {
  Column sum, sum_step, difference, difference_step;
};

/// Unused lanes are zero, and feel nothing.
struct alignas(64) HullBlock {
  VectorColumn centre_of_pressure;
  VectorColumn centre_of_lift;
  std::array<VectorColumn, 3> axes;
  std::array<OppositeFaces, 3> drag_area;
  std::array<Column, 6> lift_area;
};

struct alignas(64) PanelBlock {
  VectorColumn position;
  VectorColumn normal;
  Column lift_area;
  Column drag_area;
  Column least_attack;   // 0 if it is one-sided, or else -1
  Column perpendicular;  // 1 if its lift has no part along the flow, or else 0
};

/// A `KeyCurve` as cubics in the distance from where each starts. The first and the last are level.
struct CubicSpline {
  struct Piece {
    double start, constant, linear, square, cube;
  };

  std::vector<Piece> pieces = {Piece{}};

  CubicSpline() = default;
  explicit CubicSpline(const KeyCurve& curve);
};

/// The motion of the craft's origin through the air, in the craft's frame.
struct Motion {
  Vec3 velocity;
  Vec3 spin;
};

/// Each factor includes half the density.
struct HullFactors {
  double tip, surface, tail, lift;
  double progress;  // from one power of the coefficients to the next
};

struct PanelFactors {
  double lift, drag;
};

/// Both give the torque about the craft's origin. There must be a panel.
Load sum_hulls(std::span<const HullBlock> blocks, std::size_t count, const Motion& motion,
               const HullFactors& factors, const CubicSpline& lift);
Load sum_panels(std::span<const PanelBlock> blocks, std::size_t count, const Motion& motion,
                const PanelFactors& factors, const CubicSpline& lift, const CubicSpline& drag);

}  // namespace periapse
