#include "charts/craft_views.hpp"

#include <algorithm>

#include "charts/craft_model.hpp"
#include "charts/theme.hpp"
#include "geometry/raster.hpp"

namespace periapse {
namespace {

constexpr int oversampling = 2;

/// Its fairings' shells are drawn as glass.
struct Model : CraftModel {
  std::vector<bool> revealed;  // by part

  Model(const Craft& craft, std::vector<bool> to_reveal)
      : CraftModel(craft, craft.parts.size() > 2000 ? 12 : 40), revealed(std::move(to_reveal)) {
    revealed.resize(craft.parts.size());
  }
};

struct CraftView {
  const char* caption;
  Rotation rotation;  // from the craft's frame
  Vec3 size = {};     // m, in the view's axes
};

/// A craft that stands is seen across its widest side; one that lies, from its right.
std::array<CraftView, 2> views_of(const Model& model, const Craft& craft) {
  const Vec3 size = model.bounds.size();
  const bool lies = std::abs((craft.parts[craft.control].pose.rotation * Vec3{0, 0, 1}).y) > 0.7;
  const Rotation heading = Rotation::about({0, 0, lies || size.y > 1.05 * size.x ? -pi / 2 : 0});
  std::array<CraftView, 2> views = {
      {{"Side", Rotation::about({-pi / 2, 0, 0}) * heading}, {"Top", heading}}};
  for (CraftView& view : views) {
    const Vec3 turned = view.rotation * size;
    view.size = {std::abs(turned.x) + 0.01, std::abs(turned.y) + 0.01, std::abs(turned.z)};
  }
  return views;
}

class ViewPainter {
 public:
  ViewPainter(const Model& model, const Pose& pose, int width, int height, double scale)
      : model_(model),
        width_(width * oversampling),
        height_(height * oversampling),
        solids_(width_, height_, scale * oversampling),
        revealed_(solids_),
        glass_(solids_) {
    for (std::uint32_t tag = 0; const auto& piece : model.pieces)
      (model.revealed[piece.part] ? revealed_ : solids_)
          .draw(*piece.mesh, pose * piece.pose, ++tag);
    for (std::uint32_t tag = 0; const auto& piece : model.shells)
      glass_.draw(*piece.mesh, pose * piece.pose, ++tag);
  }

  [[nodiscard]] Canvas::Image paint(int left, int top, const PartColouring& colour_of) const {
    Canvas::Image image{left, top, width_ / oversampling, height_ / oversampling, {}};
    constexpr double share = 1.0 / (oversampling * oversampling);
    for (int y = 0; y < height_; y += oversampling) {
      for (int x = 0; x < width_; x += oversampling) {
        Vec3 colour;
        double cover = 0;
        for (int i = 0; i < oversampling * oversampling; ++i) {
          const auto [tint, opacity] =
              sample(x + i % oversampling, y + i / oversampling, colour_of);
          colour += tint * share;
          cover += opacity * share;
        }
        image.pixels.push_back(pack_pixel(colour, cover));
      }
    }
    return image;
  }

 private:
  /// Where one part meets another there is a dark line.
  [[nodiscard]] bool is_seam(const Raster& layer, int x, int y, PartIndex part) const {
    constexpr std::array<std::pair<int, int>, 4> steps = {{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    return std::ranges::any_of(steps, [&](auto step) {
      const auto tag = layer
                           .at(std::clamp(x + step.first, 0, width_ - 1),
                               std::clamp(y + step.second, 0, height_ - 1))
                           .tag;
      return tag != 0 && model_.pieces[tag - 1].part != part;
    });
  }

  /// Black where the layer is empty.
  [[nodiscard]] Vec3 shaded(const Raster& layer, int x, int y,
                            const PartColouring& colour_of) const {
    const Raster::Sample& at = layer.at(x, y);
    if (at.tag == 0) return {};
    const Model::Piece& piece = model_.pieces[at.tag - 1];
    const double shade = length(channels(piece.colour)) / 400;
    return channels(colour_of(piece.part)) *
           (light_on(at) * (0.5 + 0.5 * shade) * (is_seam(layer, x, y, piece.part) ? 0.5 : 1));
  }

  /// A premultiplied colour and its opacity.
  [[nodiscard]] std::pair<Vec3, double> sample(int x, int y, const PartColouring& colour_of) const {
    const Raster::Sample& solid = solids_.at(x, y);
    const Raster::Sample& glass = glass_.at(x, y);
    const Raster::Sample& revealed = revealed_.at(x, y);
    Vec3 colour = shaded(solids_, x, y, colour_of);
    double cover = solid.tag != 0 ? 1 : 0;
    const auto lay_over = [&](Vec3 tint, double opacity) {
      colour = colour * (1 - opacity) + tint * opacity;
      cover = cover * (1 - opacity) + opacity;
    };
    if (glass.tag != 0 && glass.height >= solid.height) {
      lay_over(channels(colour_of(model_.shells[glass.tag - 1].part)) * light_on(glass),
               0.7 - 0.45 * glass.normal[2]);
    }
    if (revealed.tag != 0)
      lay_over(shaded(revealed_, x, y, colour_of), revealed.height < solid.height ? 0.75 : 1);
    return {colour, cover};
  }

  const Model& model_;
  int width_;
  int height_;
  Raster solids_;
  Raster revealed_;
  Raster glass_;
};

}  // namespace

void mark_centre_of_mass(Canvas& canvas, Pixel at) {
  canvas.add(Canvas::Circle{at, 7, {solid(theme::background), 2, solid({255, 221, 64})}});
  canvas.line(at + Pixel{-7, 0}, at + Pixel{7, 0}, {solid(theme::background), 1.5});
  canvas.line(at + Pixel{0, -7}, at + Pixel{0, 7}, {solid(theme::background), 1.5});
}

double draw_craft_views(Canvas& canvas, const Box& area, const Craft& craft,
                        const PartColouring& colour_of, const std::vector<bool>& revealed) {
  constexpr double gap = 70;  // px between the views, with room for a caption
  const Model model(craft, revealed);
  const auto views = views_of(model, craft);
  const Pixel room{area.high.x - area.low.x, area.high.y - area.low.y - gap / 2};
  const double abreast = std::min((room.x - gap) / (2 * views[0].size.x),
                                  room.y / std::max(views[0].size.y, views[1].size.y));
  const double stacked =
      std::min(room.x / views[0].size.x, (room.y - gap) / (views[0].size.y + views[1].size.y));
  const double scale = std::min(std::max(abreast, stacked), 400.0);

  for (double side = -1; const CraftView& view : views) {
    const CraftView& other = views[side < 0 ? 1 : 0];
    const Pixel middle =
        area.low + Pixel{room.x / 2, room.y / 2} +
        (abreast >= stacked ? Pixel{side * std::max(room.x / 4, (view.size.x * scale + gap) / 2), 0}
                            : Pixel{0, side * (other.size.y * scale + gap) / 2});
    const int width = static_cast<int>(view.size.x * scale) + 4;
    const int height = static_cast<int>(view.size.y * scale) + 4;
    const Pose pose = Pose{{}, view.rotation} * Pose{-model.bounds.centre()};
    canvas.add(ViewPainter(model, pose, width, height, scale)
                   .paint(static_cast<int>(middle.x - width / 2.0),
                          static_cast<int>(middle.y - height / 2.0), colour_of));
    const Vec3 centre = pose * flying_mass_properties(craft).centre;
    mark_centre_of_mass(canvas, middle + Pixel{centre.x * scale, -centre.y * scale});
    canvas.add(Canvas::Text{.anchor = middle + Pixel{0, height / 2.0 + 26},
                            .text = view.caption,
                            .size = 15,
                            .colour = theme::muted,
                            .align = Canvas::Align::centre});
    side = 1;
  }
  return scale;
}

}  // namespace periapse
