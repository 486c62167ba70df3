// The altitude and the speed from which an aircraft glides to a touchdown, by the distance to go.
#pragma once

#include <vector>

#include "periapse/system.hpp"
#include "pilot/aeroplane/aircraft.hpp"

namespace periapse::aeroplane {

struct GlidePoint {
  double distance = 0;  // m to go
  double altitude = 0;  // m, of its wheels
  double speed = 0;     // m/s
  double energy = 0;    // m: the altitude, and the height to which the speed would lift it
};

class GlidePath {
 public:
  GlidePath() = default;
  /// To ground at that altitude.
  GlidePath(const Aircraft& aircraft, const Body& body, double elevation);

  /// The point at which one of its figures has that value, or else the nearer end.
  [[nodiscard]] GlidePoint where(double GlidePoint::* figure, double value) const;
  [[nodiscard]] GlidePoint touchdown() const { return where(&GlidePoint::distance, 0); }
  [[nodiscard]] GlidePoint top() const { return where(&GlidePoint::distance, infinity); }
  /// In m: the straight that it should fly before it touches down, and its turn onto that.
  [[nodiscard]] double final_length() const;
  [[nodiscard]] double turn_radius(double gravity) const;

  friend void persist(auto& field, GlidePath& it) { field("points", it.points_); }

 private:
  std::vector<GlidePoint> points_;
};

/// In m.
inline double energy_height(const Body& body, double altitude, double speed) {
  return altitude + speed * speed * body.radius * body.radius / (2 * body.mu);
}

/// In m/s. It is slow enough to stop from, and fast enough to keep the tail off the ground.
double touchdown_speed(const Aircraft& aircraft, const Body& body, double elevation);

/// The tangent of its path as it touches down.
inline constexpr double touchdown_slope = 0.02;
/// Of gravity: the level acceleration with which turns are planned, at a bank of 35°.
inline constexpr double turn_load = 0.7;

void persist(auto& field, GlidePoint& it) {
  field("distance", it.distance);
  field("altitude", it.altitude);
  field("speed", it.speed);
  field("energy", it.energy);
}

}  // namespace periapse::aeroplane
