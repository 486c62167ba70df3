// Bodies as the camera sees them: shaded, and in the way of what is behind.
#pragma once

#include <memory>
#include <optional>
#include <span>

#include "charts/canvas.hpp"
#include "lines/frustum.hpp"
#include "periapse/world.hpp"

namespace periapse {

/// A body's ground and sea as they are turned at one time. Directions are non-rotating unit
/// vectors.
class TurnedGround {
 public:
  TurnedGround(const World& world, BodyId body, Time time);

  [[nodiscard]] const Body& body() const { return *body_; }
  [[nodiscard]] const GroundModel& model() const { return *model_; }
  [[nodiscard]] GroundPoint at(Vec3 up) const;
  /// In m from the centre, of the ground or of the sea that covers it.
  [[nodiscard]] double radius_at(Vec3 up) const { return radius_of(model_->at(turn_ * up).height); }
  [[nodiscard]] double least_radius() const { return radius_of(model_->lowest()); }
  [[nodiscard]] double most_radius() const { return radius_of(model_->highest()); }

 private:
  [[nodiscard]] double radius_of(double height) const;

  const World* world_;
  const Body* body_;
  std::shared_ptr<const GroundModel> model_;
  Rotation turn_;  // into the axes that turn with the body
};

struct Globe {
  TurnedGround ground;
  Vec3 centre;          // from the eye
  Vec3 sunward;         // unit; zero for a star
  double pixel_radius;  // near the middle of the screen

  /// Whether the body lies between the eye and `point`, which is also given from the eye.
  [[nodiscard]] bool hides(Vec3 point) const;
};

/// Casts a ray through each pixel, so the outline is true from any distance. None if out of view.
std::optional<Canvas::Image> paint_globe(const Globe& globe, const Frustum& frustum, int width,
                                         int height, Executor* executor = nullptr);

/// The stretches of a run that no globe hides.
std::vector<std::vector<Pixel>> unhidden_parts(std::span<const LineVertex> run,
                                               std::span<const Globe> globes,
                                               const Frustum& frustum);

}  // namespace periapse
