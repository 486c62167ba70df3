// A canvas as SVG. Text stays text, so that it can be searched and copied.
#include <fmt/format.h>
extern "C" {
#include <b64/cencode.h>
}

#include <array>

#include "charts/canvas.hpp"

namespace periapse {
namespace {

std::string escape(std::string_view text) {
  std::string result;
  for (const char c : text) {
    if (c == '&' || c == '<' || c == '>') {
      result += c == '&' ? "&amp;" : (c == '<' ? "&lt;" : "&gt;");
    } else {
      result += c;
    }
  }
  return result;
}

std::string base64(std::string_view bytes) {
  // Four digits for three bytes, and room for the line breaks that some builds of libb64 add.
  std::string text(2 * bytes.size() + 8, '\0');
  base64_encodestate state;
  base64_init_encodestate(&state);
  char* end = text.data();
  end += base64_encode_block(bytes.data(), static_cast<int>(bytes.size()), end, &state);
  end += base64_encode_blockend(end, &state);
  text.resize(static_cast<std::size_t>(end - text.data()));
  std::erase(text, '\n');
  return text;
}

std::string hex(Colour colour) {
  return fmt::format("#{:02x}{:02x}{:02x}", colour.red, colour.green, colour.blue);
}

std::string attributes(std::string_view name, const Paint& paint) {
  if (paint.opacity <= 0) return "";
  const std::string colour = fmt::format(R"( {}="{}")", name, hex(paint.colour));
  return paint.opacity >= 1 ? colour
                            : fmt::format(R"({} {}-opacity="{:.3g}")", colour, name, paint.opacity);
}

std::string attributes(const Style& style) {
  std::string text = attributes("fill", style.fill) + attributes("stroke", style.stroke);
  if (style.stroke.opacity > 0) text += fmt::format(R"( stroke-width="{:g}")", style.width);
  if (style.dash > 0) text += fmt::format(R"( stroke-dasharray="{:g}")", style.dash);
  return text;
}

struct Writer {
  Colour background;

  std::string operator()(const Canvas::Path& path) const {
    std::string points;
    for (const Pixel point : path.points) {
      points += fmt::format("{}{:.2f},{:.2f}", points.empty() ? "" : " ", point.x, point.y);
    }
    return fmt::format(R"(<{} points="{}"{}/>)", path.closed ? "polygon" : "polyline", points,
                       attributes(path.style));
  }

  std::string operator()(const Canvas::Circle& circle) const {
    return fmt::format(R"(<circle cx="{:.2f}" cy="{:.2f}" r="{:.2f}"{}/>)", circle.centre.x,
                       circle.centre.y, circle.radius, attributes(circle.style));
  }

  std::string operator()(const Canvas::Text& text) const {
    constexpr std::array anchors = {"", R"( text-anchor="middle")", R"( text-anchor="end")"};
    const auto [x, y] = text.anchor;
    return fmt::format(
        R"(<text x="{:.1f}" y="{:.1f}" font-size="{:g}" fill="{}"{}{}{}{}>{}</text>)", x, y,
        text.size, hex(text.colour), anchors.at(static_cast<std::size_t>(text.align)),
        text.bold ? R"( font-weight="bold")" : "",
        text.haloed ? attributes(Style{{background, 0.85}, 4}) + R"( paint-order="stroke")" : "",
        text.upright ? fmt::format(R"svg( transform="rotate(-90 {:.1f} {:.1f})")svg", x, y) : "",
        escape(text.text));
  }

  std::string operator()(const Canvas::Image& image) const {
    const auto png = to_png(image);
    return fmt::format(
        R"(<image x="{}" y="{}" width="{}" height="{}" xlink:href="data:image/png;base64,{}"/>)",
        image.left, image.top, image.width, image.height, png ? base64(*png) : "");
  }
};

}  // namespace

std::string to_svg(const Canvas& canvas) {
  std::string text = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" )"
      R"(width="{0}" height="{1}" viewBox="0 0 {0} {1}" fill="none" stroke-linecap="round" )"
      R"(stroke-linejoin="round" font-family="DejaVu Sans, Verdana, sans-serif">)"
      "\n"
      R"(<rect width="{0}" height="{1}" fill="{2}"/>)"
      "\n",
      canvas.width, canvas.height, hex(canvas.background));
  for (const auto& shape : canvas.shapes)
    text += std::visit(Writer{canvas.background}, shape) + '\n';
  return text + "</svg>\n";
}

}  // namespace periapse
