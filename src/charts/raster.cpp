// Paints a canvas with Anti-Grain Geometry, as an SVG viewer would: the non-zero fill rule, round
// caps and joins, and blending without gamma.
#include "charts/raster.hpp"

#include <agg_conv_dash.h>
#include <agg_conv_stroke.h>
#include <agg_path_storage.h>
#include <agg_pixfmt_rgb.h>
#include <agg_rasterizer_scanline_aa_nogamma.h>
#include <agg_renderer_base.h>
#include <agg_renderer_scanline.h>
#include <agg_scanline_p.h>
#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "charts/clipping.hpp"
#include "charts/font.hpp"

namespace periapse {
namespace {

using Polylines = std::span<const std::vector<Pixel>>;

agg::rgba8 premultiplied(const Paint& paint) {
  const Vec3 colour = channels(paint.colour) / 255;
  return agg::rgba(colour.x, colour.y, colour.z, std::min(paint.opacity, 1.0)).premultiply();
}

/// The contours of the text's glyphs, in place on the canvas.
std::vector<std::vector<Pixel>> text_contours(const Canvas::Text& text) {
  const std::vector<const Glyph*> glyphs = Font::shared().glyphs(text.text, text.bold);
  std::vector<std::vector<Pixel>> contours;
  double pen = -total_advance(glyphs) * static_cast<int>(text.align) / 2;
  for (const Glyph* glyph : glyphs) {
    for (const std::vector<Pixel>& contour : glyph->contours) {
      for (Pixel& point : contours.emplace_back(contour)) {
        const Pixel offset{(pen + point.x) * text.size, point.y * text.size};
        point = text.anchor + (text.upright ? Pixel{offset.y, -offset.x} : offset);
      }
    }
    pen += glyph->advance;
  }
  return contours;
}

class RasterPainter {
 public:
  RasterPainter(const Canvas& canvas, std::uint8_t* rgb)
      : size_{static_cast<double>(canvas.width), static_cast<double>(canvas.height)},
        background_(canvas.background),
        rows_(rgb, static_cast<unsigned>(canvas.width), static_cast<unsigned>(canvas.height),
              3 * canvas.width) {
    rasteriser_.clip_box(0, 0, size_.x, size_.y);
    renderer_.clear(premultiplied(solid(background_)));
  }

  void operator()(const Canvas::Path& path) { draw({&path.points, 1}, path.closed, path.style); }

  void operator()(const Canvas::Circle& circle) {
    const auto polygon = flatten_circle(circle.centre, circle.radius, view_for(circle.style));
    draw({&polygon, 1}, true, circle.style);
  }

  void operator()(const Canvas::Text& text) {
    const auto contours = text_contours(text);
    if (text.haloed) stroke(contours, true, {{background_, 0.85}, 4});
    fill(contours, solid(text.colour));
  }

  void operator()(const Canvas::Image& image) {
    if (image.left >= size_.x || image.top >= size_.y) return;
    auto argb = image.pixels.begin();
    for (int y = 0; y < image.height; ++y) {
      for (int x = 0; x < image.width; ++x, ++argb) {
        const agg::rgba8 colour((*argb >> 16U) & 255U, (*argb >> 8U) & 255U, *argb & 255U,
                                *argb >> 24U);
        renderer_.blend_pixel(image.left + x, image.top + y, colour, agg::cover_full);
      }
    }
  }

 private:
  // AGG keeps a cell for each pixel that an edge crosses, in blocks of 4,096, and drops the edges
  // that do not fit. Blocks are allocated as needed; this many take 1 GiB.
  static constexpr unsigned cell_block_limit = 16384;

  static double pen_width(const Style& style) {
    constexpr double widest = 256;  // px; bounds the work for each cap and join
    return style.width > 0 ? std::min(style.width, widest) : 0;
  }

  /// The canvas, with a border that hides the cap where a stroke is cut.
  [[nodiscard]] Box view_for(const Style& style) const {
    const double border = pen_width(style) / 2 + 1;
    return {{-border, -border}, size_ + Pixel{border, border}};
  }

  void draw(Polylines lines, bool closed, const Style& style) {
    if (style.fill.opacity > 0) fill(lines, style.fill);
    if (style.stroke.opacity > 0 && style.width > 0) stroke(lines, closed, style);
  }

  void fill(Polylines polygons, const Paint& paint) {
    for (const std::vector<Pixel>& polygon : polygons) {
      unsigned command = agg::path_cmd_move_to;
      for (const Pixel point : polygon) {
        const std::optional<Pixel> vertex = within_reach(point);
        if (!vertex) continue;
        rasteriser_.add_vertex(vertex->x, vertex->y, command);
        command = agg::path_cmd_line_to;
      }
    }
    composite(paint);
  }

  /// Composites the runs together, so that a translucent line is no darker where it crosses itself.
  void stroke(Polylines lines, bool closed, const Style& style) {
    for (const std::vector<Pixel>& line : lines) {
      for (const VisibleRun& run : clip_polyline(line, closed, view_for(style)))
        add_run(run, style);
    }
    composite(style.stroke);
  }

  /// A scribble is composited in batches. Its length would exhaust the cells, and 2^14 passes over
  /// one pixel would overflow a cell's 32-bit area.
  void add_run(const VisibleRun& run, const Style& style) {
    constexpr double batch_limit = 2e6;   // px
    constexpr double segment_cost = 250;  // px; at most 8,000 segments to a batch
    std::span rest(run.points);
    double start = run.start;
    double end = start;
    for (std::size_t i = 1; i < rest.size(); ++i) {
      const double step = distance(rest[i - 1], rest[i]);
      end += step;
      batch_cost_ += step + segment_cost;
      if (batch_cost_ < batch_limit) continue;
      add_polyline(rest.first(i + 1), false, start, style);
      composite(style.stroke);
      rest = rest.subspan(std::exchange(i, 0));
      start = end;
    }
    if (rest.size() > 1)
      add_polyline(rest, run.closed && rest.size() == run.points.size(), start, style);
  }

  /// `start` is the distance from where the dashes began.
  void add_polyline(std::span<const Pixel> points, bool closed, double start, const Style& style) {
    constexpr double shortest_dash = 0.1;  // px; the caps of shorter ones close the gaps
    path_.remove_all();
    path_.move_to(points.front().x, points.front().y);
    for (const Pixel point : points.subspan(1)) path_.line_to(point.x, point.y);
    if (closed) {
      path_.close_polygon();
    } else if (std::ranges::all_of(points, [&](Pixel p) { return distance(p, points[0]) == 0; })) {
      path_.line_rel(1e-6, 0);  // makes a dot of a line of no length, which AGG would drop
    }
    if (style.dash < shortest_dash || !std::isfinite(style.dash)) {
      add_outline(path_, pen_width(style));
      return;
    }
    agg::conv_dash dashes(path_);
    dashes.add_dash(style.dash, style.dash);
    dashes.dash_start(std::fmod(start, 2 * style.dash));
    add_outline(dashes, pen_width(style));
  }

  template <class CentreLine>
  void add_outline(CentreLine& line, double thickness) {
    agg::conv_stroke outline(line);
    outline.width(thickness);
    outline.line_cap(agg::round_cap);
    outline.line_join(agg::round_join);
    outline.approximation_scale(4);  // arcs stay within 0.125 / 4 px
    rasteriser_.add_path(outline);
  }

  void composite(const Paint& paint) {
    agg::render_scanlines_aa_solid(rasteriser_, scanline_, renderer_, premultiplied(paint));
    rasteriser_.reset();
    batch_cost_ = 0;
  }

  Pixel size_;
  Colour background_;
  agg::rendering_buffer rows_;
  agg::pixfmt_rgb24_pre pixels_{rows_};
  agg::renderer_base<agg::pixfmt_rgb24_pre> renderer_{pixels_};
  // Edges are clipped as doubles, before they become 24.8 fixed point.
  agg::rasterizer_scanline_aa_nogamma<agg::rasterizer_sl_clip_dbl> rasteriser_{cell_block_limit};
  agg::scanline_p8 scanline_;
  agg::path_storage path_;
  double batch_cost_ = 0;  // of the strokes that the rasteriser holds
};

}  // namespace

Result<Done> check_raster_size(const Canvas& canvas) {
  const auto [shorter, longer] = std::minmax(canvas.width, canvas.height);
  if (shorter >= 1 && longer <= raster_size_limit) return Done{};
  return Error{fmt::format("cannot draw a picture of {}x{} pixels", canvas.width, canvas.height)};
}

std::vector<std::uint8_t> rasterise(const Canvas& canvas) {
  std::vector<std::uint8_t> rgb(3 * static_cast<std::size_t>(canvas.width) *
                                static_cast<std::size_t>(canvas.height));
  RasterPainter painter(canvas, rgb.data());
  for (const auto& shape : canvas.shapes) std::visit(painter, shape);
  return rgb;
}

}  // namespace periapse
