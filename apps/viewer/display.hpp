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

  /// For another world or scale, between frames.
  void reload_fonts(const World& world, float scale);

  /// Call it after ImGui::NewFrame and `Viewer::step`. The scene is stretched to fit.
  void draw(Viewer& viewer, GLuint framebuffer, int samples);

  /// With no window. Panels find their sizes over a few frames, which this spends unseen.
  void settle(Viewer& viewer, Size size);
  /// With no window: steps the viewer, and draws it.
  void draw_offscreen(Viewer& viewer, const gl::Target& target, double elapsed);

  [[nodiscard]] const Renderer& renderer() const { return renderer_; }

 private:
  void draw_scene(const Viewer& viewer, GLuint framebuffer, int samples);
  void lay_out_panels(Viewer& viewer);

  Renderer renderer_;
  std::optional<gl::Target> coarse_;  // for a scene that has fewer pixels than the framebuffer
  ui::Wishes wishes_;
  Timing smoothed_;
  double frames_drawn_ = 0;
};

}  // namespace periapse::viewer
