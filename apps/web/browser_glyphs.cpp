// A page cannot read the user's fonts, but the browser will draw with them on a canvas.
#include <emscripten/val.h>

#include <algorithm>
#include <cmath>
#include <string>

#include "ui/system_glyphs.hpp"

namespace periapse::viewer::ui {
namespace {

using emscripten::val;

constexpr int canvas_side = 256;  // px

void paint_glyph(val& pen, SystemGlyph& glyph) {
  const val letter = val::global("String").call<val>("fromCodePoint", int(glyph.character));
  pen.set("font", std::to_string(glyph.em) + "px sans-serif");
  const val box = pen.call<val>("measureText", letter);
  const auto reach = [&](const char* side) { return int(std::ceil(box[side].as<double>())); };
  glyph.left = -reach("actualBoundingBoxLeft");
  glyph.top = reach("actualBoundingBoxAscent");
  glyph.width = std::clamp(reach("actualBoundingBoxRight") - glyph.left, 1, canvas_side);
  glyph.height = std::clamp(reach("actualBoundingBoxDescent") + glyph.top, 1, canvas_side);
  glyph.advance = box["width"].as<float>();

  pen.call<void>("clearRect", 0, 0, canvas_side, canvas_side);
  pen.call<void>("fillText", letter, -glyph.left, glyph.top);
  const auto rgba = emscripten::convertJSArrayToNumberVector<std::uint8_t>(
      pen.call<val>("getImageData", 0, 0, glyph.width, glyph.height)["data"]);
  for (std::size_t alpha = 3; alpha < rgba.size(); alpha += 4)
    glyph.coverage.push_back(rgba[alpha]);
}

}  // namespace

void paint_system_glyphs(std::span<SystemGlyph> glyphs) {
  val canvas = val::global("document").call<val>("createElement", val("canvas"));
  canvas.set("width", canvas_side);
  canvas.set("height", canvas_side);
  val options = val::object();
  options.set("willReadFrequently", true);
  val pen = canvas.call<val>("getContext", val("2d"), options);
  for (SystemGlyph& glyph : glyphs) paint_glyph(pen, glyph);
}

}  // namespace periapse::viewer::ui
