#include "input.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <fmt/format.h>

namespace periapse::viewer {
namespace {

constexpr double turn_per_pixel = 0.006;  // rad
constexpr double zoom_per_notch = 1.35;
constexpr double least_drag = 4;  // px
constexpr double reach_of_click = 8;

constexpr std::array<KeyHelp, 25> help = {{
    {"W S  A D  Q E", "Pitch, yaw, roll"},
    {"Shift  Ctrl", "Throttle up, down", "Shift  C"},
    {"Z  X", "Full throttle, cut"},
    {"Space", "Stage"},
    {"T  R", "SAS, RCS"},
    {"H N  J L  I K", "Translate"},
    {"G  B  U", "Gear, brakes, lights"},
    {"O  P", "Bay doors, solar panels"},
    {"1 to 0", "Action groups"},
    {"M", "Map"},
    {",  .  /", "Warp less, more, stop"},
    {"Enter", "Warp to the next event"},
    {"Esc", "Pause"},
    {"[  ]", "Switch vessel"},
    {"Tab  Backspace", "Focus a body, the vessel", "F  Backspace"},
    {"F5  F9", "Quicksave, quickload"},
    {"F1  F2", "These keys, all panels"},
    {"Drag, arrows", "Turn the camera"},
    {"Wheel,  -  =", "Zoom"},
    {"Click", "Target"},
    {"Double click", "Focus"},
    {"Right click", "Fly that vessel"},
    {"Click the path", "Add a node"},
    {"Right click it", "Warp there"},
    {"Delete", "Remove the node"},
}};

void change_controls(PlaySession& session, void (*change)(Controls&)) {
  Controls controls = session.controls();
  change(controls);
  session.set_controls(controls);
}

void switch_vessel(Viewer& viewer, std::size_t stride) {
  const World& world = viewer.session.world();
  const std::size_t count = world.vessel_count();
  for (std::size_t i = 1; i < count; ++i) {
    const VesselStatus other =
        world.vessel(VesselId::at((viewer.session.active().index() + i * stride) % count));
    if (!other.is_gone()) return viewer.fly(other.id);
  }
}

void focus_next_body(Viewer& viewer) {
  const Subject focus = viewer.focus();
  const auto* body = std::get_if<BodyId>(&focus);
  const std::size_t count = viewer.session.world().system().bodies().size();
  viewer.look_at(body != nullptr ? BodyId::at((body->index() + 1) % count)
                                 : viewer.scene().focus.body);
}

/// Returns whether the key is one of those that need a vessel.
bool command_vessel(Viewer& viewer, int key) {
  PlaySession& session = viewer.session;
  const VesselId id = session.active();
  switch (key) {
    case GLFW_KEY_SPACE:
      session.order(FireStage{id});
      break;
    case GLFW_KEY_Z:
      change_controls(session, [](Controls& own) { own.throttle = 1; });
      break;
    case GLFW_KEY_X:
      change_controls(session, [](Controls& own) { own.throttle = 0; });
      break;
    case GLFW_KEY_R:
      change_controls(session, [](Controls& own) { own.rcs = !own.rcs; });
      break;
    case GLFW_KEY_T:
      session.choose_sas(session.sas(id).is_on ? std::nullopt : std::optional(SasMode::stability));
      break;
    case GLFW_KEY_G:
      session.order(TriggerGroup{id, "gear"});
      break;
    case GLFW_KEY_U:
      session.order(TriggerGroup{id, "light"});
      break;
    case GLFW_KEY_O:
      session.order(TriggerGroup{id, "bays"});
      break;
    case GLFW_KEY_P:
      session.order(TriggerGroup{id, "solar"});
      break;
    case GLFW_KEY_LEFT_BRACKET:
      switch_vessel(viewer, session.world().vessel_count() - 1);
      break;
    case GLFW_KEY_RIGHT_BRACKET:
      switch_vessel(viewer, 1);
      break;
    case GLFW_KEY_BACKSPACE:
      viewer.look_at(id);
      break;
    case GLFW_KEY_DELETE:
      viewer.nodes.replace(session, std::nullopt);
      break;
    default:
      if (key < GLFW_KEY_0 || key > GLFW_KEY_9) return false;
      session.order(
          TriggerGroup{id, fmt::format("custom{:02}", key == GLFW_KEY_0 ? 10 : key - GLFW_KEY_0)});
  }
  return true;
}

void left_click(Viewer& viewer, Pixel pixel) {
  PlaySession& session = viewer.session;
  const Subject subject = viewer.map().pick(viewer.scene(), pixel);
  const bool is_own_place =
      subject == Subject(session.active()) ||
      (session.active() && subject == Subject(session.world().vessel(session.active()).body));
  if (subject != Subject() && !is_own_place)
    return session.set_target(subject == session.target() ? Subject() : subject);
  if (const auto point = point_under(viewer, pixel); point && subject != Subject(session.active()))
    return viewer.nodes.add(session, point->time);
  viewer.nodes.select(std::nullopt);
}

void right_click(Viewer& viewer, Pixel pixel) {
  const Subject subject = viewer.map().pick(viewer.scene(), pixel);
  if (const auto* vessel = std::get_if<VesselId>(&subject)) return viewer.fly(*vessel);
  if (const auto point = point_under(viewer, pixel)) viewer.session.warp_to(point->time);
}

}  // namespace

std::span<const KeyHelp> key_help() { return help; }

void press_key(Viewer& viewer, int key) {
  PlaySession& session = viewer.session;
  if (session.active() && command_vessel(viewer, key)) return;
  if (key == (viewer.is_in_browser ? GLFW_KEY_F : GLFW_KEY_TAB)) return focus_next_body(viewer);
  switch (key) {
    case GLFW_KEY_M:
      return viewer.switch_view();
    case GLFW_KEY_COMMA:
      return session.shift_warp(-1);
    case GLFW_KEY_PERIOD:
      return session.shift_warp(1);
    case GLFW_KEY_SLASH:
      return session.set_warp(1);
    case GLFW_KEY_ENTER:
      return session.warp_to_next_event();
    case GLFW_KEY_ESCAPE:
      session.is_paused = !session.is_paused;
      return;
    case GLFW_KEY_F5:
      return session.quicksave(viewer.quicksave_path, viewer.forces_quicksave);
    case GLFW_KEY_F9:
      return viewer.quickload();
    case GLFW_KEY_F1:
      viewer.overlays.keys = !viewer.overlays.keys;
      return;
    case GLFW_KEY_F2:
      viewer.shows_panels = !viewer.shows_panels;
      return;
    default:
      return;
  }
}

void hold_keys(Viewer& viewer, const std::function<bool(int key)>& is_down, double elapsed) {
  const auto axis = [&](int more, int less) {
    return (is_down(more) ? 1.0 : 0.0) - (is_down(less) ? 1 : 0);
  };
  viewer.session.hold_stick(
      {.rotation = {axis(GLFW_KEY_S, GLFW_KEY_W), axis(GLFW_KEY_D, GLFW_KEY_A),
                    axis(GLFW_KEY_E, GLFW_KEY_Q)},
       .translation = {axis(GLFW_KEY_L, GLFW_KEY_J), axis(GLFW_KEY_I, GLFW_KEY_K),
                       axis(GLFW_KEY_H, GLFW_KEY_N)},
       .throttle_change =
           axis(GLFW_KEY_LEFT_SHIFT, viewer.is_in_browser ? GLFW_KEY_C : GLFW_KEY_LEFT_CONTROL),
       .brakes = is_down(GLFW_KEY_B)},
      elapsed);
  viewer.rig().turn(axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT) * 1.5 * elapsed,
                    axis(GLFW_KEY_UP, GLFW_KEY_DOWN) * 1.5 * elapsed);
  if (const double out = axis(GLFW_KEY_MINUS, GLFW_KEY_EQUAL); out != 0)
    viewer.zoom(std::exp(3 * out * elapsed));
}

std::optional<LegPoint> point_under(const Viewer& viewer, Pixel pixel) {
  const LegPoint point = nearest_point(viewer.scene(), viewer.map().legs(), pixel);
  return point.miss < reach_of_click ? std::optional(point) : std::nullopt;
}

void Mouse::update(Viewer& viewer, const Reading& now) {
  const Reading last = std::exchange(last_, now);
  const bool is_down = now.left || now.right;
  if (!now.is_over_panel && now.wheel != 0) viewer.zoom(std::pow(zoom_per_notch, -now.wheel));
  if (is_down && !last.left && !last.right && !now.is_over_panel) {
    pressed_at_ = now.pixel;
    has_dragged_ = now.left && viewer.nodes.grab(viewer.session, now.pixel);
    const Subject subject = viewer.map().pick(viewer.scene(), now.pixel);
    if (!now.is_double_click || has_dragged_ || subject == Subject()) return;
    pressed_at_.reset();
    return viewer.look_at(subject);
  }
  if (!pressed_at_) return;
  has_dragged_ = has_dragged_ || distance(*pressed_at_, now.pixel) > least_drag;
  if (viewer.nodes.is_dragging()) {
    viewer.nodes.drag(viewer.scene(), viewer.session, viewer.map().legs(), now.pixel);
  } else if (has_dragged_) {
    viewer.rig().turn((now.pixel.x - last.pixel.x) * turn_per_pixel,
                      (now.pixel.y - last.pixel.y) * turn_per_pixel);
  }
  if (is_down) return;
  pressed_at_.reset();
  viewer.nodes.release();
  if (!has_dragged_) (last.left ? left_click : right_click)(viewer, now.pixel);
}

}  // namespace periapse::viewer
