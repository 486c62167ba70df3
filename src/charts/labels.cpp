#include "charts/labels.hpp"

#include <algorithm>
#include <array>

#include "charts/theme.hpp"

namespace periapse {

LabelLayout::LabelLayout(Canvas& canvas)
    : canvas_(canvas),
      columns_(static_cast<std::size_t>(canvas.width / cell) + 1),
      busy_(columns_ * (static_cast<std::size_t>(canvas.height / cell) + 1)) {}

std::size_t LabelLayout::cell_at(Pixel pixel) const {
  const auto index = [](double value, double most) {
    return static_cast<std::size_t>(std::clamp(value, 0.0, most) / cell);
  };
  return index(pixel.y, canvas_.height) * columns_ + index(pixel.x, canvas_.width);
}

void LabelLayout::confine(const Box& box) {
  reserve({{-infinity, -infinity}, {box.low.x, infinity}});
  reserve({{-infinity, -infinity}, {infinity, box.low.y}});
  reserve({{box.high.x, -infinity}, {infinity, infinity}});
  reserve({{-infinity, box.high.y}, {infinity, infinity}});
}

void LabelLayout::avoid(std::span<const Pixel> line) {
  for (std::size_t i = 1; i < line.size(); ++i) {
    const int steps = static_cast<int>(2 * distance(line[i - 1], line[i]) / cell) + 1;
    for (int step = 0; step <= steps; ++step) {
      busy_[cell_at(lerp(line[i - 1], line[i], static_cast<double>(step) / steps))] = true;
    }
  }
}

double LabelLayout::cost_of(const Box& box) const {
  if (box.low.x < 4 || box.low.y < 4 || box.high.x > canvas_.width - 4 ||
      box.high.y > canvas_.height - 4 ||
      std::ranges::any_of(taken_, [&](const Box& other) { return box.overlaps(other); })) {
    return infinity;
  }
  const std::size_t first = cell_at(box.low);
  const std::size_t last = cell_at(box.high);
  double crossings = 0;
  for (std::size_t row = first / columns_; row <= last / columns_; ++row) {
    for (std::size_t column = first % columns_; column <= last % columns_; ++column) {
      crossings += busy_[row * columns_ + column] ? 1 : 0;
    }
  }
  return crossings;
}

LabelLayout::Spot LabelLayout::best_spot(const Label& label, Pixel half) const {
  constexpr std::array<Pixel, 8> sides = {
      {{1, 0}, {-1, 0}, {0, -1}, {0, 1}, {1, -1}, {1, 1}, {-1, -1}, {-1, 1}}};
  Spot best;
  for (int ring = 0; ring < (label.essential ? 5 : 1); ++ring) {
    for (const Pixel side : sides) {
      const double reach =
          (label.clearance + 4 + 22 * ring) / distance(side, {}) + (side.x * side.y != 0 ? 2 : 0);
      const Pixel foot = label.anchor + Pixel{side.x * reach, side.y * reach};
      const Pixel centre = foot + Pixel{side.x * half.x, side.y * half.y};
      const Box box{centre + Pixel{-half.x, -half.y}, centre + half};
      const double cost = cost_of(box) + 5 * ring;
      if (cost < best.cost) best = {cost, ring, foot, box};
    }
  }
  return best;
}

void LabelLayout::place(const Label& label) {
  const std::string text = theme::fit_text(label.text, label.size, label.essential ? 340 : 200);
  const Pixel half{text_width(text, label.size) / 2 + 3, 0.68 * label.size};
  const Spot best = best_spot(label, half);
  if (best.cost == infinity) return;
  reserve(best.box);
  if (best.ring > 0) {
    const double share = label.clearance / distance(label.anchor, best.foot);
    const std::array leader = {lerp(label.anchor, best.foot, share), best.foot};
    canvas_.line(leader[0], leader[1], {{label.colour, 0.55}});
    avoid(leader);
  }
  canvas_.add(Canvas::Text{.anchor = {best.box.low.x + half.x, best.box.high.y - 0.32 * label.size},
                           .text = text,
                           .size = label.size,
                           .colour = label.colour,
                           .align = Canvas::Align::centre,
                           .haloed = true});
}

}  // namespace periapse
