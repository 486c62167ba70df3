// Everything that is drawn over the scene, with Dear ImGui.
#pragma once

#include "ui/widgets.hpp"
#include "viewer.hpp"

namespace periapse::viewer::ui {

/// What the autopilot's menu remembers.
struct Wishes {
  double altitude = 80;    // km
  double inclination = 0;  // degrees
};

void draw_menu_bar(Viewer& viewer, Wishes& wishes);

/// The orbit, the altitude, the stages, the journal and the replay's slider.
void draw_readouts(Viewer& viewer);
/// For a phone: one strip of the chief figures, the journal's last line, and a small navball.
void draw_compact_readouts(Viewer& viewer);
void draw_navball(Viewer& viewer, const VesselStatus& vessel, const Instruments& gauges);

inline std::string duration_text(const World& world, double seconds) {
  return format_duration(std::round(seconds), world.system().calendar());
}

/// ImGui counts in points, and the scene in pixels, of which it may have more or fewer.
inline float pixels_per_point(const Viewer& viewer) {
  return static_cast<float>(viewer.scene().lens.size().width) /
         std::max(ImGui::GetIO().DisplaySize.x, 1.0F);
}

/// Labels, nodes, and what is under the mouse.
void draw_markers(const Viewer& viewer);

/// The selected node, the overlays' legends and the keys.
void draw_side_panel(Viewer& viewer, const Timing& timing);

}  // namespace periapse::viewer::ui
