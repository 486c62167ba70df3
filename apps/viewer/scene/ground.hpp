// The ground of every body in view, by chunked level of detail (Ulrich, 2002): a quadtree of tiles
// is descended until a chunk's error on the screen is small, and the chunks are kept between
// frames.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "scene/chunk.hpp"
#include "scene/scene.hpp"

namespace periapse::viewer {

class Ground {
 public:
  static constexpr std::size_t capacity = 2500;  // chunks, of 65 kB each

  /// A chunk to draw.
  struct Piece {
    std::shared_ptr<const Chunk> chunk;
    /// Its shading fades in over its parent's as the eye nears, so that a split does not pop.
    std::shared_ptr<const Chunk> parent = {};
    double parent_share = 0;
    int mesh = 0;
    double distance = 0;  // m from the eye
    double skirt = 0;     // m deep
  };

  /// Chooses the pieces for a scene, and builds the chunks that it lacks, the most needed first.
  /// After `budget` s it stops, and coarser or older chunks stand in until a later frame.
  void follow(const World& world, const Scene& scene, Executor* executor, double budget);

  /// Nearest first. A body has none if it is out of view, or is not `is_meshed`.
  [[nodiscard]] std::span<const Piece> pieces(BodyId body) const;
  /// Whether the pieces have all the detail that they are to have.
  [[nodiscard]] bool is_complete() const { return requests_.empty(); }
  [[nodiscard]] std::size_t chunk_count() const { return cache_.size(); }

 private:
  using Key = std::pair<std::size_t, Tile>;  // with the body's index

  struct Entry {
    std::shared_ptr<const Chunk> chunk;
    std::uint64_t last_used = 0;  // frame
  };
  struct Request {
    Key key;
    double urgency = 0;
  };
  struct Layout {
    std::shared_ptr<const GroundSource> source;
    std::vector<Piece> pieces;
  };
  class Sight;

  void select(const World& world, const Scene& scene);
  void descend(std::size_t body, const Sight& sight, Piece piece);
  /// Marks a chunk as used, or asks for it and returns null.
  std::shared_ptr<const Chunk> fetch(const Key& key, double urgency);
  void build(std::size_t count, Executor* executor);
  void evict();

  std::map<Key, Entry> cache_;
  std::vector<Layout> layouts_;  // by body
  std::vector<Request> requests_;
  std::uint64_t frame_ = 0;
  std::size_t used_ = 0;  // chunks, by the last selection
};

/// In m: the ground, or the sea over it, below a position from the body's centre.
double surface_height(const World& world, const Body& body, Vec3 position);

}  // namespace periapse::viewer
