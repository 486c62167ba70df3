#pragma once

#include "periapse/craft.hpp"

namespace periapse {

/// A craft's mass properties as its tanks drain, at a cost only for the parts that have any.
class MassTable {
 public:
  explicit MassTable(const Craft& craft);

  /// Never singular: a craft of placeholders weighs a gram.
  [[nodiscard]] MassProperties total(const Craft& craft) const;

 private:
  /// About the craft's origin, so that they add.
  struct Moments {
    Vec3 first;
    Mat3 inertia;
  };

  struct Entry {
    PartIndex part;
    Moments per_kilogram;
    Mat3 own_inertia;  // of a kilogram, about the part's own centre
    double shortfall;  // kg by which the dry part is under its `least_inertial_mass`
  };

  double fixed_mass_ = 0;
  Moments fixed_;
  std::vector<Entry> entries_;
};

}  // namespace periapse
