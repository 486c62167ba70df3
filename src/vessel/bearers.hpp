// Where each part's mass acts. The game gives a physicsless part no body of its own, so that a
// ladder or a battery on one side does not unbalance a craft.
#pragma once

#include <vector>

#include "periapse/craft.hpp"

namespace periapse {

class Bearers {
 public:
  explicit Bearers(const Craft& craft);

  /// The part itself, or else its nearest ancestor with a body. That is never across a servo.
  [[nodiscard]] PartIndex of(PartIndex part) const { return bearers_[part]; }
  /// Of a kilogram of the part, in the craft's frame.
  [[nodiscard]] MassProperties unit_mass_of(PartIndex part) const;
  [[nodiscard]] MassProperties mass_of(PartIndex part) const;

 private:
  const Craft& craft_;
  std::vector<PartIndex> bearers_;
};

}  // namespace periapse
