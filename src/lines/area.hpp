#pragma once

#include <cstdint>
#include <vector>

#include "lines/pen.hpp"

namespace periapse {

/// Draws any curve by inserting midpoints, largest screen triangle first, until all the triangles
/// are small or the budget is spent. It keeps its memory from one curve to the next.
class AreaRefiner {
 public:
  void draw(const Curve& curve, const Frustum& frustum, const LineOptions& options, Pen& pen);

 private:
  /// A point of the line, and the span from there to the next.
  struct Knot {
    double parameter;
    ClipPoint point;
    std::uint32_t next;
    bool is_culled = false;
  };

  /// A span that is worth splitting.
  struct Candidate {
    double area;  // px^2
    std::uint32_t knot;
    ClipPoint middle;

    friend bool operator<(const Candidate& a, const Candidate& b) {
      return a.area != b.area ? a.area < b.area : a.knot > b.knot;
    }
  };

  void assess(std::uint32_t index, const Curve& curve, const Frustum& frustum, double tolerance);

  std::vector<Knot> knots_;
  std::vector<Candidate> candidates_;  // a heap
};

}  // namespace periapse
