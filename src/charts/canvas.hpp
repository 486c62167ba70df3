// A picture as a list of shapes, which the SVG and PNG writers both follow. Units are pixels, from
// the top left corner.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "periapse/colour.hpp"
#include "periapse/math.hpp"
#include "periapse/result.hpp"
#include "periapse/text.hpp"

namespace periapse {

struct Pixel {
  double x = 0;
  double y = 0;
};

constexpr Pixel operator+(Pixel a, Pixel b) { return {a.x + b.x, a.y + b.y}; }
inline Pixel lerp(Pixel a, Pixel b, double share) {
  return {std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share)};
}
inline double distance(Pixel a, Pixel b) { return length({a.x - b.x, a.y - b.y, 0}); }

struct Box {
  Pixel low;
  Pixel high;

  static Box around(Pixel centre, double radius) {
    return {centre + Pixel{-radius, -radius}, centre + Pixel{radius, radius}};
  }

  void include(Pixel point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y)};
  }

  [[nodiscard]] bool overlaps(const Box& other) const {
    return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y &&
           other.low.y < high.y;
  }
};

struct Paint {
  Colour colour = {};
  double opacity = 0;  // nothing is painted at 0
};

constexpr Paint solid(Colour colour) { return {colour, 1}; }

struct Style {
  Paint stroke = {};
  double width = 1;
  Paint fill = {};
  double dash = 0;  // the length of dashes; 0 for an unbroken line
};

struct Canvas {
  struct Path {
    std::vector<Pixel> points;
    Style style;
    bool closed = false;
  };

  struct Circle {
    Pixel centre;
    double radius = 0;
    Style style;
  };

  enum class Align : std::uint8_t { left, centre, right };

  struct Text {
    Pixel anchor;  // on the baseline
    std::string text;
    double size = 14;
    Colour colour = {};
    Align align = Align::left;
    bool bold = false;
    bool haloed = false;   // edged in the background colour, to be read over lines
    bool upright = false;  // reads from bottom to top
  };

  struct Image {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;
    std::vector<std::uint32_t> pixels;  // ARGB, premultiplied, row by row
  };

  int width = 0;
  int height = 0;
  Colour background;
  std::vector<std::variant<Path, Circle, Text, Image>> shapes = {};

  void add(Path path) { shapes.emplace_back(std::move(path)); }
  void add(Circle circle) { shapes.emplace_back(circle); }
  void add(Image image) { shapes.emplace_back(std::move(image)); }
  void add(Text text) {
    text.text = printable(text.text);
    shapes.emplace_back(std::move(text));
  }
  void line(Pixel from, Pixel to, const Style& style) { add(Path{{from, to}, style}); }
  void box(Pixel low, Pixel high, const Style& style) {
    add(Path{{low, {high.x, low.y}, high, {low.x, high.y}}, style, true});
  }
  /// Adds the shapes of `inset`, with its top left corner at a whole pixel.
  void paste(Canvas inset, Pixel corner);
};

/// `colour` is linear in the bytes, from 0 to 255, and already multiplied by `opacity`.
std::uint32_t pack_pixel(Vec3 colour, double opacity);

constexpr Vec3 channels(Colour colour) {
  return {static_cast<double>(colour.red), static_cast<double>(colour.green),
          static_cast<double>(colour.blue)};
}

Colour mix(Colour a, Colour b, double share_of_b);
/// From the first of `ramp` at 0 to the last at 1, through the others at even steps.
Colour along(std::span<const Colour> ramp, double share);

std::string to_svg(const Canvas& canvas);
Result<std::string> to_png(const Canvas& canvas);
Result<std::string> to_png(const Canvas::Image& image);
/// In the font of the PNG, which is as wide as any that an SVG viewer is likely to pick.
double text_width(const std::string& text, double size, bool bold = false);

}  // namespace periapse
