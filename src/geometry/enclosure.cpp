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

Enclosure::Run Enclosure::flood_run(std::size_t cell) {
  // No fence crosses the margin, so a run may leave one row and carry on into the next.
  Run run{cell, cell};
  while (run.first > 0 && (cells_[run.first - 1] & fenced_right) == 0) --run.first;
  while (run.last + 1 < cells_.size() && (cells_[run.last] & fenced_right) == 0) ++run.last;
  for (std::uint8_t& marks : std::span(cells_).subspan(run.first, run.last + 1 - run.first))
    marks |= flooded;
  return run;
}

void Enclosure::flood() {
  std::vector<Run> front = {flood_run(0)};
  const auto enter = [&](std::size_t cell, std::size_t upper) {
    if ((cells_[cell] & flooded) == 0 && (cells_[upper] & fenced_below) == 0)
      front.push_back(flood_run(cell));
  };
  while (!front.empty()) {
    const Run run = front.back();
    front.pop_back();
    for (std::size_t cell = run.first; cell <= run.last; ++cell) {
      if (cell >= stride_) enter(cell - stride_, cell - stride_);
      if (cell + stride_ < cells_.size()) enter(cell + stride_, cell);
    }
  }
}

}  // namespace periapse
