#pragma once

#include <span>
#include <vector>

#include "charts/canvas.hpp"

namespace periapse {

struct Label {
  Pixel anchor;
  double clearance = 0;  // the radius of what it names
  std::string text;
  Colour colour;
  double size = 14;
  bool essential = false;  // may stand further off, on a leader line, rather than be dropped
};

/// Places labels one by one, the most important first, so that none overlaps another.
class LabelLayout {
 public:
  explicit LabelLayout(Canvas& canvas);

  /// No label may cover this.
  void reserve(const Box& box) { taken_.push_back(box); }
  /// No label may reach outside this.
  void confine(const Box& box);
  /// Labels cross this line only if they must.
  void avoid(std::span<const Pixel> line);
  /// Draws it, unless there is no room.
  void place(const Label& label);

 private:
  static constexpr double cell = 6;  // px

  struct Spot {
    double cost = infinity;
    int ring = 0;     // 0 beside the anchor; further out it needs a leader line
    Pixel foot = {};  // where the label's box comes nearest to the anchor
    Box box = {};
  };

  /// For a label whose box reaches `half` from its middle.
  [[nodiscard]] Spot best_spot(const Label& label, Pixel half) const;
  /// Infinite if it may not go there.
  [[nodiscard]] double cost_of(const Box& box) const;
  [[nodiscard]] std::size_t cell_at(Pixel pixel) const;

  Canvas& canvas_;
  std::vector<Box> taken_;
  std::size_t columns_;
  std::vector<bool> busy_;
};

}  // namespace periapse
