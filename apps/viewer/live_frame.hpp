// One frame with a player at it, in a window or in a browser's canvas.
#pragma once

#include <functional>
#include <vector>

#include "display.hpp"
#include "input.hpp"

namespace periapse::viewer {

struct LiveFrame {
  double elapsed = 0;  // s of wall time since the last
  Size scene_size;
  int samples = Renderer::full_samples;
  std::vector<int> presses;  // GLFW's codes, since the last frame
  std::function<bool(int key)> is_down;
};

/// Reads the keys and ImGui's mouse, advances the world, and draws into the default framebuffer.
/// ImGui must have been given its input and the display's size.
void play_frame(Viewer& viewer, Display& display, Mouse& mouse, const LiveFrame& frame);

}  // namespace periapse::viewer
