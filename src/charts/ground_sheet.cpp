// A page about one body's ground: a shaded map, over a small map of heights and a key to biomes.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "charts/axis.hpp"
#include "charts/ground_raster.hpp"
#include "charts/labels.hpp"
#include "charts/theme.hpp"
#include "periapse/ground_chart.hpp"

namespace periapse {
namespace {

constexpr int ground_sheet_width = 1600;
constexpr int ground_sheet_height = 1190;
constexpr int atlas_width = 1500;  // px, of the main map
constexpr Box atlas_box{{72, 96}, {72 + atlas_width, 96 + atlas_width / 2.0}};
constexpr int inset_shrink = 3;
constexpr double keys_top = 914;  // px
constexpr std::size_t most_named_marks = 40;
constexpr std::size_t most_drawn_marks = 20'000;

constexpr std::array<Colour, 7> height_ramp = {{{38, 74, 58},
                                                {74, 122, 72},
                                                {156, 170, 96},
                                                {214, 190, 124},
                                                {184, 132, 92},
                                                {206, 186, 172},
                                                {252, 252, 252}}};

/// In degrees.
Pixel atlas_pixel(double latitude, double longitude) {
  return {std::lerp(atlas_box.low.x, atlas_box.high.x, std::remainder(longitude, 360) / 360 + 0.5),
          std::lerp(atlas_box.high.y, atlas_box.low.y, latitude / 180 + 0.5)};
}

std::string compass_text(int degrees, char positive, char negative) {
  if (degrees % 180 == 0) return fmt::format("{}°", std::abs(degrees));
  return fmt::format("{}° {}", std::abs(degrees), degrees > 0 ? positive : negative);
}

class GroundSheet {
 public:
  GroundSheet(const World& world, BodyId body, Executor* executor)
      : body_(world.system()[body]),
        colours_(body_, *world.ground(body)),
        raster_(world, body, atlas_width, executor),
        summary_(summarise_ground(world, body, executor)) {}

  Canvas paint(std::span<const Coordinates> marks) && {
    theme::add_title(canvas_, body_.name,
                     fmt::format("Radius {}  ·  the ground is {}", format_length(body_.radius),
                                 describe_ground(body_.terrain)));
    place(raster_.shaded(colours_), atlas_box.low);
    paint_graticule();
    paint_places(marks);
    paint_heights({atlas_box.low.x, keys_top});
    paint_biomes({{760, keys_top}, {atlas_box.high.x, keys_top + 250}});
    return std::move(canvas_);
  }

 private:
  void place(Canvas::Image image, Pixel corner) {
    image.left = static_cast<int>(corner.x);
    image.top = static_cast<int>(corner.y);
    const Pixel size{1.0 * image.width, 1.0 * image.height};
    canvas_.add(std::move(image));
    canvas_.box(corner + Pixel{-0.5, -0.5}, corner + size + Pixel{0.5, 0.5}, {{theme::muted, 0.6}});
  }

  void heading(Pixel corner, const char* text) {
    canvas_.add(Canvas::Text{
        .anchor = corner + Pixel{0, -10}, .text = text, .colour = theme::bright, .bold = true});
  }

  void paint_graticule() {
    const auto style = [](int degrees) {
      return Style{{theme::bright, degrees == 0 ? 0.4 : 0.17}};
    };
    for (int latitude = -90; latitude <= 90; latitude += 30) {
      const double y = std::floor(atlas_pixel(latitude, 0).y) + 0.5;
      if (std::abs(latitude) < 90)
        canvas_.line({atlas_box.low.x, y}, {atlas_box.high.x, y}, style(latitude));
      theme::add_note(canvas_, {atlas_box.low.x - 8, y + 4}, compass_text(latitude, 'N', 'S'),
                      Canvas::Align::right, 12);
    }
    for (int longitude = -180; longitude <= 180; longitude += 30) {
      const double x = std::floor(atlas_pixel(0, longitude).x) + 0.5;
      if (std::abs(longitude) < 180)
        canvas_.line({x, atlas_box.low.y}, {x, atlas_box.high.y}, style(longitude));
      theme::add_note(canvas_, {x, atlas_box.high.y + 20}, compass_text(longitude, 'E', 'W'),
                      Canvas::Align::centre, 12);
    }
  }

  /// The marks are numbered, if there are few. Sites that crowd together are shown by the first.
  void paint_places(std::span<const Coordinates> marks) {
    std::vector<Label> labels;
    const auto mark = [&](Pixel at, double radius, Colour colour) {
      canvas_.add(
          Canvas::Circle{at, radius, {solid(theme::background), radius / 3, solid(colour)}});
    };
    std::vector<LevelGround> sites = body_.terrain.level;
    if (const auto& landscape = body_.terrain.landscape; landscape && !body_.terrain.map)
      sites.insert(sites.end(), landscape->level.begin(), landscape->level.end());
    for (const LevelGround& site : sites) {
      const Pixel at = atlas_pixel(to_degrees(site.latitude), to_degrees(site.longitude));
      const auto is_near = [&](const Label& label) { return distance(label.anchor, at) < 16; };
      if (site.name.empty() || std::ranges::any_of(labels, is_near)) continue;
      mark(at, 3.5, theme::bright);
      labels.push_back({at, 4, theme::fit_text(site.name, 12, 160), theme::bright, 12});
    }
    const bool is_few = marks.size() <= most_named_marks;
    for (std::size_t i = 0; i < marks.size(); i += marks.size() / most_drawn_marks + 1) {
      const Pixel at = atlas_pixel(marks[i].latitude, marks[i].longitude);
      mark(at, is_few ? 5 : 3, theme::series_colour(1));
      if (is_few) labels.push_back({at, 5, std::to_string(i + 1), theme::series_colour(1), 14});
    }
    LabelLayout layout(canvas_);
    layout.confine(atlas_box);
    for (const Label& label : labels)
      layout.reserve(Box::around(label.anchor, label.clearance - 1));
    for (const Label& label : labels) layout.place(label);
  }

  [[nodiscard]] Colour tint(double height) const {
    if (colours_.is_sea({.height = height, .normal = {}})) return colours_.water(-height);
    const double lowest = body_.terrain.has_ocean ? 0 : raster_.lowest();
    const double share = (height - lowest) / std::max(raster_.highest() - lowest, 1.0);
    // Above a sea, most land is low.
    return along(height_ramp, body_.terrain.has_ocean ? std::sqrt(share) : share);
  }

  void paint_heights(Pixel corner) {
    heading(corner, "Height");
    Canvas::Image inset = raster_.tinted([&](double height) { return tint(height); }, inset_shrink);
    const Pixel bar = corner + Pixel{inset.width + 16.0, 0};
    const Axis axis{raster_.lowest(), std::max(raster_.highest(), raster_.lowest() + 1),
                    bar.y + inset.height, bar.y};
    Canvas::Image ramp{0, 0, 14, inset.height, {}};
    for (int y = 0; y < ramp.height; ++y) {
      const Colour colour = tint(std::lerp(axis.most, axis.least, (y + 0.5) / ramp.height));
      ramp.pixels.insert(ramp.pixels.end(), 14, pack_pixel(channels(colour), 1));
    }
    place(std::move(inset), corner);
    place(std::move(ramp), bar);
    for (const double height : axis.ticks(24)) {
      const Pixel at{bar.x + 15, axis.pixel(height)};
      canvas_.line(at, at + Pixel{4, 0}, {solid(theme::muted)});
      theme::add_note(canvas_, at + Pixel{9, 4}, fmt::format("{:g} m", height), Canvas::Align::left,
                      12);
    }
  }

  void paint_biomes(const Box& box) {
    constexpr std::size_t columns = 3;
    constexpr std::size_t most_rows = 10;
    if (summary_.biomes.empty()) return;
    heading(box.low, "Biomes, by share of the area");
    const std::size_t count = std::min(summary_.biomes.size(), columns * most_rows);
    const std::size_t rows = std::max<std::size_t>(6, (count + columns - 1) / columns);
    const Pixel pitch{(box.high.x - box.low.x + 28) / columns,
                      (box.high.y - box.low.y) / most_rows};
    for (std::size_t i = 0; i < count; ++i) {
      const auto& [name, colour, share] = summary_.biomes[i];
      const std::size_t column = i / rows;
      const Pixel at = box.low + Pixel{pitch.x * static_cast<double>(column),
                                       pitch.y * static_cast<double>(i % rows) + 4};
      canvas_.box(at, at + Pixel{22, 14}, {.fill = solid(colour)});
      canvas_.add(Canvas::Text{.anchor = at + Pixel{32, 12},
                               .text = theme::fit_text(name, 13, pitch.x - 110),
                               .size = 13,
                               .colour = theme::bright});
      theme::add_note(canvas_, at + Pixel{pitch.x - 28, 12}, fmt::format("{:.1f}%", 100 * share),
                      Canvas::Align::right);
    }
  }

  const Body& body_;
  GroundColours colours_;
  GroundRaster raster_;
  GroundSummary summary_;
  Canvas canvas_{ground_sheet_width, ground_sheet_height, theme::background};
};

}  // namespace

Picture draw_ground(const World& world, BodyId body, std::span<const Coordinates> marks,
                    Executor* executor) {
  return Picture(std::make_shared<Canvas>(GroundSheet(world, body, executor).paint(marks)),
                 world.system().inputs());
}

}  // namespace periapse
