// A craft as the air sees it, and the force on each piece, one at a time and in plain form.
// `Airframe` gives the same sums many times faster. Everything is in the craft's frame.
#pragma once

#include <span>

#include "core/curve_cursor.hpp"
#include "periapse/aerodynamics.hpp"

namespace periapse {

using FaceValues = std::array<double, 6>;

/// A part's drag cube.
struct Hull {
  PartIndex part = 0;
  Mat3 axes;
  Vec3 centre_of_pressure;
  Vec3 centre_of_lift;
  FaceValues area{};       // m2 that are exposed
  FaceValues bluntness{};  // the coefficient, through `Physics::drag_coefficient`
  FaceValues lift_area{};  // m2
  bool trails = false;     // an open canopy, which turns to stream behind
  FaceValues windward{};   // of a canopy: the mean cosine with which each face meets the wind

  /// Each face's area times its coefficient, which Mach number raises to `power`.
  [[nodiscard]] FaceValues drag_areas(double power) const;
};

/// A wing, or the fixed or the moving share of a control surface.
struct Panel {
  PartIndex part = 0;
  std::shared_ptr<const LiftCurves> curves;  // of the physics, or of its part's type
  Vec3 position;
  Vec3 normal;
  Vec3 swing;            // where a positive deflection turns the normal
  double range = 0;      // rad; 0 if it is fixed
  double lift_area = 0;  // m2
  double drag_area = 0;
  bool one_sided = false;
  bool perpendicular_only = false;
};

struct Surfaces {
  std::vector<DragCube> exposed;  // by part
  std::vector<OpenJoint> open_joints;
  std::vector<Hull> hulls;  // this and the next leave out what is shielded
  std::vector<Panel> panels;
  Mat3 damping;  // the torque is this times the spin times the dynamic pressure

  std::vector<Hull> carried_hulls;  // this and the next are each in its own part's frame
  std::vector<Panel> carried_panels;

  /// `carried` is by part, or empty if no servo is moving any.
  Surfaces(const Craft& craft, const std::vector<bool>& shielded,
           const std::vector<bool>& carried = {});
};

/// What depends on the Mach number and the density, and so is the same for every part.
struct FlowTerms {
  double tip = 0;  // these three include every multiplier of a cube's drag
  double surface = 0;
  double tail = 0;
  double power = 1;
  double body_lift = 0;

  FlowTerms() = default;
  FlowTerms(const Physics& physics, const LiftCurves* body_curves, const Airflow& flow);
};

/// Gives the terms of one flow after another. The physics and the curves must outlive it.
class FlowCurves {
 public:
  FlowCurves(const Physics& physics, const LiftCurves* body_curves);

  FlowTerms terms_of(const Airflow& flow);

 private:
  double drag_multiplier_;
  double lift_multiplier_;
  CurveCursor power_, by_mach_, by_reynolds_, tip_, surface_, tail_, body_lift_;
};

/// Null if there are none of that name.
const LiftCurves* find_lift_curves(const Physics& physics, std::string_view name);

struct Force {
  Vec3 drag;
  Vec3 lift;
};

/// The share of its drag area with which each face resists motion along the unit `direction`.
FaceValues face_shares(const Hull& hull, const FlowTerms& terms, Vec3 direction);

/// `velocity` is the piece's own.
Force force_on(const Hull& hull, const FaceValues& drag_areas, const FlowTerms& terms,
               const LiftCurves* body_curves, Vec3 velocity, double density);
Force force_on(const Panel& panel, Vec3 velocity, const Airflow& flow);

}  // namespace periapse
