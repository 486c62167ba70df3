#pragma once

#include <span>

#include "periapse/craft.hpp"

namespace periapse {

/// A craft's mass properties as its tanks drain, at a cost only for the parts that have any.
class MassTable {
 public:
  /// It reads the craft's tanks, which must outlive it.
  explicit MassTable(const Craft& craft);

  /// Never singular: a craft of placeholders weighs a gram.
  [[nodiscard]] MassProperties total() const;

 private:
  /// A tensor's diagonal, and the products yz, zx and xy.
  struct Symmetric {
    Vec3 diagonal;
    Vec3 mixed;

    Symmetric() = default;
    explicit Symmetric(const Mat3& m) : diagonal{m.x.x, m.y.y, m.z.z}, mixed{m.y.z, m.z.x, m.x.y} {}

    void add(const Symmetric& other, double scale) {
      diagonal += other.diagonal * scale;
      mixed += other.mixed * scale;
    }
  };

  /// About the craft's origin, so that they add.
  struct Moments {
    Vec3 first;
    Symmetric inertia;
  };

  struct Entry {
    std::span<const Tank> tanks;
    double shortfall;  // kg by which the dry part is under its `least_inertial_mass`
    Moments per_kilogram;
    Symmetric own_inertia;  // of a kilogram, about the part's own centre
  };

  double fixed_mass_ = 0;
  Moments fixed_;
  std::vector<Entry> entries_;
};

}  // namespace periapse
