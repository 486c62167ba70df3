// Everything that needs Cairo.
#include <cairo.h>
#include <fontconfig/fontconfig.h>

#include <cstring>
#include <memory>

#include "charts/canvas.hpp"
#include "core/text.hpp"

namespace periapse {
namespace {

template <auto destroy>
struct Destroy {
  template <class Object>
  void operator()(Object* object) const {
    destroy(object);
  }
};

using Surface = std::unique_ptr<cairo_surface_t, Destroy<cairo_surface_destroy>>;
using Context = std::unique_ptr<cairo_t, Destroy<cairo_destroy>>;
using Pattern = std::unique_ptr<FcPattern, Destroy<FcPatternDestroy>>;

/// Cairo's simple text interface has no fallback, so this finds an installed font with every glyph.
std::string family_for(std::string_view text) {
  constexpr const char* usual = "DejaVu Sans";
  const std::unique_ptr<FcCharSet, Destroy<FcCharSetDestroy>> characters(FcCharSetCreate());
  bool ordinary = true;
  while (!text.empty()) {
    const char32_t code_point = take_code_point(text).value_or(U'?');
    ordinary = ordinary && (code_point < 0x500 || (code_point >= 0x2000 && code_point < 0x2200));
    FcCharSetAddChar(characters.get(), code_point);
  }
  if (ordinary) return usual;
  const Pattern wanted(FcPatternBuild(nullptr, FC_FAMILY, FcTypeString, usual, FC_CHARSET,
                                      FcTypeCharSet, characters.get(), nullptr));
  FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  const Pattern found(FcFontMatch(nullptr, wanted.get(), &result));
  FcChar8* family = nullptr;
  if (!found || FcPatternGetString(found.get(), FC_FAMILY, 0, &family) != FcResultMatch)
    return usual;
  return reinterpret_cast<const char*>(family);
}

/// Selects the font for `text`, and returns the text's width in it.
double prepare_text(cairo_t* cairo, const std::string& text, double size, bool bold) {
  const std::unique_ptr<cairo_font_options_t, Destroy<cairo_font_options_destroy>> options(
      cairo_font_options_create());
  cairo_font_options_set_hint_style(options.get(), CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_hint_metrics(options.get(), CAIRO_HINT_METRICS_OFF);
  cairo_set_font_options(cairo, options.get());
  cairo_select_font_face(cairo, family_for(text).c_str(), CAIRO_FONT_SLANT_NORMAL,
                         bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size(cairo, size);
  cairo_text_extents_t extents{};
  cairo_text_extents(cairo, text.c_str(), &extents);
  return extents.x_advance;
}

Surface surface_of(const Canvas::Image& image) {
  Surface surface(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image.width, image.height));
  // Rows of 32-bit pixels are never padded.
  if (unsigned char* data = cairo_image_surface_get_data(surface.get())) {
    std::memcpy(data, image.pixels.data(), image.pixels.size() * sizeof(std::uint32_t));
    cairo_surface_mark_dirty(surface.get());
  }
  return surface;
}

Result<std::string> encode(const Surface& surface) {
  std::string bytes;
  const auto append = [](void* target, const unsigned char* data, unsigned size) {
    static_cast<std::string*>(target)->append(data, data + size);
    return CAIRO_STATUS_SUCCESS;
  };
  const cairo_status_t status = cairo_surface_write_to_png_stream(surface.get(), append, &bytes);
  if (status == CAIRO_STATUS_SUCCESS) return bytes;
  return Error{std::string("cannot make the picture: ") + cairo_status_to_string(status)};
}

struct Painter {
  cairo_t* cairo;
  Colour background;

  void use(const Paint& paint) const {
    const Vec3 colour = channels(paint.colour) / 255;
    cairo_set_source_rgba(cairo, colour.x, colour.y, colour.z, paint.opacity);
  }

  void stroke(const Style& style) const {
    use(style.stroke);
    cairo_set_line_width(cairo, style.width);
    cairo_set_dash(cairo, &style.dash, style.dash > 0 ? 1 : 0, 0);
    if (style.stroke.opacity > 0) cairo_stroke_preserve(cairo);
  }

  void finish(const Style& style) const {
    use(style.fill);
    if (style.fill.opacity > 0) cairo_fill_preserve(cairo);
    stroke(style);
    cairo_new_path(cairo);
  }

  void operator()(const Canvas::Path& path) const {
    for (const Pixel point : path.points) cairo_line_to(cairo, point.x, point.y);
    if (path.closed) cairo_close_path(cairo);
    finish(path.style);
  }

  void operator()(const Canvas::Circle& circle) const {
    cairo_arc(cairo, circle.centre.x, circle.centre.y, circle.radius, 0, 2 * pi);
    finish(circle.style);
  }

  void operator()(const Canvas::Text& text) const {
    cairo_save(cairo);
    const double width = prepare_text(cairo, text.text, text.size, text.bold);
    cairo_translate(cairo, text.anchor.x, text.anchor.y);
    if (text.upright) cairo_rotate(cairo, -pi / 2);
    cairo_move_to(cairo, -width * static_cast<int>(text.align) / 2, 0);
    cairo_text_path(cairo, text.text.c_str());
    if (text.haloed) stroke({{background, 0.85}, 4});
    finish({.fill = solid(text.colour)});
    cairo_restore(cairo);
  }

  void operator()(const Canvas::Image& image) const {
    cairo_set_source_surface(cairo, surface_of(image).get(), image.left, image.top);
    cairo_paint(cairo);
  }
};

}  // namespace

double text_width(const std::string& text, double size, bool bold) {
  const Surface surface(cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1, 1));
  const Context context(cairo_create(surface.get()));
  // Glyphs that are missing here may be wider where an SVG is shown.
  const double least = 0.5 * size * static_cast<double>(display_width(text));
  return std::max(prepare_text(context.get(), printable(text), size, bold), least);
}

Result<std::string> to_png(const Canvas::Image& image) { return encode(surface_of(image)); }

Result<std::string> to_png(const Canvas& canvas) {
  const Surface surface(
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, canvas.width, canvas.height));
  const Context context(cairo_create(surface.get()));
  const Painter painter{context.get(), canvas.background};
  painter.use(solid(canvas.background));
  cairo_paint(context.get());
  cairo_set_line_cap(context.get(), CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join(context.get(), CAIRO_LINE_JOIN_ROUND);
  for (const auto& shape : canvas.shapes) std::visit(painter, shape);
  if (const cairo_status_t status = cairo_status(context.get()); status != CAIRO_STATUS_SUCCESS) {
    return Error{std::string("cannot draw the picture: ") + cairo_status_to_string(status)};
  }
  return encode(surface);
}

}  // namespace periapse
