#include "geometry/raster.hpp"

namespace periapse {
namespace {

/// How far `value` lies along the way from `from` to `to`.
double share(double value, double from, double to) {
  return to > from ? (value - from) / (to - from) : 0;
}

}  // namespace

Raster::Raster(int width, int height, double pixels_per_metre)
    : width_(width), height_(height), scale_(pixels_per_metre), samples_(index(0, height)) {}

std::vector<Vec3> Raster::project(const TriangleMesh& mesh, const Viewpoint& viewpoint) const {
  std::vector<Vec3> places(mesh.vertices.size());
  std::ranges::transform(mesh.vertices, places.begin(), [&](Vec3 vertex) {
    const Vec3 seen = viewpoint.position + viewpoint.axes * vertex;
    return Vec3{(width_ - 1) / 2.0 + seen.x * scale_, (height_ - 1) / 2.0 - seen.y * scale_,
                seen.z};
  });
  return places;
}

void Raster::draw(const TriangleMesh& mesh, const Viewpoint& viewpoint, std::uint32_t tag) {
  const std::vector<Vec3> places = project(mesh, viewpoint);
  for (const auto [a, b, c] : mesh.triangles) {
    const double area = winding(places[a], places[b], places[c]);
    if (area <= 0 || !std::isfinite(area)) continue;
    std::array<Vec3, 3> normals;
    if (mesh.normals.empty()) {
      const Vec3 origin = mesh.vertices[a];
      normals.fill(normalized(cross(mesh.vertices[b] - origin, mesh.vertices[c] - origin)));
    } else {
      normals = {mesh.normals[a], mesh.normals[b], mesh.normals[c]};
    }
    fill({{{places[a], viewpoint.axes * normals[0]},
           {places[b], viewpoint.axes * normals[1]},
           {places[c], viewpoint.axes * normals[2]}}},
         tag);
  }
}

void Raster::fill(std::array<Corner, 3> corners, std::uint32_t tag) {
  // Level corners keep their order, which `std::sort` does not promise.
  for (const std::size_t i : {0U, 1U, 0U}) {
    if (corners[i + 1].place.y < corners[i].place.y) std::swap(corners[i], corners[i + 1]);
  }
  const auto& [top, middle, bottom] = corners;
  // Every edge is followed downward, so two triangles agree on the one they share: no cracks.
  const auto crossing = [](const Corner& from, const Corner& to, int row) {
    const double along = share(row, from.place.y, to.place.y);
    return Corner{from.place + (to.place - from.place) * along,
                  from.normal + (to.normal - from.normal) * along};
  };
  const PixelSpan rows(top.place.y, bottom.place.y, height_);
  for (int row = rows.first; row <= rows.last; ++row) {
    const Corner one = crossing(top, bottom, row);
    const Corner other =
        row < middle.place.y ? crossing(top, middle, row) : crossing(middle, bottom, row);
    const bool in_order = one.place.x < other.place.x;
    fill_row(row, in_order ? one : other, in_order ? other : one, tag);
  }
}

void Raster::fill_row(int row, const Corner& left, const Corner& right, std::uint32_t tag) {
  const PixelSpan columns(left.place.x, right.place.x, width_);
  for (int column = columns.first; column <= columns.last; ++column) {
    const double along = share(column, left.place.x, right.place.x);
    const auto height = static_cast<float>(left.place.z + (right.place.z - left.place.z) * along);
    Sample& sample = samples_[index(column, row)];
    if (height <= sample.height) continue;
    const auto [x, y, z] = left.normal + (right.normal - left.normal) * along;
    sample = {height, {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)}, tag};
  }
}

}  // namespace periapse
