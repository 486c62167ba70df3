// Puts a viewer's scene and panels into a framebuffer, in whatever context is current.
#pragma once

#include "render/renderer.hpp"
#include "ui/panels.hpp"

namespace periapse::viewer {

class Display {
 public:
  /// The fonts get the letters of the world's names, at `scale` pixels to a point.
  explicit Display(const World& world, float scale = 1);
  Display(const Display&) = delete;
  Display& operator=(const Display&) = delete;
  ~Display();

  /// Call it between ImGui::NewFrame and the next, after `Viewer::step`.
  void draw(Viewer& viewer, GLuint framebuffer);

  /// With no window. Panels find their sizes over a few frames, which this spends unseen.
  void settle(Viewer& viewer, Size size);
  /// With no window: steps the viewer, and draws it.
  void draw_offscreen(Viewer& viewer, const gl::Target& target, double elapsed);

  [[nodiscard]] const Renderer& renderer() const { return renderer_; }

 private:
  void lay_out_panels(Viewer& viewer);

  Renderer renderer_;
  ui::Wishes wishes_;
  std::optional<Timing> smoothed_;
};

/// Until it is closed.
void run_window(Viewer& viewer, Size size);

}  // namespace periapse::viewer
