#include "celestial/ground/craters.hpp"

#include <algorithm>
#include <array>

namespace periapse {
namespace {

constexpr double widest_ball = 0.48;  // cells of radius
constexpr double narrowest_ball = 0.22;
constexpr double crest = 0.45;           // share of the squared outer radius at which the rim peaks
constexpr double crest_radius = 0.67;    // the root of that
constexpr double rim_height = 0.25;      // of the depth from the rim to the floor
constexpr double mapped_frequency = 40;  // cells per radian, of the finest layer that has a biome
/// In m of radius. Smaller craters have been worn shallow.
constexpr double fresh_radius = 1400;

/// In depths, by the share of the squared outer radius: one smoothstep from the floor up to the
/// crest, and another down the flank. So the floor is broad, and the wall steepest near its top.
struct CrossSection {
  double height = 0;
  double rise = 0;  // per share

  explicit CrossSection(double share) {
    const bool is_inside = share < crest;
    const double width = is_inside ? crest : 1 - crest;
    const double t = std::min(1.0, std::abs(share - crest) / width);
    const double fall = is_inside ? 1 : rim_height;
    height = rim_height - fall * t * t * (3 - 2 * t);
    rise = (is_inside ? fall : -fall) * 6 * t * (1 - t) / width;
  }
};

/// From 0 to 1: one of five 12-bit fields.
double field_of(std::uint64_t bits, unsigned index) {
  return static_cast<std::int32_t>((bits >> (12 * index)) & 0xfffU) * 0x1p-12;
}

}  // namespace

CraterField::CraterField(const Landscape::Craters& recipe, double radius, std::uint64_t seed)
    : density_(recipe.density) {
  if (recipe.largest == 0) return;
  double size = recipe.largest;
  while (size >= recipe.smallest) {
    const double cell = size / (crest_radius * widest_ball);
    // Basins are shallow for their width too: depth grows only as the root of a large radius.
    const double large = std::sqrt(std::min(1.0, radius / (40 * size)));
    const double worn = std::sqrt(std::min(1.0, size / fresh_radius));
    layers_.push_back({Lattice(radius / cell, seed + layers_.size()),
                       recipe.depth * large * worn * crest_radius * cell});
    size /= 2;
  }
}

inline std::optional<CraterField::Crater> CraterField::find(const Layer& layer, Vec3 up,
                                                            const Lattice::Cell& cell,
                                                            double reach) const {
  const std::uint64_t bits = scramble(cell.key);
  const double ball = narrowest_ball + (widest_ball - narrowest_ball) * field_of(bits, 3);
  const Vec3 middle =
      Vec3{ball, ball, ball} +
      Vec3{field_of(bits, 0), field_of(bits, 1), field_of(bits, 2)} * (1 - 2 * ball);
  const Vec3 offset = cell.place - middle;
  const double age = field_of(bits, 4);
  if (dot(offset, offset) >= (ball + reach) * (ball + reach) || age >= density_)
    return std::nullopt;
  // For p on a sphere of radius R, and c at a distance d from its centre and under s on it,
  // |p - c|² = (d - R)² + |p - s|² d / R. So the ball cuts a circle about s.
  const double sphere = layer.lattice.frequency();
  const Vec3 place = layer.lattice.to_cells(up);
  const double distance = length(place - offset);
  const double room = ball * ball - (distance - sphere) * (distance - sphere);
  if (room <= 0 || distance < sphere / 2) return std::nullopt;
  const double radius = std::sqrt(room * sphere / distance);
  const double freshness = 1 - 0.7 * age / density_;
  return Crater{place - (place - offset) * (sphere / distance), radius,
                layer.depth * freshness * std::min(radius, widest_ball)};
}

Elevation CraterField::at(Vec3 up) const {
  Elevation sum;
  for (const Layer& layer : layers_) {
    const auto crater = find(layer, up, layer.lattice.cell_of(up), 0);
    if (!crater) continue;
    const double area = crater->radius * crater->radius;
    const CrossSection section(dot(crater->offset, crater->offset) / area);
    sum += Elevation{section.height,
                     layer.lattice.to_body(crater->offset * (2 * section.rise / area))} *
           crater->depth;
  }
  return sum;
}

/// The section rises to its crest and then falls, so it is highest as near to that as can be.
double CraterField::Crater::ceiling(double reach) const {
  const double apart = length(offset);
  const double nearest = std::max(0.0, apart - reach) / radius;
  const double farthest = (apart + reach) / radius;
  return depth * CrossSection(std::clamp(crest, nearest * nearest, farthest * farthest)).height;
}

double CraterField::ceiling_of(const Layer& layer, Vec3 up, double distance) const {
  constexpr double widest_region = 0.2;  // cells; any wider is likely to hold a rim
  const double reach = layer.lattice.frequency() * distance;
  if (reach > widest_region) return rim_height * layer.depth * widest_ball;
  const auto ceiling_in = [&](const Lattice::Cell& cell) {
    const auto crater = find(layer, up, cell, reach);
    return crater ? crater->ceiling(reach) : 0;
  };
  std::array<Lattice::Cell, 8> cells{layer.lattice.cell_of(up)};
  std::size_t count = 1;
  // Each wall that the region crosses doubles the cells that it touches.
  const auto cross_wall = [&](double place, Vec3 axis, std::uint64_t stride) {
    if (place >= reach && place <= 1 - reach) return;
    const bool is_low = place < reach;
    for (std::size_t i = 0; i < count; ++i) {
      cells[count + i] = {is_low ? cells[i].key - stride : cells[i].key + stride,
                          is_low ? cells[i].place + axis : cells[i].place - axis};
    }
    count *= 2;
  };
  cross_wall(cells[0].place.x, {1, 0, 0}, Lattice::x_stride);
  cross_wall(cells[0].place.y, {0, 1, 0}, Lattice::y_stride);
  cross_wall(cells[0].place.z, {0, 0, 1}, Lattice::z_stride);
  double most = ceiling_in(cells[0]);
  // A region that lies wholly in one crater meets no other.
  for (std::size_t i = 1; i < count && most >= 0; ++i) most = std::max(most, ceiling_in(cells[i]));
  return most;
}

double CraterField::ceiling(Vec3 up, double distance) const {
  double sum = 0;
  for (const Layer& layer : layers_) sum += ceiling_of(layer, up, distance);
  return sum;
}

bool CraterField::is_in_large_crater(Vec3 up) const {
  return std::ranges::any_of(layers_, [&](const Layer& layer) {
    if (layer.lattice.frequency() > mapped_frequency ||
        layer.lattice.frequency() < mapped_frequency / 8)
      return false;
    const auto crater = find(layer, up, layer.lattice.cell_of(up), 0);
    return crater && length(crater->offset) < crest_radius * crater->radius;
  });
}

}  // namespace periapse
