// What it costs to leave or join one end of a transfer.
#pragma once

#include <optional>
#include <vector>

#include "periapse/system.hpp"

namespace periapse::routing {

/// A vessel on `track`, or one in orbit of the body on `track`, or of a moon of that body.
struct Terminal {
  /// A body to climb out of, from a circular orbit: the vessel's own, or that of the next well.
  struct Well {
    const Body* body = nullptr;
    double radius = 0;  // m
  };

  Conic track;
  std::vector<Well> wells = {};   // from the outermost
  std::optional<Vec3> pole = {};  // of the orbit in the outermost, if it is not free to suit
  double share = 1;               // of the burn, that the engines must give

  static Terminal at_body(const Body& body, double altitude) {
    return {body.orbit, {{&body, body.radius + altitude}}};
  }

  /// In m/s: the burn for a velocity `relative` to the track, at the edge of the outermost sphere.
  [[nodiscard]] double delta_v(Vec3 relative) const;
};

/// In s: the period of a track. An open one has none, so a long crossing of its distance stands in.
double time_scale(const Conic& track, Time time);

/// In s: the flight of a Hohmann transfer between two distances from a centre.
double hohmann_time(double mu, double one, double other);

/// Whether a path about `centre` passes a periapsis below the altitude `floor` within `duration`.
bool dips_below(const Body& centre, double floor, const State& start, double duration);

}  // namespace periapse::routing
