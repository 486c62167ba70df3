#pragma once

#include "periapse/craft.hpp"

namespace periapse {

struct PartHit {
  PartIndex part = 0;
  double distance = 0;  // m
};

/// The first solid part along a ray in the craft's frame, nearer than `range`.
std::optional<PartHit> cast_ray(const Craft& craft, const Ray& ray, double range);

}  // namespace periapse
