#pragma once

#include "charts/globe.hpp"
#include "charts/scene_view.hpp"

namespace periapse {

/// The section of a body, its sea and its air by the vertical plane of a scene.
class SceneBackdrop {
 public:
  SceneBackdrop(const World& world, const VesselStatus& vessel, const SceneView& view);

  /// At an altitude in m; that of space above the air.
  [[nodiscard]] Colour sky_colour(double altitude) const;

  /// Where the section meets the ground or the sea, below a point as the view shows it.
  [[nodiscard]] Pixel surface_toward(Vec3 point) const;

  void draw_sky(Canvas& canvas) const;
  void draw_ground(Canvas& canvas) const;

 private:
  /// The vertical, this many radians to the right of the vessel's.
  [[nodiscard]] Vec3 vertical_at(double angle) const;
  [[nodiscard]] Pixel pixel_at(Vec3 vertical, double altitude) const;
  /// The part in view of the circle at an altitude, from left to right.
  [[nodiscard]] std::vector<Pixel> arc_at(double altitude) const;
  void fill_between(Canvas& canvas, std::vector<Pixel> top, double floor, Colour colour) const;
  void draw_meridians(Canvas& canvas, Colour colour) const;

  TurnedGround ground_;
  SceneView view_;
  Vec3 position_;  // of the vessel, from the body's centre
  SurfacePoint place_;
  double half_angle_;  // rad, to either side of the vessel, that may be in view
  double lowest_;      // m; no altitude in view is outside these
  double highest_;
};

}  // namespace periapse
