// The viewer, less its window and its graphics: a session in, and a scene out, once a frame.
#pragma once

#include "play/outlook.hpp"
#include "scene/ground.hpp"
#include "scene/node_editor.hpp"
#include "scene/overlays.hpp"
#include "scene/rig.hpp"
#include "timing.hpp"

namespace periapse::viewer {

enum class View : std::uint8_t { flight, map };

class Viewer {
 public:
  explicit Viewer(PlaySession own);

  /// Advances the session by `elapsed` seconds of wall time, and composes the scene.
  void step(double elapsed, Size size, double budget = infinity);
  /// Fits the ground to that scene, in about `budget` s. Only drawing needs it.
  void lay_ground(double budget = infinity);

  [[nodiscard]] View view() const { return view_; }
  /// With no vessel there is only the map.
  void set_view(View view);
  void switch_view() { set_view(view_ == View::map ? View::flight : View::map); }
  /// What the present view looks at.
  [[nodiscard]] Subject focus() const;
  /// In the map, from a distance that suits it.
  void look_at(const Subject& subject);
  /// Makes it the active vessel, and looks at it.
  void fly(VesselId id);
  void quickload();
  [[nodiscard]] Rig& rig() { return view_ == View::map ? map_rig_ : flight_rig_; }
  /// By this factor of the distance to the focus, or to its surface.
  void zoom(double factor);

  [[nodiscard]] const Models& models() const { return models_; }
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const Ground& ground() const { return ground_; }
  [[nodiscard]] const Map& map() const { return map_; }
  [[nodiscard]] const Findings& findings() const { return findings_; }
  [[nodiscard]] const Outlook& outlook() const { return outlook_; }
  [[nodiscard]] bool is_over_budget() const { return is_over_budget_; }

  PlaySession session;
  NodeEditor nodes;
  Overlays overlays;
  LineMethod method = LineMethod::exact;
  bool shows_panels = true;
  bool has_small_screen = false;  // so only the chief readings are shown, and no menus
  /// A browser needs Tab, and closes its page on Ctrl+W, so F and C then stand in for those.
  bool is_in_browser = false;
  std::string quicksave_path;
  bool forces_quicksave = false;
  std::optional<Time> seek;  // where a replay is to go before the next frame
  Timing timing;

 private:
  void follow_world();
  void refresh_outlook(double elapsed);
  void compose(Size size);
  [[nodiscard]] double flight_distance() const;
  [[nodiscard]] double map_distance() const;

  View view_ = View::flight;
  Subject map_focus_;  // with none, the active vessel
  Rig flight_rig_;
  Rig map_rig_;

  std::uint64_t generation_ = 0;  // of the session, when the models were built
  Models models_;
  Scene scene_;
  Ground ground_;
  Map map_;
  Findings findings_;
  Outlook outlook_;
  double outlook_age_ = infinity;  // s
  bool is_over_budget_ = false;
};

}  // namespace periapse::viewer
