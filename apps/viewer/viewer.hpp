// The viewer, less its window and its graphics: a session in, and a scene out, once a frame.
#pragma once

#include <algorithm>
#include <chrono>
#include <utility>

#include "scene/ground.hpp"
#include "scene/node_editor.hpp"
#include "scene/overlays.hpp"
#include "scene/rig.hpp"

namespace periapse::viewer {

enum class View : std::uint8_t { flight, map };

/// In seconds of wall time, for one frame.
struct Timing {
  double rails = 0;
  double flight = 0;
  double encounters = 0;
  double controllers = 0;
  double scene = 0;
  double orbits = 0;
  double panels = 0;
  double drawing = 0;
};

struct TimingName {
  const char* name;
  double Timing::* seconds;
};

inline constexpr std::array<TimingName, 8> timing_names = {{{"Rails", &Timing::rails},
                                                            {"Flight", &Timing::flight},
                                                            {"Encounters", &Timing::encounters},
                                                            {"Controllers", &Timing::controllers},
                                                            {"Scene", &Timing::scene},
                                                            {"Orbits", &Timing::orbits},
                                                            {"Panels", &Timing::panels},
                                                            {"OpenGL", &Timing::drawing}}};

class Stopwatch {
 public:
  /// In s since the last lap.
  double lap() {
    const auto before = std::exchange(start_, std::chrono::steady_clock::now());
    return std::chrono::duration<double>(start_ - before).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Figures of the active vessel that are too costly to work out in every frame.
struct Outlook {
  std::vector<StageReport> stages;
  std::vector<double> fuel;  // beside the stages, from 0 to 1
  std::optional<ClosestApproach> approach;
};

/// In s; a jet burns only in air.
inline double burn_time_of(const StageReport& stage) {
  return std::max(stage.vacuum.burn_time, stage.sea_level.burn_time);
}

class Viewer {
 public:
  explicit Viewer(Session own);

  /// Advances the session by `elapsed` seconds of wall time, and composes the scene.
  void step(double elapsed, Size size, double budget = infinity);

  [[nodiscard]] View view() const { return view_; }
  /// With no vessel there is only the map.
  void set_view(View view);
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

  Session session;
  NodeEditor nodes;
  Overlays overlays;
  LineMethod method = LineMethod::exact;
  bool shows_panels = true;
  std::string quicksave_path;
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
