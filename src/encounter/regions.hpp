// Regions, which stop nothing: sensors, and the exhaust of engines.
#pragma once

#include "encounter/mover.hpp"

namespace periapse {

/// What has entered a region leaves it this much further out, so that no edge can flicker.
inline constexpr double region_hysteresis = 0.01;  // m

/// How a point lies to the sensor shapes of a part.
struct Edge {
  double distance = infinity;  // m; negative inside, and never further from 0 than the truth
  double speed = 0;            // m/s; it changes no faster

  /// In m: how far the point is from crossing, by the side that it is known to be on.
  [[nodiscard]] double room(bool is_inside) const {
    return is_inside ? region_hysteresis - distance : distance;
  }
};

/// `other` stands for its centre of mass.
Edge edge_of(const Mover& owner, PartIndex sensor, const State& other, double time);

/// The first time from `from` to `until` at which the point is on the other side of the edge.
std::optional<double> next_crossing(const Mover& owner, PartIndex sensor, const State& other,
                                    bool is_inside, double from, double until);

/// What a plume does to one part in it.
struct Blast {
  PartIndex part = 0;
  Vec3 point;
  Vec3 force;            // N
  double intensity = 0;  // 1 at the mouth at full thrust
};

/// For an engine that gives `thrust` at `setting`, from 0 to 1, which scales the plume's length.
void add_blasts(const Mover& source, const Plume& plume, double thrust, double setting,
                const Mover& target, std::vector<Blast>& blasts);

}  // namespace periapse
