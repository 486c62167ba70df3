// What the keys and the mouse do. They are the game's, where it has one for the job.
#pragma once

#include <functional>

#include "viewer.hpp"

namespace periapse::viewer {

struct KeyHelp {
  const char* keys;
  const char* purpose;
  const char* browser_keys = keys;
};

std::span<const KeyHelp> key_help();

/// Keys are GLFW's codes.
void press_key(Viewer& viewer, int key);
void hold_keys(Viewer& viewer, const std::function<bool(int key)>& is_down, double elapsed);

/// Turns the mouse's state in each frame into clicks and drags.
class Mouse {
 public:
  struct Reading {
    Pixel pixel;
    bool left = false;
    bool right = false;
    bool is_double_click = false;
    double wheel = 0;
    bool is_over_panel = false;
  };

  void update(Viewer& viewer, const Reading& now);

 private:
  Reading last_;
  std::optional<Pixel> pressed_at_;  // while a button that went down on the scene is held
  bool has_dragged_ = false;
};

/// The point of the active vessel's path that a click at this pixel would mean.
std::optional<LegPoint> point_under(const Viewer& viewer, Pixel pixel);

}  // namespace periapse::viewer
