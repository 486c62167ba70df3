#include "scene/ground.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "timing.hpp"

namespace periapse::viewer {
namespace {

constexpr double mesh_tolerance = 1;           // px
constexpr double texel_tolerance = 2.2;        // px
constexpr double fade_span = 0.3;              // of coarseness, over which children fade in
constexpr double finest_texel = 0.4;           // m; the shader's noise takes over
constexpr double narrowest_chunk = 2;          // m
constexpr int deepest_level = 28;              // so that a tile's column fits an int
constexpr double longest_focal_length = 1400;  // px; a larger picture gets no more chunks
constexpr double open_sea = -150;              // m; the bed hardly shows below it
constexpr std::size_t hurried_batch = 8;       // chunks between looks at the clock
constexpr std::size_t full_batch = 64;

/// The step between neighbours is at most the sum of their errors. No piece's error subtends more
/// than the worst angle of all, so that angle bounds a neighbour's without a search for it. Skirts
/// are kept this short because a software renderer shades them even where they are hidden.
void hang_skirts(std::span<Ground::Piece> pieces) {
  constexpr double margin = 2;          // for what lies between the samples
  constexpr double least_angle = 1e-3;  // rad; for rounding
  const auto error = [](const Ground::Piece& piece) {
    return piece.chunk->errors.at(static_cast<std::size_t>(piece.mesh));
  };
  double angle = least_angle;
  for (const Ground::Piece& piece : pieces) angle = std::max(angle, error(piece) / piece.distance);
  for (Ground::Piece& piece : pieces) {
    const Chunk& chunk = *piece.chunk;
    const double step = error(piece) + angle * (piece.distance + 2 * chunk.reach);
    piece.skirt = std::min(margin * step, chunk.source->radius / 4);
  }
}

}  // namespace

/// How a body's chunks look from the eye.
class Ground::Sight {
 public:
  Sight(const Lens& lens, const Globe& globe)
      : lens_(lens),
        globe_(globe),
        eye_(globe.turn.inverse() * (lens.camera.eye - globe.centre)),
        focal_length_(std::min(lens.focal_length, longest_focal_length)) {}

  /// In m, to the nearest that any of it can be.
  [[nodiscard]] double distance(const Chunk& chunk) const {
    return std::max(length(chunk.origin - eye_) - chunk.reach, lens_.camera.near_plane);
  }

  /// Within the frustum, and not under the horizon of the sphere that all the ground covers.
  [[nodiscard]] bool may_see(const Chunk& chunk) const {
    const double floor = globe_.body->radius + globe_.lowest;
    const auto to_horizon = [&](double radius) {
      return std::sqrt(std::max(radius * radius - floor * floor, 0.0));
    };
    const double top =
        globe_.body->radius + std::max(chunk.highest, globe_.lowest) + 2 * chunk.errors[0];
    return distance(chunk) <= to_horizon(length(eye_)) + to_horizon(top) + chunk.reach / 8 &&
           lens_.may_see(globe_.centre + globe_.turn * chunk.origin, chunk.reach);
  }

  /// Over 1 if its children should take its place.
  [[nodiscard]] double coarseness(const Chunk& chunk) const {
    if (chunk.width() < 2 * narrowest_chunk || chunk.tile.level == deepest_level) return 0;
    return std::max(chunk.errors[0] / allowed_error(chunk),
                    seen_texel(chunk) * pixels_per_metre(chunk) / texel_tolerance);
  }

  /// The coarsest that is within the tolerance.
  [[nodiscard]] int mesh_for(const Chunk& chunk) const {
    const double allowed = allowed_error(chunk);
    return static_cast<int>(std::count_if(chunk.errors.begin() + 1, chunk.errors.end(),
                                          [&](double error) { return error < allowed; }));
  }

 private:
  [[nodiscard]] double pixels_per_metre(const Chunk& chunk) const {
    return focal_length_ / distance(chunk);
  }

  /// In m. An error is vertical, so it is foreshortened by the sine of the angle between the line
  /// of sight and the zenith, which is bounded here over the whole chunk.
  [[nodiscard]] double allowed_error(const Chunk& chunk) const {
    const double sine = length(cross(normalized(chunk.origin - eye_), normalized(chunk.origin))) +
                        chunk.reach / distance(chunk) + chunk.tile.arc();
    return mesh_tolerance / (pixels_per_metre(chunk) * std::clamp(sine, 0.4, 1.0));
  }

  /// In m: the root of a texel's area across the line of sight, or less if it has little to show.
  [[nodiscard]] double seen_texel(const Chunk& chunk) const {
    const double texel = chunk.width() / (Chunk::texels - 1);
    if (texel < 2 * finest_texel) return 0;
    const bool is_open_sea = chunk.source->has_ocean && chunk.highest < open_sea;
    if (is_open_sea || chunk.highest == chunk.lowest) return texel / 6;
    const double facing = std::abs(dot(normalized(chunk.origin - eye_), normalized(chunk.origin))) +
                          (chunk.highest - chunk.lowest) / chunk.width();
    return texel * std::sqrt(std::clamp(facing, 0.04, 1.0));
  }

  const Lens& lens_;
  const Globe& globe_;
  Vec3 eye_;  // from the body's centre, in the axes that turn with it
  double focal_length_;
};

double surface_height(const World& world, const Body& body, Vec3 position) {
  return world.surface_height(body.id, body.surface_point(position, world.time()));
}

void Ground::follow(const World& world, const Scene& scene, Executor* executor, double budget) {
  ++frame_;
  Stopwatch stopwatch;
  select(world, scene);
  while (!requests_.empty()) {
    std::ranges::sort(requests_, {}, [](const Request& request) {
      return std::pair(-request.urgency, request.key);
    });
    // Nothing can stand in for a face of the cube.
    if (budget <= 0 && requests_[0].urgency < infinity) break;
    build(std::min(requests_.size(), budget < infinity ? hurried_batch : full_batch), executor);
    select(world, scene);
    budget -= stopwatch.lap();
  }
  evict();
}

std::span<const Ground::Piece> Ground::pieces(BodyId body) const {
  if (body.index() >= layouts_.size()) return {};
  return layouts_[body.index()].pieces;
}

void Ground::select(const World& world, const Scene& scene) {
  requests_.clear();
  used_ = 0;
  layouts_.resize(std::max(layouts_.size(), world.system().bodies().size()));
  for (Layout& layout : layouts_) layout.pieces.clear();
  for (const Globe& globe : scene.globes) {
    const Body& body = *globe.body;
    if (!globe.is_meshed || !scene.lens.may_see(globe.centre, body.radius + globe.highest))
      continue;
    auto& [source, pieces] = layouts_[body.id.index()];
    if (auto model = world.ground(body.id); !source || source->model != model)
      source = std::make_shared<const GroundSource>(body, std::move(model));
    const Sight sight(scene.lens, globe);
    for (int face = 0; face < Tile::faces; ++face) {
      if (const auto root = fetch({body.id.index(), {face}}, infinity))
        descend(body.id.index(), sight, {root});
    }
    std::ranges::sort(pieces, {}, &Piece::distance);
    hang_skirts(pieces);
  }
  // With the cache full of chunks in use, the rest of the detail is given up.
  if (used_ + full_batch > capacity) {
    std::erase_if(requests_, [&](const Request& request) {
      return request.urgency < infinity && !cache_.contains(request.key);
    });
  }
}

/// All four children are built, seen or not, so that turning the camera never undoes a split.
void Ground::descend(std::size_t body, const Sight& sight, Piece piece) {
  const Chunk& chunk = *piece.chunk;
  if (!sight.may_see(chunk)) return;
  const double coarseness = sight.coarseness(chunk);
  if (coarseness > 1) {
    std::array<std::shared_ptr<const Chunk>, 4> children;
    std::ranges::transform(chunk.tile.children(), children.begin(),
                           [&](const Tile& tile) { return fetch({body, tile}, coarseness); });
    if (std::ranges::count(children, nullptr) == 0) {
      const double share = std::max(1 - (coarseness - 1) / fade_span, 0.0);
      for (const auto& child : children) descend(body, sight, {child, piece.chunk, share});
      return;
    }
  }
  piece.mesh = sight.mesh_for(chunk);
  piece.distance = sight.distance(chunk);
  layouts_[body].pieces.push_back(std::move(piece));
}

std::shared_ptr<const Chunk> Ground::fetch(const Key& key, double urgency) {
  const auto entry = cache_.find(key);
  // A chunk of ground that has since moved is drawn until it is rebuilt.
  if (entry == cache_.end() || entry->second.chunk->source != layouts_[key.first].source)
    requests_.push_back({key, urgency});
  if (entry == cache_.end()) return nullptr;
  entry->second.last_used = frame_;
  ++used_;
  return entry->second.chunk;
}

void Ground::build(std::size_t count, Executor* executor) {
  std::vector<std::shared_ptr<const Chunk>> chunks(count);
  const auto job = [&](std::size_t i) {
    const auto& [body, tile] = requests_[i].key;
    chunks[i] = std::make_shared<const Chunk>(layouts_[body].source, tile);
  };
  if (executor != nullptr) {
    executor->run(count, job);
  } else {
    for (std::size_t i = 0; i < count; ++i) job(i);
  }
  for (std::size_t i = 0; i < count; ++i) cache_[requests_[i].key] = {chunks[i], frame_};
}

/// The least recently used go first.
void Ground::evict() {
  if (cache_.size() <= capacity) return;
  std::vector<std::pair<std::uint64_t, Key>> by_age;
  by_age.reserve(cache_.size());
  for (const auto& [key, entry] : cache_) by_age.emplace_back(entry.last_used, key);
  std::ranges::sort(by_age);
  for (const auto& [last_used, key] : std::span(by_age).first(cache_.size() - capacity))
    cache_.erase(key);
}

}  // namespace periapse::viewer
