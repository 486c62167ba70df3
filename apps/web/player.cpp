#include "player.hpp"

#include <emscripten/html5_webgl.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <utility>

#include "periapse/refusal.hpp"

namespace periapse::web {
namespace {

constexpr double least_full_width = 800;  // CSS px that the desktop's panels need
constexpr double least_full_height = 520;

/// The page has made the context, with its own attributes. This makes Emscripten use it.
void adopt_context() {
  if (emscripten_webgl_get_current_context() != 0) return;
  EmscriptenWebGLContextAttributes attributes;
  emscripten_webgl_init_context_attributes(&attributes);
  attributes.majorVersion = 2;
  if (emscripten_webgl_make_context_current(
          emscripten_webgl_create_context("#view", &attributes)) != EMSCRIPTEN_RESULT_SUCCESS)
    throw std::runtime_error("the browser gave no WebGL 2 context");
}

viewer::Size size_at(const Surface& surface, double ratio) {
  return {std::max(1, static_cast<int>(std::lround(surface.width * ratio))),
          std::max(1, static_cast<int>(std::lround(surface.height * ratio)))};
}

}  // namespace

Player::Player(const std::string& input) { open(input); }

void Player::open(const std::string& input) {
  auto next = std::make_unique<viewer::Viewer>(viewer::PlaySession(must(load_scenario(input))));
  next->is_in_browser = true;
  next->quicksave_path = "quicksave.snap";
  next->session.keep_log();
  if (next->session.flying_pilot() != nullptr) next->session.warp_with_pilot();
  // Input may come before the first frame, and looks at the scene.
  next->step(0, {1, 1});
  viewer_ = std::move(next);
  mouse_ = {};
  font_scale_ = 0;
}

void Player::start_graphics() {
  adopt_context();
  display_.emplace(viewer_->session.world());
  font_scale_ = 1;
}

void Player::frame(double elapsed, Surface surface) {
  if (!display_) throw std::logic_error("the graphics have not been started");
  viewer::Display& display = *display_;
  if (std::exchange(font_scale_, surface.pixel_ratio) != surface.pixel_ratio)
    display.reload_fonts(viewer_->session.world(), static_cast<float>(font_scale_));
  const viewer::Size canvas = size_at(surface, surface.pixel_ratio);
  ImGuiIO& io = ImGui::GetIO();
  io.DisplaySize = viewer::ui::point(surface.width, surface.height);
  io.DisplayFramebufferScale =
      viewer::ui::point(canvas.width / surface.width, canvas.height / surface.height);
  io.DeltaTime = std::max(static_cast<float>(elapsed), 1e-4F);
  viewer_->has_small_screen =
      surface.width < least_full_width || surface.height < least_full_height;
  viewer::play_frame(*viewer_, display, mouse_,
                     {.elapsed = elapsed,
                      .scene_size = size_at(surface, surface.scene_ratio),
                      .samples = surface.is_smoothed ? viewer::Renderer::full_samples : 1,
                      .presses = keyboard_.presses(),
                      .is_down = [this](int key) { return keyboard_.is_down(key); }});
  keyboard_.end_frame();
}

void Player::cancel_press() {
  ImGui::GetIO().ClearEventsQueue();
  ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, false);
  viewer_->nodes.release();
  mouse_ = {};
}

Result<Mission> Player::plan(const Trip& trip) const {
  const World& world = viewer_->session.world();
  Itinerary itinerary{.land = trip.lands, .returns = trip.returns};
  itinerary.dock = VesselId{trip.dock};
  if (trip.orbit > 0) itinerary.orbit = trip.orbit;
  if (!trip.body.empty()) {
    const auto body = world.system().find(trip.body);
    if (!body) return body.error();
    itinerary.to = *body;
  }
  return plan_mission(world, viewer_->session.active(), itinerary);
}

void Player::fly(const Trip& trip) {
  viewer::PlaySession& session = viewer_->session;
  if (session.replay()) throw Refusal({"a recording cannot be changed"});
  session.engage_pilot(must(plan(trip)));
  session.warp_with_pilot();
}

bool Player::cruises() const {
  const auto mission = plan({});
  return mission && !mission->steps.empty() && mission->steps[0].kind == StepKind::cruise;
}

void Player::choose_vessel(std::uint32_t id) {
  if (!viewer_->session.world().contains(VesselId{id})) throw Refusal({"there is no such vessel"});
  viewer_->fly(VesselId{id});
}

void Player::show_map(bool shows) {
  const viewer::PlaySession& session = viewer_->session;
  if (shows && session.active())
    return viewer_->look_at(session.world().vessel(session.active()).body);
  viewer_->set_view(viewer::View::flight);
}

void Player::set_throttle(double throttle) {
  viewer::PlaySession& session = viewer_->session;
  Controls controls = session.controls();
  controls.throttle = throttle;
  session.set_controls(controls);
}

}  // namespace periapse::web
