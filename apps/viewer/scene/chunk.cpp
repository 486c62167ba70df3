#include "scene/chunk.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "scene/scene.hpp"

namespace periapse::viewer {
namespace {

constexpr int last_texel = Chunk::texels - 1;

/// The ground at each texel, and at one more all round for the normals.
class Survey {
 public:
  struct Point {
    Vec3 up;
    double height = 0;
  };
  struct Shape {
    Vec3 normal;
    double convexity = 0;  // from -1 in a hollow to 1 on a crest
  };

  Survey(const GroundSource& source, const Tile& tile)
      : source_(source), spacing_(tile.arc() / last_texel) {
    std::vector<double> across;
    across.reserve(side);
    for (int x = -1; x <= Chunk::texels; ++x) across.push_back(tile.across(1.0 * x / last_texel));
    points_.reserve(side * side);
    for (int y = -1; y <= Chunk::texels; ++y) {
      const double v = tile.along(1.0 * y / last_texel);
      for (const double u : across) points_.push_back(sample(tile.direction(u, v)));
    }
  }

  [[nodiscard]] const Point& at(int x, int y) const {
    return points_[static_cast<std::size_t>(y + 1) * side + static_cast<std::size_t>(x + 1)];
  }

  /// On the ground, or on the sea over it.
  [[nodiscard]] Vec3 surface(int x, int y) const {
    const auto& [up, height] = at(x, y);
    return up * (source_.radius + (source_.has_ocean ? std::max(height, 0.0) : height));
  }

  /// By central differences. The model's own gradient holds every ripple, and would alias.
  [[nodiscard]] Shape shape(int x, int y) const {
    constexpr double sharp_bend = 0.25;  // rad
    const Point& middle = at(x, y);
    if (source_.map_cell > 2 * spacing_) return {normal_across_cell(middle.up)};
    const Point& left = at(x - 1, y);
    const Point& right = at(x + 1, y);
    const Point& below = at(x, y - 1);
    const Point& above = at(x, y + 1);
    // The discrete Laplacian, as a change of slope.
    const double bend =
        (4 * middle.height - left.height - right.height - below.height - above.height) /
        (spacing_ * source_.radius);
    return {
        normalized(cross(ground(right) - ground(left), ground(above) - ground(below)), middle.up),
        bend / (std::abs(bend) + sharp_bend)};
  }

  /// In m: how far a mesh with a vertex at every `stride` texels strays at its edges' midpoints.
  [[nodiscard]] double error(int stride) const {
    double worst = 0;
    for (int y = 0; y <= last_texel; y += stride / 2) {
      for (int x = 0; x <= last_texel; x += stride / 2) {
        const int dx = x % stride;
        const int dy = y % stride;
        const Vec3 miss = (surface(x - dx, y - dy) + surface(x + dx, y + dy)) / 2 - surface(x, y);
        worst = std::max(worst, dot(miss, miss));
      }
    }
    return std::sqrt(worst);
  }

 private:
  static constexpr std::size_t side = Chunk::texels + 2;

  [[nodiscard]] Point sample(Vec3 up) const { return {up, source_.model->at(up).height}; }

  [[nodiscard]] Vec3 ground(const Point& point) const {
    return point.up * (source_.radius + point.height);
  }

  /// A height map is creased along its grid. A difference across one whole cell has no jump there,
  /// so the cells do not show as facets.
  [[nodiscard]] Vec3 normal_across_cell(Vec3 up) const {
    const auto chord = [&](Vec3 way) {
      const Vec3 half = way * (source_.map_cell / 2);
      return ground(sample(normalized(up + half))) - ground(sample(normalized(up - half)));
    };
    const Vec3 east = cross({0, 0, 1}, up);  // it shortens toward a pole, as the cells do
    return normalized(cross(chord(east), chord(normalized(cross(up, east)))), up);
  }

  const GroundSource& source_;
  double spacing_;  // rad between texels
  std::vector<Point> points_;
};

void measure(Chunk& chunk, const Survey& survey) {
  chunk.origin = survey.surface(Chunk::cells, Chunk::cells);
  chunk.lowest = infinity;
  chunk.highest = -infinity;
  for (int y = 0; y <= last_texel; ++y) {
    for (int x = 0; x <= last_texel; ++x) {
      chunk.reach = std::max(chunk.reach, length(survey.surface(x, y) - chunk.origin));
      chunk.lowest = std::min(chunk.lowest, survey.at(x, y).height);
      chunk.highest = std::max(chunk.highest, survey.at(x, y).height);
    }
  }
  double worst = 0;
  for (std::size_t mesh = 0; mesh < Chunk::meshes; ++mesh)
    chunk.errors.at(mesh) = worst = std::max(worst, survey.error(2 << mesh));
  chunk.reach += chunk.errors[0];  // for what lies between the samples
}

void add_vertices(Chunk& chunk, const Survey& survey) {
  chunk.vertices.reserve(std::size_t{Chunk::cells + 3} * (Chunk::cells + 3));
  for (int row = -1; row <= Chunk::cells + 1; ++row) {
    for (int column = -1; column <= Chunk::cells + 1; ++column) {
      const int x = std::clamp(2 * column, 0, last_texel);
      const int y = std::clamp(2 * row, 0, last_texel);
      chunk.vertices.push_back(to_floats(survey.surface(x, y) - chunk.origin));
    }
  }
}

std::array<std::uint8_t, 4> colour_texel(const GroundSource& source, Survey::Point point,
                                         double slope, double convexity) {
  const auto code = [](double share) {
    return static_cast<std::uint8_t>(std::lrint(255 * std::sqrt(std::clamp(share, 0.0, 1.0))));
  };
  const Vec3 own = source.palette.colour(point.up, point.height, slope);
  // Under a sea it holds the shore's colour, or filtering would spread the sea's over the land.
  const Vec3 base =
      source.has_ocean && point.height < 1 ? source.palette.colour(point.up, 1, 0) : own;
  // Hollows see less of the sky. Darkening them keeps the relief in sight under a high sun.
  const Vec3 land = base * (1 + 0.45 * convexity);
  const double whiteness = std::min({own.x, own.y, own.z});
  return {code(land.x), code(land.y), code(land.z), code((whiteness - 0.36) / 0.4)};
}

void add_textures(Chunk& chunk, const Survey& survey) {
  const auto code = [](double share) {
    return static_cast<std::uint16_t>(32'768 + 32'767 * share);
  };
  chunk.relief.reserve(std::size_t{Chunk::texels} * Chunk::texels);
  chunk.colours.reserve(chunk.relief.capacity());
  for (int y = 0; y <= last_texel; ++y) {
    for (int x = 0; x <= last_texel; ++x) {
      const Survey::Point& point = survey.at(x, y);
      const auto [normal, convexity] = survey.shape(x, y);
      chunk.relief.push_back(
          {code(normal.x), code(normal.y), code(normal.z),
           code(point.height / (std::abs(point.height) + Chunk::half_height_code))});
      // The chord between the two serves for the angle.
      chunk.colours.push_back(
          colour_texel(*chunk.source, point, length(normal - point.up), convexity));
    }
  }
}

}  // namespace

GroundSource::GroundSource(const Body& body, std::shared_ptr<const GroundModel> ground)
    : model(std::move(ground)),
      palette(body, *model),
      radius(body.radius),
      has_ocean(body.terrain.has_ocean) {
  if (body.terrain.map && !body.terrain.model)
    map_cell = pi / static_cast<double>(body.terrain.map->rows);
}

Chunk::Chunk(std::shared_ptr<const GroundSource> own_source, const Tile& own_tile)
    : source(std::move(own_source)), tile(own_tile) {
  const Survey survey(*source, tile);
  measure(*this, survey);
  add_vertices(*this, survey);
  add_textures(*this, survey);
}

std::vector<std::array<std::uint16_t, 3>> Chunk::triangles(int mesh) {
  std::vector<int> lines = {0};  // the rows of `vertices` that it uses, and likewise the columns
  for (int line = 1; line <= cells + 1; line += 1 << mesh) lines.push_back(line);
  lines.push_back(cells + 2);
  const auto index = [&](std::size_t x, std::size_t y) {
    return static_cast<std::uint16_t>(lines[y] * (cells + 3) + lines[x]);
  };
  std::vector<std::array<std::uint16_t, 3>> all;
  for (std::size_t y = 0; y + 1 < lines.size(); ++y) {
    for (std::size_t x = 0; x + 1 < lines.size(); ++x) {
      all.push_back({index(x, y), index(x + 1, y), index(x + 1, y + 1)});
      all.push_back({index(x, y), index(x + 1, y + 1), index(x, y + 1)});
    }
  }
  return all;
}

}  // namespace periapse::viewer
