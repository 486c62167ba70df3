// Bodies as the camera sees them: shaded, and in the way of what is behind.
#pragma once

#include <optional>
#include <span>

#include "charts/canvas.hpp"
#include "lines/frustum.hpp"
#include "periapse/system.hpp"

namespace periapse {

struct Globe {
  const Body* body = nullptr;
  Vec3 centre;          // from the eye
  Vec3 sunward;         // unit; zero for a star
  double pixel_radius;  // near the middle of the screen

  /// Whether the body lies between the eye and `point`, which is also given from the eye.
  [[nodiscard]] bool hides(Vec3 point) const;
};

/// Casts a ray through each pixel, so the outline is true from any distance. None if out of view.
std::optional<Canvas::Image> paint_globe(const Globe& globe, const Frustum& frustum, int width,
                                         int height);

/// The stretches of a run that no globe hides.
std::vector<std::vector<Pixel>> unhidden_parts(std::span<const LineVertex> run,
                                               std::span<const Globe> globes,
                                               const Frustum& frustum);

}  // namespace periapse
