// Frames a scene, and draws its markers and readings.
#include <fmt/format.h>

#include <cmath>

#include "charts/scene_backdrop.hpp"
#include "charts/scene_vessel.hpp"
#include "charts/theme.hpp"
#include "periapse/scene_chart.hpp"

namespace periapse {
namespace {

constexpr double readings_height = 42;  // px
constexpr double legible_reach = 18;    // px; a smaller craft gets an inset
constexpr Colour own_marker = theme::series[0];
constexpr Colour goal_marker = theme::series[1];

class ScenePainter {
 public:
  /// The options must be valid, and name no docked vessel.
  ScenePainter(const World& world, const SceneOptions& options)
      : world_(world),
        vessel_(status_in_scene(world, options.vessel)),
        body_(world.system()[vessel_.body]),
        observer_{vessel_.body, vessel_.state.position},
        own_(world, vessel_.id, observer_),
        up_(normalized(vessel_.state.position, {1, 0, 0})),
        height_(vessel_.surface.altitude - world.surface_height(body_.id, vessel_.surface)),
        velocity_(vessel_.state.velocity -
                  body_.surface_state(vessel_.surface, world.time()).velocity),
        canvas_{options.width, options.height, theme::background},
        has_text_(options.width >= 320 && options.height >= 200) {
    if (options.site) find_site(*options.site);
    if (options.target) find_target(options.target);
    view_ = framed_view();
  }

  Canvas paint() && {
    const SceneBackdrop backdrop(world_, vessel_, view_);
    backdrop.draw_sky(canvas_);
    if (!target_) draw_fall();
    backdrop.draw_ground(canvas_);
    if (site_) draw_site(backdrop.surface_toward(*site_), (view_.turn * *site_).z);
    if (target_) draw_vessel(*target_, goal_marker, target_name_);
    draw_vessel(own_, own_marker, "");
    if (own_.reach() > 0 && own_.reach() * view_.scale < legible_reach)
      draw_inset(backdrop.sky_colour(vessel_.surface.altitude));
    if (has_text_) {
      draw_readings();
      theme::add_scale_bar(canvas_, view_.scale, 14, theme::bright);
    }
    return std::move(canvas_);
  }

 private:
  void find_site(const Coordinates& site) {
    SurfacePoint point{to_radians(site.latitude), to_radians(std::remainder(site.longitude, 360))};
    point.altitude = world_.surface_height(body_.id, point);
    site_ = body_.surface_state(point, world_.time()).position - observer_.position;
  }

  void find_target(VesselId id) {
    const VesselStatus other = world_.vessel(id);
    target_.emplace(world_, id, observer_);
    target_name_ = other.name;
    velocity_ = vessel_.state.velocity - other.state.velocity -
                world_.system().relative_state(other.body, body_.id, world_.time()).velocity;
  }

  /// The level direction to the right. It leans to the east, so that the view does not swing round
  /// as a vessel hovers or passes over its goal.
  [[nodiscard]] Vec3 rightward() const {
    const Vec3 east = any_perpendicular(up_);
    const auto level = [&](Vec3 vector) { return vector - up_ * dot(vector, up_); };
    if (target_) return normalized(level(normalized(target_->position())) + east * 0.1, east);
    const Vec3 lean = site_ ? level(*site_) / 2000 : level(velocity_) / 100;
    return normalized(east + (dot(lean, east) < 0 ? -lean : lean), east);
  }

  [[nodiscard]] SceneView framed_view() const {
    const Vec3 right = rightward();
    const Pixel size{static_cast<double>(canvas_.width), static_cast<double>(canvas_.height)};
    SceneView view{
        Rotation::from_axes({right, up_, cross(right, up_)}).inverse(), {}, 1, {{}, size}};
    Box wanted = Box::around({}, std::max(1.7 * own_.reach(), 4.0));  // m
    if (target_) {
      const Box round = Box::around(view.pixel(target_->position()), 1.2 * target_->reach());
      wanted.include(round.low);
      wanted.include(round.high);
    } else {
      // From far out, the view takes in more and more of the body. A climb gets room above.
      wanted.high.y = std::max(height_, 0.5 * own_.reach()) +
                      std::clamp(height_ - body_.radius / 2, 0.0, 2 * body_.radius);
      wanted.low.y -= std::clamp(20 * dot(velocity_, up_), 0.0, 0.4 * std::abs(height_));
    }
    if (site_) wanted.include(view.pixel(*site_));
    const double top = has_text_ ? readings_height : 0;
    view.scale = std::min(0.56 * size.x / (wanted.high.x - wanted.low.x),
                          0.72 * (size.y - top) / (wanted.high.y - wanted.low.y));
    const Pixel middle = lerp(wanted.low, wanted.high, 0.5);
    view.origin = {size.x / 2 - middle.x * view.scale,
                   std::lerp(top, size.y, 0.48) - middle.y * view.scale};
    return view;
  }

  /// Its path over the turning ground, if nothing but gravity were to act from now.
  void draw_fall() {
    if (!vessel_.conic || vessel_.is_gone()) return;
    constexpr int points = 96;
    const double gravity = body_.mu / dot(observer_.position, observer_.position);
    const double speed = length(velocity_);
    // Long enough to climb, fall back and leave the view.
    double duration = (speed + std::sqrt(speed * speed + 2 * gravity * view_.diagonal())) / gravity;
    if (dot(velocity_, velocity_) > gravity * view_.diagonal())
      duration = std::min(duration, 3 * view_.diagonal() / speed);
    if (vessel_.conic->is_closed()) duration = std::min(duration, vessel_.conic->period());
    Canvas::Path path{{}, {.stroke = {theme::bright, 0.45}, .width = 1, .dash = 4}};
    for (int i = 0; i <= points; ++i) {
      const Time time = world_.time() + duration * i / points;
      const Rotation back =
          Rotation::about({0, 0, body_.rotation_at(world_.time()) - body_.rotation_at(time)});
      const Vec3 position = vessel_.conic->state_at(time).position;
      path.points.push_back(view_.pixel(back * position - observer_.position));
      if (length(position) < body_.radius + std::min(0.0, vessel_.surface.altitude - height_))
        break;
    }
    canvas_.add(std::move(path));
  }

  /// It is marked on the section of the ground, though it is `depth` m nearer to the viewer.
  void draw_site(Pixel at, double depth) {
    canvas_.line(at + Pixel{-9, 0}, at + Pixel{9, 0}, {solid(goal_marker), 3});
    canvas_.add(Canvas::Path{{at + Pixel{0, 4}, at + Pixel{6, 15}, at + Pixel{-6, 15}},
                             {.fill = solid(goal_marker)},
                             true});
    if (!has_text_ || std::abs(depth) * view_.scale < 20) return;
    add_label(at + Pixel{0, 30},
              format_length(std::abs(depth)) + (depth > 0 ? " in front" : " behind"));
  }

  void draw_vessel(const SceneVessel& vessel, Colour marker, const std::string& name) {
    const Pixel at = view_.pixel(vessel.position());
    const double reach = vessel.reach() * view_.scale;
    if (reach < 2) canvas_.add(Canvas::Circle{at, 2, {.fill = solid(marker)}});
    vessel.draw(canvas_, view_);
    if (reach < 7) canvas_.add(Canvas::Circle{at, 10, {solid(marker), 1.5}});
    if (has_text_ && !name.empty()) add_label(at + Pixel{0, std::max(reach, 10.0) + 15}, name);
  }

  void add_label(Pixel anchor, const std::string& text) {
    canvas_.add(Canvas::Text{.anchor = anchor,
                             .text = theme::fit_text(text, 12, canvas_.width / 3.0),
                             .size = 12,
                             .colour = goal_marker,
                             .align = Canvas::Align::centre});
  }

  void draw_inset(Colour sky) {
    const double side = std::floor(std::min(0.2 * canvas_.width, 0.4 * canvas_.height));
    const Pixel corner{canvas_.width - side - 8, (has_text_ ? readings_height : 0) + 8};
    const Box box{corner, corner + Pixel{side, side}};
    canvas_.box(box.low, box.high, {.fill = solid(sky)});
    own_.draw(canvas_, {view_.turn, lerp(box.low, box.high, 0.5), 0.34 * side / own_.reach(), box});
    canvas_.box(box.low + Pixel{0.5, 0.5}, box.high + Pixel{-0.5, -0.5}, {{own_marker, 0.8}, 1});
  }

  [[nodiscard]] std::vector<std::pair<std::string, std::string>> readings() const {
    const auto metres = [](double distance) {
      const double rounded = std::round(10 * distance) / 10 + 0.0;  // so that none reads "-0.0"
      return std::abs(rounded) < 100 ? fmt::format("{:.1f} m", rounded) : format_length(distance);
    };
    const double seconds = world_.time().seconds();
    const double speed = length(velocity_);
    std::vector<std::pair<std::string, std::string>> list = {
        {"Time", std::abs(seconds) < 1000 ? fmt::format("{:.1f} s", seconds)
                                          : format_duration(seconds, world_.system().calendar())},
        {"Height", metres(height_)},
        {target_ ? "Rel. speed" : "Speed", fmt::format("{:.{}f} m/s", speed, speed < 10 ? 2 : 0)},
        {"Throttle", fmt::format("{:.0f}%", 100 * world_.controls(vessel_.id).throttle)}};
    if (target_ || site_)
      list.emplace_back("Range", metres(length(target_ ? target_->position() : *site_)));
    return list;
  }

  void draw_readings() {
    canvas_.box({}, {view_.box.high.x, readings_height}, {.fill = solid(theme::panel)});
    const auto list = readings();
    const double column = std::min(110.0, canvas_.width / (static_cast<double>(list.size()) + 1.7));
    const double size = std::min(14.0, column / 5.6);
    const auto add = [&](double left, double room, const std::string& label,
                         const std::string& value, Colour colour) {
      theme::add_note(canvas_, {left, 16}, theme::fit_text(label, 0.8 * size, room),
                      Canvas::Align::left, 0.8 * size);
      canvas_.add(Canvas::Text{{left, 34}, theme::fit_text(value, size, room), size, colour});
    };
    double left = canvas_.width - column * static_cast<double>(list.size());
    std::string situation(to_string(vessel_.situation));
    std::ranges::replace(situation, '_', '-');
    add(10, left - 18, fmt::format("{}, {}", body_.name, situation), std::string(vessel_.name),
        vessel_.is_gone() ? theme::warning : own_marker);
    for (const auto& [label, value] : list) {
      add(left, column, label, value, theme::bright);
      left += column;
    }
  }

  const World& world_;
  VesselStatus vessel_;
  const Body& body_;
  Observer observer_;
  SceneVessel own_;
  Vec3 up_;
  double height_;  // m above the ground or the sea
  Vec3 velocity_;  // from the target, or else over the ground
  Canvas canvas_;
  bool has_text_;
  std::optional<Vec3> site_;
  std::optional<SceneVessel> target_;
  std::string target_name_;
  SceneView view_;
};

}  // namespace

Result<Picture> draw_scene(const World& world, const SceneOptions& options) {
  const auto [shorter, longer] = std::minmax(options.width, options.height);
  if (shorter < SceneOptions::least_size || longer > SceneOptions::size_limit) {
    return Error{fmt::format("each side of a scene must be from {} to {} pixels",
                             SceneOptions::least_size, SceneOptions::size_limit)};
  }
  if (!world.contains(options.vessel)) return Error{"a scene needs a vessel of its world"};
  if (options.target && !world.contains(options.target))
    return Error{"the scene's target is not in the world"};
  if (options.site && !options.site->is_valid())
    return Error{"a latitude must be from -90 to 90 degrees, and a longitude finite"};
  SceneOptions shown = options;
  shown.vessel = world.carrier(options.vessel);
  shown.target = world.carrier(options.target);
  if (shown.target == shown.vessel) shown.target = {};
  return Picture(std::make_shared<const Canvas>(ScenePainter(world, shown).paint()),
                 world.system().inputs());
}

}  // namespace periapse
