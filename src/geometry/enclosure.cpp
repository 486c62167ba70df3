#include "geometry/enclosure.hpp"

#include "geometry/raster.hpp"

namespace periapse {

Enclosure::Enclosure(int resolution)
    : resolution_(resolution),
      stride_(static_cast<std::size_t>(resolution) + 2),
      cells_(stride_ * stride_) {}

void Enclosure::fence(const TriangleMesh& mesh, std::span<const Vec3> places) {
  for (const auto [a, b, c] : mesh.triangles) {
    const double area = Raster::winding(places[a], places[b], places[c]);
    if (area < 0 || !std::isfinite(area)) continue;
    for (const auto& [start, end] : {std::pair{a, b}, {b, c}, {c, a}}) {
      const Vec3 from = places[start];
      const Vec3 to = places[end];
      fence_crossings(from, to, fenced_right);
      fence_crossings({from.y, from.x}, {to.y, to.x}, fenced_below);
    }
  }
}

void Enclosure::fence_crossings(Vec3 from, Vec3 to, std::uint8_t side) {
  if (from.y > to.y) std::swap(from, to);
  const double slope = (to.x - from.x) / (to.y - from.y);
  if (!std::isfinite(slope)) return;
  const PixelSpan lines(from.y, to.y, resolution_);
  for (int line = lines.first; line <= lines.last; ++line) {
    const int before = PixelSpan(0, from.x + (line - from.y) * slope, resolution_).last;
    cells_[side == fenced_right ? index(before, line) : index(line, before)] |= side;
  }
}

void Enclosure::flood() {
  // No fence crosses the margin, so the flood runs right round it from one corner. A step off
  // either end of a row lands in the margin again.
  std::vector<std::size_t> front;
  const auto enter = [&](std::size_t cell, std::size_t gate, std::uint8_t side) {
    if ((cells_[cell] & flooded) != 0 || (cells_[gate] & side) != 0) return;
    cells_[cell] |= flooded;
    front.push_back(cell);
  };
  enter(0, 0, 0);
  while (!front.empty()) {
    const std::size_t cell = front.back();
    front.pop_back();
    if (cell >= stride_) enter(cell - stride_, cell - stride_, fenced_below);
    if (cell + stride_ < cells_.size()) enter(cell + stride_, cell, fenced_below);
    if (cell > 0) enter(cell - 1, cell - 1, fenced_right);
    if (cell + 1 < cells_.size()) enter(cell + 1, cell, fenced_right);
  }
}

}  // namespace periapse
