// The points with which a craft can meet the ground, in its own frame.
#pragma once

#include <span>

#include "celestial/ground/relief.hpp"
#include "periapse/craft.hpp"

namespace periapse {

/// A sphere, which for a corner or a point of a rim has no radius.
struct Knob {
  Vec3 centre;
  double radius = 0;
};

struct Footprint {
  struct Patch {
    PartIndex part = 0;
    Knob bounds;  // round all its knobs
    std::size_t first = 0;
    std::size_t count = 0;
    bool is_sprung = false;  // a wheel or a foot, whose one knob stands for the whole part
  };

  std::vector<Knob> knobs;
  std::vector<Patch> patches;
  std::size_t sprung_count = 0;

  explicit Footprint(const Craft& craft);

  [[nodiscard]] std::span<const Knob> knobs_of(const Patch& patch) const {
    return std::span(knobs).subspan(patch.first, patch.count);
  }
  /// How far the craft extends from `point` along the unit `direction`.
  [[nodiscard]] double extent(Vec3 point, Vec3 direction) const;
  /// The least height of any knob above the ground. `pose` leads to the body-fixed frame.
  [[nodiscard]] double clearance(const Pose& pose, const Relief& relief, double body_radius) const;
};

/// No part reaches further than this from `point`, in any pose. It is quick, and generous.
double reach_of(const Craft& craft, Vec3 point);

}  // namespace periapse
