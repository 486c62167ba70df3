// Convex pieces, and the gap between two of them.
#pragma once

#include <optional>

#include "periapse/craft.hpp"

namespace periapse {

/// A core, swollen by `margin`. Two pieces that have sunk a little into each other still have
/// cores that are apart, and so a true normal.
struct Piece {
  PartIndex part = 0;
  Pose pose;  // in the craft's frame; the origin is its middle
  std::variant<Cone, Slab, Mesh> core;
  double margin = 0;  // m
  double radius = 0;  // m; it all lies within this of its origin

  /// The furthest point of the core along `direction`, both in its own frame.
  [[nodiscard]] Vec3 support(Vec3 direction) const;
};

/// A tube counts as solid unless `is_hollow`, and a mesh as its convex hull.
void add_pieces(std::vector<Piece>& pieces, PartIndex part, const Shape& shape, const Pose& pose,
                bool is_hollow);

struct PlacedPiece {
  const Piece& piece;
  Pose pose;
};

struct Gap {
  double distance = 0;  // m; a little negative if they have sunk in
  Vec3 normal;          // from the second toward the first
  Vec3 point;           // on the first
};

/// None if they overlap deeply, as parts that were built into each other do.
std::optional<Gap> gap_between(const PlacedPiece& a, const PlacedPiece& b);

/// Whether they have no `gap_between`. It is much quicker for most pairs.
bool is_sunken(const PlacedPiece& a, const PlacedPiece& b);

/// Where a face meets a face or an edge, up to four points that span what they share; otherwise the
/// gap's own point. Returns how many.
std::size_t spread_contact(const PlacedPiece& a, const PlacedPiece& b, const Gap& gap,
                           std::array<Vec3, 4>& points);

}  // namespace periapse
