#pragma once

#include <algorithm>

#include "periapse/lines.hpp"
#include "periapse/trajectory.hpp"

namespace periapse {

/// A patch about a moon as it is seen from the moon's parent: no conic, since the moon moves on.
class CarriedPath final : public Curve {
 public:
  CarriedPath(const Patch& patch, const Body& moon, Vec3 parent_centre)
      : patch_(patch), moon_(&moon), parent_centre_(parent_centre) {}

  [[nodiscard]] Vec3 position_at(Time time) const {
    return parent_centre_ + moon_->orbit.state_at(time).position +
           patch_.orbit.conic.state_at(time).position;
  }

  [[nodiscard]] Vec3 point(double parameter) const override {
    return position_at(patch_.start + parameter * (patch_.end - patch_.start));
  }

  [[nodiscard]] double stray(double from, double to) const override {
    const double lowest = std::max(patch_.orbit.conic.periapsis(), moon_->radius);
    const double pull =
        moon_->mu / (lowest * lowest) + moon_->orbit.mu() / std::pow(moon_->orbit.periapsis(), 2);
    const double duration = (to - from) * (patch_.end - patch_.start);
    return pull * duration * duration / 8;
  }

 private:
  Patch patch_;
  const Body* moon_;
  Vec3 parent_centre_;
};

}  // namespace periapse
