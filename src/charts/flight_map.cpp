#include "charts/flight_map.hpp"

#include <algorithm>
#include <ranges>

#include "charts/flown_path.hpp"
#include "charts/globe.hpp"
#include "charts/ground_colours.hpp"
#include "charts/labels.hpp"
#include "charts/theme.hpp"

namespace periapse {
namespace {

using Motion = FlownPath::Motion;

constexpr double view_gap = 12;        // px between views
constexpr double least_body_dot = 4;   // px: a body is never drawn smaller
constexpr int least_with_scale = 300;  // px of height; a smaller view has no room for the bar
constexpr double close_reach = 1.4;    // radii from the centre of a close view to its edge

struct Stroke {
  const char* name;
  Style style;
};

/// By `Motion`, in the order of painting.
const std::array<Stroke, 3> strokes = {{{"coasting", {{theme::bright, 0.8}, 1.3}},
                                        {"in the air", {solid(theme::series_colour(2)), 2.5}},
                                        {"under thrust", {solid(theme::series_colour(1)), 3}}}};

/// Where a view looks, from so far off that there is no perspective to speak of.
struct Framing {
  Vec3 toward_eye;  // unit
  Vec3 up;          // unit
  Vec3 centre = {};
  double scale = 0;  // px/m
};

/// Puts the furthest point at the top, and fits the path and, unless that is a short hop, the body.
Framing frame_whole(const FlownPath& path, const Body& body, Pixel size) {
  const auto radius_of = [](const FlownPath::Point& point) { return length(point.position); };
  const Vec3 furthest = std::ranges::max(path.points, {}, radius_of).position;
  const bool is_hop = std::ranges::all_of(path.points, [&](const FlownPath::Point& point) {
    return length(point.position - path.points.front().position) < 0.8 * body.radius;
  });
  const Vec3 up =
      normalized(is_hop ? path.points.front().position + path.points.back().position : furthest);
  // A hop is seen from its other side, so that it runs from left to right.
  const Vec3 right = normalized(cross(up, path.pole() * (is_hop ? -1 : 1)), any_perpendicular(up));

  const double held = is_hop ? -infinity : body.top_of_air();
  Box extent{{-held, is_hop ? body.radius : -held}, {held, held}};  // m, across and up
  for (const FlownPath::Point& point : path.points) {
    extent.include({dot(point.position, right), dot(point.position, up)});
  }
  const auto [low, high] = extent;
  constexpr double least_span = 1000;  // m
  const double scale = 0.86 * std::min(size.x / std::max(high.x - low.x, least_span),
                                       size.y / std::max(high.y - low.y, least_span));
  // A hop has more sky than ground.
  const double lift = is_hop ? (0.86 * size.y / scale - (high.y - low.y)) / 4 : 0;
  return {cross(right, up), up, right * ((low.x + high.x) / 2) + up * ((low.y + high.y) / 2 + lift),
          scale};
}

/// One framed view, painted on a canvas of its own.
class FlightView {
 public:
  FlightView(const World& world, const FlownPath& path, const Framing& framing, Pixel size)
      : world_(world),
        system_(world.system()),
        path_(path),
        framing_(framing),
        canvas_{static_cast<int>(size.x), static_cast<int>(size.y), theme::panel},
        frustum_(camera(), 0),
        labels_(canvas_) {}

  /// `visits` gives, for each child of the frame to be shown, the time at which to show it.
  Canvas paint(std::span<const std::pair<BodyId, Time>> visits) && {
    const Body& body = system_[path_.frame];
    canvas_.box({}, size(), {.fill = solid(theme::panel)});
    for (const auto& visit : visits) paint_orbit(system_[visit.first]);
    paint_body(body, {}, path_.ground_time);
    for (const auto& [id, time] : visits)
      paint_body(system_[id], system_[id].orbit.state_at(time).position, time);
    paint_path(Motion::coasting);
    paint_path(Motion::in_air);
    paint_path(Motion::burning);
    if (canvas_.height >= least_with_scale) theme::add_scale_bar(canvas_, framing_.scale, 14);
    labels_.reserve({size() + Pixel{-size().x / 4 - 20, -44}, size()});
    for (const Label& label : names_) labels_.place(label);
    return std::move(canvas_);
  }

 private:
  [[nodiscard]] Pixel size() const { return {1.0 * canvas_.width, 1.0 * canvas_.height}; }

  [[nodiscard]] Camera camera() const {
    const double height = canvas_.height / framing_.scale;
    const double range = 200 * height;
    return {.eye = framing_.centre + framing_.toward_eye * range,
            .target = framing_.centre,
            .up = framing_.up,
            .vertical_fov = 2 * std::atan(height / 2 / range),
            .width = canvas_.width,
            .height = canvas_.height};
  }

  [[nodiscard]] Pixel pixel_of(Vec3 position) const {
    const ScreenPoint point = project(frustum_.position(position));
    return {point.x, point.y};
  }

  /// The last point of the way from `inside` to `outside` that is in view.
  [[nodiscard]] Vec3 edge_between(Vec3 inside, Vec3 outside) const {
    for (int halving = 0; halving < 16; ++halving) {
      const Vec3 middle = (inside + outside) / 2;
      (is_in_view(middle) ? inside : outside) = middle;
    }
    return inside;
  }

  [[nodiscard]] bool is_in_view(Vec3 position) const {
    return frustum_.contains(frustum_.position(position));
  }

  /// Joins it to the last of `lines` if that ends where it starts.
  void add_segment(std::vector<std::vector<Pixel>>& lines, Vec3 from, Vec3 to) const {
    if (!is_in_view(from) && !is_in_view(to)) return;
    const Pixel start = pixel_of(is_in_view(from) ? from : edge_between(to, from));
    const Pixel end = pixel_of(is_in_view(to) ? to : edge_between(from, to));
    if (lines.empty() || distance(lines.back().back(), start) > 1) lines.push_back({start, end});
    if (distance(lines.back().back(), end) > 1) lines.back().push_back(end);
  }

  void paint_orbit(const Body& body) {
    constexpr int segments = 720;
    if (!body.orbit.is_closed()) return;
    const auto point = [&](int index) {
      return body.orbit.state_at(Time(body.orbit.period() * index / segments)).position;
    };
    std::vector<std::vector<Pixel>> lines;
    for (int index = 0; index < segments; ++index)
      add_segment(lines, point(index), point(index + 1));
    for (auto& line : lines)
      canvas_.add(Canvas::Path{std::move(line), {{body.colour, 0.4}, 1, {}, 4}});
  }

  /// The outline of the ground, or with `has_sea` of the sea too, across the whole view.
  [[nodiscard]] Canvas::Path section(const TurnedGround& ground, bool has_sea) const {
    const Vec3 right = cross(framing_.up, framing_.toward_eye);
    const double radius = ground.body().radius;
    Canvas::Path outline{{{size().x, size().y}, {0, size().y}}, {}, true};
    for (int x = 0; x <= canvas_.width; ++x) {
      const double across = dot(framing_.centre, right) + (x - size().x / 2) / framing_.scale;
      const double sine = std::clamp(across / radius, -1.0, 1.0);
      const Vec3 up = right * sine + framing_.up * std::sqrt(1 - sine * sine);
      const Pixel at =
          pixel_of(up * (has_sea ? ground.radius_at(up) : radius + ground.at(up).height));
      outline.points.push_back({std::clamp(at.x, 0.0, size().x), std::clamp(at.y, 0.0, size().y)});
    }
    outline.points[2].x = 0;
    outline.points.back().x = size().x;
    return outline;
  }

  /// From so near, the ground in front would hide that under the path, so it is cut away.
  void paint_section(const TurnedGround& ground) {
    const GroundColours colours(ground.body(), ground.model());
    if (ground.body().terrain.has_ocean) {
      Canvas::Path sea = section(ground, true);
      sea.style.fill = solid(mix(colours.water(0), theme::panel, 0.4));
      canvas_.add(std::move(sea));
    }
    Canvas::Path land = section(ground, false);
    land.style.fill = solid(mix(colours.plain(), theme::panel, 0.78));
    Canvas::Path edge{{land.points.begin() + 2, land.points.end()}, {{colours.plain(), 0.8}, 1.2}};
    canvas_.add(std::move(land));
    canvas_.add(std::move(edge));
  }

  /// The sun moves during a flight, so the light is the chart's own, from the upper left.
  void paint_body(const Body& body, Vec3 centre, Time time) {
    const double radius = std::max(body.radius * framing_.scale, least_body_dot);
    const Vec3 light = normalized(framing_.toward_eye + framing_.up * 0.7 +
                                  cross(framing_.toward_eye, framing_.up));
    const Globe globe{{world_, body.id, time}, centre - frustum_.eye(), light, radius};
    if (radius == least_body_dot) {
      canvas_.add(Canvas::Circle{pixel_of(centre), radius, {.fill = solid(body.colour)}});
    } else if (radius > size().x) {
      paint_section(globe.ground);
    } else if (auto image = paint_globe(globe, frustum_, canvas_.width, canvas_.height)) {
      canvas_.add(std::move(*image));
    }
    if (radius < 50) {
      names_.push_back({pixel_of(centre), radius + 4, body.name, theme::bright, 14, true});
    } else {
      canvas_.add(Canvas::Text{.anchor = {12, 23},
                               .text = theme::fit_text(body.name, 14, size().x / 2),
                               .colour = theme::bright});
    }
  }

  void paint_path(Motion motion) {
    std::vector<std::vector<Pixel>> lines;
    for (std::size_t index = 1; index < path_.points.size(); ++index) {
      if (path_.points[index].motion == motion)
        add_segment(lines, path_.points[index - 1].position, path_.points[index].position);
    }
    for (auto& line : lines) {
      labels_.avoid(line);
      canvas_.add(
          Canvas::Path{std::move(line), strokes.at(static_cast<std::size_t>(motion)).style});
    }
  }

  const World& world_;
  const System& system_;
  const FlownPath& path_;
  Framing framing_;
  Canvas canvas_;
  Frustum frustum_;
  LabelLayout labels_;
  std::vector<Label> names_;
};

/// Each body that the flight came to, in order, with the time that it came lowest.
std::vector<std::pair<BodyId, Time>> visits_of(Samples samples) {
  std::vector<const Telemetry::Sample*> lowest;
  for (const Telemetry::Sample& sample : samples) {
    const auto known = std::ranges::find(lowest, sample.body, &Telemetry::Sample::body);
    if (known == lowest.end()) {
      lowest.push_back(&sample);
    } else if (sample.height < (*known)->height - 1) {
      *known = &sample;
    }
  }
  std::vector<std::pair<BodyId, Time>> visits;
  visits.reserve(lowest.size());
  for (const Telemetry::Sample* sample : lowest) visits.emplace_back(sample->body, sample->time);
  return visits;
}

/// The first and the last that the flight came near, of those too small to see in the whole.
std::vector<BodyId> lost_bodies(const System& system, Samples samples, double scale) {
  std::vector<BodyId> bodies;
  for (const Telemetry::Sample& sample : samples) {
    const double radius = system[sample.body].radius;
    const bool is_near = length(sample.state.position) < close_reach * radius;
    if (is_near && radius * scale < 60 && std::ranges::count(bodies, sample.body) == 0)
      bodies.push_back(sample.body);
  }
  if (bodies.size() > 2) bodies.erase(bodies.begin() + 1, bodies.end() - 1);
  return bodies;
}

void add_motion_key(Canvas& canvas, Pixel at) {
  for (const auto& [name, style] : strokes | std::views::reverse) {
    canvas.line(at + Pixel{2, -4}, at + Pixel{22, -4}, style);
    theme::add_note(canvas, at + Pixel{30, 0}, name, Canvas::Align::left, 12);
    at.x += text_width(name, 12) + 54;
  }
}

}  // namespace

void draw_flight_map(Canvas& canvas, const Box& area, const World& world, Samples samples) {
  const System& system = world.system();
  const FlownPath path = FlownPath::trace(system, samples, frame_of(system, samples));
  const Body& body = system[path.frame];
  Pixel size{area.high.x - area.low.x, area.high.y - area.low.y - 26};
  const std::vector<BodyId> lost =
      lost_bodies(system, samples, frame_whole(path, body, size).scale);
  const double side = (size.x - view_gap) / 2;
  if (!lost.empty()) size.y -= side + view_gap;

  const Framing whole = frame_whole(path, body, size);
  auto visits = visits_of(samples);
  std::erase_if(visits, [&](const auto& visit) { return system[visit.first].parent != body.id; });
  canvas.paste(FlightView(world, path, whole, size).paint(visits), area.low);

  for (Pixel corner = area.low + Pixel{0, size.y + view_gap}; const BodyId id : lost) {
    const Framing close{
        whole.toward_eye, whole.up, {}, side / (2 * close_reach * system[id].radius)};
    const Pixel close_size{lost.size() == 1 ? size.x : side, side};
    canvas.paste(
        FlightView(world, FlownPath::trace(system, samples, id), close, close_size).paint({}),
        corner);
    corner.x += side + view_gap;
  }
  add_motion_key(canvas, {area.low.x, area.high.y - 6});
}

}  // namespace periapse
