// The viewer in a page's canvas.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "keyboard.hpp"
#include "live_frame.hpp"

namespace periapse::web {

/// How one frame is to be drawn.
struct Surface {
  double width = 0;  // CSS px
  double height = 0;
  double pixel_ratio = 1;  // of the canvas's own pixels, to those
  double scene_ratio = 1;  // of the scene's, which is stretched to fit
  bool is_smoothed = true;
};

/// Where the pilot is to go. With no body, it is `periapse fly` with no `--to`.
struct Trip {
  std::string body;
  double orbit = 0;  // m of altitude; 0 for the pilot's own choice
  bool lands = false;
  bool returns = false;
  std::uint32_t dock = 0;  // the id of a vessel, or 0
};

/// What fails throws, and changes nothing. Input needs the graphics to have been started.
class Player {
 public:
  /// Opens a file of Emscripten's file system, or a built-in name.
  explicit Player(const std::string& input);
  void open(const std::string& input);

  /// In the WebGL context of the element #view. Call it again once a lost context is restored.
  void start_graphics();
  void frame(double elapsed, Surface surface);

  bool key(const std::string& code, bool is_down) { return keyboard_.set(code, is_down); }
  [[nodiscard]] bool is_key_held() const { return keyboard_.is_any_held(); }
  void release_keys() { keyboard_.release_all(); }
  /// Ends a press of the pointer with no click, as when a second finger makes it a pinch.
  void cancel_press();

  void fly(const Trip& trip);
  /// Whether the pilot would accept it. The flight may still fail.
  [[nodiscard]] bool can_fly(const Trip& trip) const { return static_cast<bool>(plan(trip)); }
  /// Whether the vessel is an aeroplane, whose plainest trip is a cruise and not an orbit.
  [[nodiscard]] bool cruises() const;
  /// The vessel's id as the command shows it.
  void choose_vessel(std::uint32_t id);
  /// The map frames the vessel's path.
  void show_map(bool shows);
  void set_throttle(double throttle);

  [[nodiscard]] viewer::Viewer& viewer() { return *viewer_; }

 private:
  [[nodiscard]] Result<Mission> plan(const Trip& trip) const;

  std::unique_ptr<viewer::Viewer> viewer_;
  std::optional<viewer::Display> display_;
  viewer::Mouse mouse_;
  Keyboard keyboard_;
  double font_scale_ = 0;  // 0 if the fonts are not yet those of this world
};

}  // namespace periapse::web
