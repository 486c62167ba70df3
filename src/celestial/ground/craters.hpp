// Bowls with raised rims, in layers by size.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "celestial/ground/elevation.hpp"
#include "celestial/ground/lattice.hpp"

namespace periapse {

/// A cell of a layer's lattice may hold one ball, and a crater is where the sphere cuts that. The
/// ball stays inside its cell, so a sample looks at one cell of each layer.
class CraterField {
 public:
  CraterField() = default;
  /// `radius` is the body's, in the units of `recipe`.
  CraterField(const Landscape::Craters& recipe, double radius, std::uint64_t seed);

  /// With its gradient in space.
  [[nodiscard]] Elevation at(Vec3 up) const;
  /// As `GroundModel::ceiling`.
  [[nodiscard]] double ceiling(Vec3 up, double distance) const;
  /// Whether it lies within the rim of a crater that would show on a map of the whole body.
  [[nodiscard]] bool is_in_large_crater(Vec3 up) const;

 private:
  struct Layer {
    Lattice lattice;
    double depth = 0;  // m, of its deepest crater, per cell of that one's outer radius
  };

  /// A crater, in cells, from a place near it.
  struct Crater {
    Vec3 offset;        // of the place from its middle
    double radius = 0;  // of the foot of its rim
    double depth = 0;   // m

    /// In m, within `reach` cells of the place.
    [[nodiscard]] double ceiling(double reach) const;
  };

  /// The crater of the cell, if it has one and its ball comes within `reach` cells of the place.
  [[nodiscard]] std::optional<Crater> find(const Layer& layer, Vec3 up, const Lattice::Cell& cell,
                                           double reach) const;
  [[nodiscard]] double ceiling_of(const Layer& layer, Vec3 up, double distance) const;

  std::vector<Layer> layers_;
  double density_ = 0;
};

}  // namespace periapse
