#include "live_frame.hpp"

#include <algorithm>

namespace periapse::viewer {
namespace {

constexpr double longest_frame = 0.5;  // s; after a stall, time does not leap
constexpr double least_budget = 0.01;  // s for the world in each frame
constexpr double most_budget = 0.05;
constexpr double least_ground_budget = 0.004;  // s for building chunks in each frame
constexpr double most_ground_budget = 0.1;

void read_input(Viewer& viewer, Mouse& mouse, const LiveFrame& frame, double elapsed) {
  const ImGuiIO& io = ImGui::GetIO();
  const ImVec2 place = ui::operator*(io.MousePos, ui::pixels_per_point(viewer));
  if (ImGui::IsMousePosValid()) {
    mouse.update(viewer, {{place.x, place.y},
                          ImGui::IsMouseDown(0),
                          ImGui::IsMouseDown(1),
                          ImGui::IsMouseDoubleClicked(0),
                          io.MouseWheel,
                          io.WantCaptureMouse});
  }
  for (const int key : frame.presses) {
    if (!io.WantTextInput) press_key(viewer, key);
  }
  // In a panel, Ctrl and Shift belong to its fields.
  const bool is_editing = io.WantTextInput || ImGui::IsAnyItemActive();
  hold_keys(viewer, [&](int key) { return frame.is_down(key) && !is_editing; }, elapsed);
}

}  // namespace

void play_frame(Viewer& viewer, Display& display, Mouse& mouse, const LiveFrame& frame) {
  const double elapsed = std::min(frame.elapsed, longest_frame);
  ImGui::NewFrame();
  read_input(viewer, mouse, frame, elapsed);
  viewer.step(elapsed, frame.scene_size, std::clamp(elapsed / 2, least_budget, most_budget));
  viewer.lay_ground(std::clamp(elapsed / 4, least_ground_budget, most_ground_budget));
  display.draw(viewer, 0, frame.samples);
}

}  // namespace periapse::viewer
