// The six views of a drag cube: a column for each face, and a row each for area, slope and depth.
#include <fmt/format.h>

#include "charts/theme.hpp"
#include "geometry/baking.hpp"
#include "periapse/charts.hpp"

namespace periapse {
namespace {

constexpr int face_size = 256;  // px, which is one for each of the game's
constexpr int face_gap = 14;
constexpr int faces_left = 150;
constexpr int faces_top = 124;
constexpr int row_pitch = face_size + 44;
constexpr int cube_sheet_width = faces_left + 6 * (face_size + face_gap) + 14;
constexpr int cube_sheet_height = faces_top + 3 * row_pitch + 30;

constexpr Colour face_background{22, 28, 46};
constexpr Colour silhouette = theme::series[0];
constexpr Colour hole{104, 80, 52};

/// Both rise steadily in lightness, from a colour that still stands out from the panel.
using Ramp = std::array<Colour, 3>;
constexpr Ramp slope_ramp = {{{72, 44, 140}, {222, 84, 104}, {255, 240, 170}}};
constexpr Ramp depth_ramp = {{{226, 250, 200}, {48, 170, 150}, {40, 66, 140}}};

Pixel corner_of(std::size_t column, int row) {
  return {faces_left + static_cast<double>(column) * (face_size + face_gap),
          faces_top + static_cast<double>(row) * row_pitch};
}

void add_caption(Canvas& canvas, Pixel anchor, const std::string& text,
                 Colour colour = theme::muted, Canvas::Align align = Canvas::Align::left) {
  canvas.add(Canvas::Text{.anchor = anchor, .text = text, .colour = colour, .align = align});
}

/// `colour_at` takes a column and a row of the view. Several samples may make one pixel.
template <class ColourAt>
void add_tile(Canvas& canvas, Pixel corner, int resolution, const std::string& caption,
              const ColourAt& colour_at) {
  const int samples = (resolution + face_size - 1) / face_size;
  const auto source = [&](int pixel, int sample) {
    return (2 * (pixel * samples + sample) + 1) * resolution / (2 * face_size * samples);
  };
  Canvas::Image image{
      static_cast<int>(corner.x), static_cast<int>(corner.y), face_size, face_size, {}};
  image.pixels.reserve(std::size_t{face_size} * face_size);
  for (int y = 0; y < face_size; ++y) {
    for (int x = 0; x < face_size; ++x) {
      Vec3 sum;
      for (int i = 0; i < samples * samples; ++i)
        sum += channels(colour_at(source(x, i % samples), source(y, i / samples)));
      image.pixels.push_back(pack_pixel(sum / (samples * samples), 1));
    }
  }
  canvas.add(std::move(image));
  add_caption(canvas, corner + Pixel{face_size / 2.0, face_size + 21}, caption, theme::bright,
              Canvas::Align::centre);
}

void add_face(Canvas& canvas, const BakedPart& part, const DragCube& cube,
              const BakeSubject& subject, std::size_t column) {
  const std::size_t face = part.our_face(column);
  const FaceView view(subject, face);
  const auto axis_name = [](std::size_t file_face) { return "XYZ"[file_face / 2]; };
  canvas.add(
      Canvas::Text{.anchor = corner_of(column, 0) + Pixel{0, -12},
                   .text = fmt::format("{}{}", column % 2 == 0 ? "+" : "−", axis_name(column)),
                   .size = 18,
                   .colour = theme::bright,
                   .bold = true});
  add_caption(canvas, corner_of(column, 0) + Pixel{42, -12},
              fmt::format("{} up, {:.3g} m across", axis_name(part.our_face(face < 4 ? 4 : 2)),
                          view.side()));

  std::string area = fmt::format("{:.4g} m²", cube.area.at(face));
  if (const std::string outline = fmt::format("{:.4g} m²", cube.outline.at(face)); outline != area)
    area += ", outline " + outline;
  add_tile(canvas, corner_of(column, 0), subject.resolution, area, [&](int x, int y) {
    if (view.covers(x, y)) return silhouette;
    return view.outlines(x, y) ? hole : face_background;
  });
  add_tile(canvas, corner_of(column, 1), subject.resolution,
           fmt::format("Cd {:.3f}", cube.coefficient.at(face)), [&](int x, int y) {
             return view.covers(x, y) ? along(slope_ramp, view.slope(x, y)) : face_background;
           });
  // The ramp ends at this face's own depth, so that a shallow relief still shows.
  const double relief = std::max(cube.depth.at(face) - FaceView::standoff, view.range() / 100);
  add_tile(canvas, corner_of(column, 2), subject.resolution,
           fmt::format("{:.3f} m", cube.depth.at(face)), [&](int x, int y) {
             if (!view.covers(x, y)) return face_background;
             return along(depth_ramp, (view.depth(x, y) - FaceView::standoff) / relief);
           });
}

/// Returns where the row's key starts.
Pixel add_row_heading(Canvas& canvas, int row, const std::string& heading) {
  const Pixel anchor{28, corner_of(0, row).y + 16};
  canvas.add(Canvas::Text{
      .anchor = anchor, .text = heading, .size = 18, .colour = theme::bright, .bold = true});
  return anchor + Pixel{0, 18};
}

void add_swatch(Canvas& canvas, Pixel corner, Colour colour, const std::string& meaning) {
  canvas.box(corner, corner + Pixel{16, 16}, {.fill = solid(colour)});
  add_caption(canvas, corner + Pixel{24, 13}, meaning);
}

void add_ramp(Canvas& canvas, Pixel corner, const Ramp& ramp, const std::string& first,
              const std::string& last) {
  constexpr int breadth = 16;
  constexpr int length = 140;
  Canvas::Image bar{static_cast<int>(corner.x), static_cast<int>(corner.y), breadth, length, {}};
  for (int y = 0; y < length; ++y)
    bar.pixels.insert(bar.pixels.end(), breadth,
                      pack_pixel(channels(along(ramp, y / (length - 1.0))), 1));
  canvas.add(std::move(bar));
  add_caption(canvas, corner + Pixel{24, 12}, first);
  add_caption(canvas, corner + Pixel{24, length - 1}, last);
}

}  // namespace

Picture draw_cube_views(const BakedPart& part, const BakedPose& pose) {
  auto canvas =
      std::make_shared<Canvas>(Canvas{cube_sheet_width, cube_sheet_height, theme::background});
  const BakeSubject subject(pose.shapes, pose.options);
  const Vec3 size = part.in_file_axes(pose.cube).size;
  theme::add_title(*canvas, part.name,
                   fmt::format("Cube {}  ·  {:.3f} × {:.3f} × {:.3f} m  ·  {} pixels to a side",
                               pose.cube.name, size.x, size.y, size.z, subject.resolution));
  for (std::size_t column = 0; column < 6; ++column)
    add_face(*canvas, part, pose.cube, subject, column);

  const Pixel key = add_row_heading(*canvas, 0, "Area");
  add_swatch(*canvas, key, silhouette, "surface");
  add_swatch(*canvas, key + Pixel{0, 26}, hole, "hole");
  add_ramp(*canvas, add_row_heading(*canvas, 1, "Slope"), slope_ramp, "0, edge on", "1, face on");
  add_ramp(*canvas, add_row_heading(*canvas, 2, "Depth"), depth_ramp, "nearest", "deepest");
  add_caption(*canvas, {28, cube_sheet_height - 20},
              "The outline is the area with its holes filled. Cd is the mean slope, times any drag "
              "modifier. Depth is to the furthest visible surface, from 0.1 m outside the box.");
  return Picture(std::move(canvas));
}

}  // namespace periapse
