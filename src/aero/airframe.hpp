#pragma once

#include "aero/force_kernel.hpp"
#include "aero/surfaces.hpp"

namespace periapse {

/// A craft's surfaces, laid out for the force pass. It must be made anew when joints, deployment or
/// shielding change; a load then costs no allocation and no search.
class Airframe {
 public:
  Airframe(const Craft& craft, const std::vector<bool>& shielded,
           const std::vector<bool>& carried = {});

  /// With the torque about `centre`, which is the point whose velocity `flow` gives.
  Load load(const Airflow& flow, Vec3 centre);

  [[nodiscard]] const Surfaces& surfaces() const { return surfaces_; }

  /// The panels that can move, as indices into `surfaces().panels`.
  [[nodiscard]] std::span<const std::size_t> flaps() const { return flaps_; }
  /// Turns one of `flaps` to this share of its range, from -1 to 1.
  void deflect(std::size_t panel, double share);

 private:
  /// The panels that share a set of curves.
  struct PanelGroup {
    const LiftCurves* curves;
    CubicSpline lift;
    CubicSpline drag;
    CurveCursor lift_by_mach;
    CurveCursor drag_by_mach;
    std::vector<PanelBlock> blocks = {};
    std::size_t count = 0;
    PanelFactors factors = {};  // of the present load
  };

  /// On rung k, a face's drag area is its `area` times its `ratio` to the power of k.
  struct DragLadder {
    std::array<Column, 6> area;
    std::array<Column, 6> ratio;
  };

  void add_hull(std::size_t index);
  void add_panel(const Panel& panel);
  void tabulate_drag(double rung);

  std::shared_ptr<const Physics> physics_;
  FlowCurves flow_curves_;
  Surfaces surfaces_;
  std::size_t fixed_hulls_ = 0;  // they come first, and are in the blocks; the rest trail
  std::vector<HullBlock> hull_blocks_;
  std::vector<DragLadder> ladders_;  // by block
  CubicSpline body_lift_;
  double rung_ = -infinity;  // for which the drag areas are tabulated
  std::vector<PanelGroup> groups_;
  std::vector<std::pair<std::size_t, std::size_t>>
      panel_slots_;  // each panel's group, and its place there
  std::vector<std::size_t> flaps_;
};

}  // namespace periapse
