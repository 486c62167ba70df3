#include "display.hpp"

#include <backends/imgui_impl_opengl3.h>

#include "periapse/text.hpp"

namespace periapse::viewer {
namespace {

constexpr std::size_t names_read = 10'000;
constexpr int settling_frames = 3;
constexpr double smoothing = 0.05;  // of each new frame's times

std::string names_in(const World& world) {
  std::string names;
  for (const Body& body : world.system().bodies()) names += printable(body.name);
  for (std::size_t i = 0; i < std::min(world.vessel_count(), names_read); ++i)
    names += printable(world.vessel(VesselId::at(i)).name);
  return names;
}

void begin_offscreen(Viewer& viewer, Size size, double elapsed) {
  viewer.step(elapsed, size);
  ImGui::GetIO().DisplaySize = ui::point(size.width, size.height);
  ImGui::NewFrame();
}

}  // namespace

Display::Display(const World& world, float scale) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ui::set_up_theme();
  ui::load_fonts(names_in(world), scale);
  ImGui_ImplOpenGL3_Init(gl::shader_version);
  ImGui_ImplOpenGL3_NewFrame();
}

Display::~Display() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
}

// NOLINTNEXTLINE(readability-convert-member-functions-to-static): it needs this ImGui context.
void Display::reload_fonts(const World& world, float scale) {
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ui::load_fonts(names_in(world), scale);
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

void Display::draw(Viewer& viewer, GLuint framebuffer, int samples) {
  Stopwatch stopwatch;
  draw_scene(viewer, framebuffer, samples);
  const double scene_time = stopwatch.lap();
  lay_out_panels(viewer);
  viewer.timing.panels = stopwatch.lap();
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
  viewer.timing.drawing = scene_time + stopwatch.lap();

  // The second frame replaces the first, in which the driver compiles the shaders.
  const double weight = std::max(smoothing, 1 / std::max(frames_drawn_++, 1.0));
  for (const auto& [name, seconds] : timing_names)
    smoothed_.*seconds = std::lerp(smoothed_.*seconds, viewer.timing.*seconds, weight);
}

void Display::draw_scene(const Viewer& viewer, GLuint framebuffer, int samples) {
  const ImGuiIO& io = ImGui::GetIO();
  const Size size = viewer.scene().lens.size();
  const Size whole{static_cast<int>(std::lround(io.DisplaySize.x * io.DisplayFramebufferScale.x)),
                   static_cast<int>(std::lround(io.DisplaySize.y * io.DisplayFramebufferScale.y))};
  if (size == whole) return renderer_.draw(viewer.scene(), viewer.ground(), framebuffer, samples);
  if (!coarse_ || coarse_->size() != size) coarse_.emplace(size, 0);
  const gl::Target& coarse = *coarse_;
  renderer_.draw(viewer.scene(), viewer.ground(), coarse.framebuffer(), samples);
  coarse.copy_to(framebuffer, whole);
}

void Display::lay_out_panels(Viewer& viewer) {
  if (viewer.shows_panels || viewer.view() == View::map) ui::draw_markers(viewer);
  if (viewer.shows_panels && viewer.has_small_screen) {
    ui::draw_compact_readouts(viewer);
  } else if (viewer.shows_panels) {
    ui::draw_readouts(viewer);
    ui::draw_side_panel(viewer, smoothed_);
    // Last, because a quickload from it replaces the world.
    ui::draw_menu_bar(viewer, wishes_);
  }
  ImGui::Render();
}

void Display::settle(Viewer& viewer, Size size) {
  for (int frame = 0; frame < settling_frames; ++frame) {
    begin_offscreen(viewer, size, 0);
    lay_out_panels(viewer);
  }
}

void Display::draw_offscreen(Viewer& viewer, const gl::Target& target, double elapsed) {
  begin_offscreen(viewer, target.size(), elapsed);
  viewer.lay_ground();
  draw(viewer, target.framebuffer(), Renderer::full_samples);
}

}  // namespace periapse::viewer
