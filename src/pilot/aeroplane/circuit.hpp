// The track to a touchdown, on a map whose origin is that place and whose x is the way to land.
#pragma once

#include "periapse/math.hpp"

namespace periapse::aeroplane {

struct MapPose {
  Vec3 point;
  double heading = 0;  // rad from x toward y
};

/// A turn, a straight, a turn onto the centre line, and the final. Lengths are in m, and a radius
/// is negative for a turn to the right.
struct Circuit {
  MapPose start;
  double first_radius = 1;
  double first_turn = 0;
  double straight = 0;
  double last_radius = 1;
  double last_turn = 0;
  double final = 0;

  [[nodiscard]] double length() const { return first_turn + straight + last_turn + final; }
  /// At a distance from its start. Past its end, it goes on along the centre line.
  [[nodiscard]] MapPose pose_at(double distance) const;
};

struct CircuitRequest {
  MapPose start;
  double first_radius = 0;  // m
  double last_radius = 0;
  double final = 0;  // m that the final should have, at least
  double range = 0;  // m that the aircraft would glide

  /// In m: how badly a way of that length, with that much of turning, suits it.
  [[nodiscard]] double cost_of(double length, double turning) const;
  [[nodiscard]] double cost_of(const Circuit& circuit) const;
};

/// The one whose length best uses up the range.
Circuit plan_circuit(const CircuitRequest& request);

void persist(auto& field, Circuit& it) {
  field("start", it.start.point);
  field("heading", it.start.heading);
  field("first_radius", it.first_radius);
  field("first_turn", it.first_turn);
  field("straight", it.straight);
  field("last_radius", it.last_radius);
  field("last_turn", it.last_turn);
  field("final", it.final);
}

}  // namespace periapse::aeroplane
