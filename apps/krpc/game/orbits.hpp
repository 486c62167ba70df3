// The orbits that scripts hold, each of which follows what it belongs to.
#pragma once

#include "game/frames.hpp"

namespace periapse::krpc {

struct OrbitKey {
  // NOLINTNEXTLINE(performance-enum-size): a key may have no padding
  enum class Kind : std::uint32_t { vessel, body, node, kept };

  Kind kind = Kind::vessel;
  std::uint32_t subject = 0;  // the id of a vessel or body, or the number of a kept `Patch`
  std::uint32_t detail = 0;   // a node's serial
  std::uint32_t patch = 0;    // how many spheres of influence further on
};

/// An orbit as it is at this instant. Anomalies run from -pi to pi, and other angles round from 0.
class Path {
 public:
  using Key = OrbitKey;

  /// Throws a `Refusal` if it no longer exists.
  Path(Game& owner, OrbitKey orbit_key);

  [[nodiscard]] const Body& body() const;
  /// A body's are those of its definition, which gives even a circle a periapsis to count from.
  [[nodiscard]] Elements elements_at(Time time) const;
  [[nodiscard]] double semi_major_axis() const;
  [[nodiscard]] double periapsis() const;
  /// Negative on a hyperbola, as the game has it.
  [[nodiscard]] double apoapsis() const;
  [[nodiscard]] double semi_latus_rectum() const;
  [[nodiscard]] double mean_motion() const;
  /// Toward periapsis, ninety degrees on from there, and along the angular momentum.
  [[nodiscard]] Mat3 axes() const;

  [[nodiscard]] double true_anomaly_of(Vec3 direction) const;
  [[nodiscard]] double true_anomaly_at(Time time) const;
  [[nodiscard]] double eccentric_anomaly_of(double true_anomaly) const;
  [[nodiscard]] double eccentric_anomaly_at(Time time) const;
  [[nodiscard]] double mean_anomaly_at(Time time) const;
  [[nodiscard]] double radius_at(double true_anomaly) const;
  /// The next such time; on a hyperbola the only one, which is NaN if it never gets there.
  [[nodiscard]] double time_of(double true_anomaly) const;
  [[nodiscard]] double speed_at_radius(double radius) const;
  /// About where its body is now.
  [[nodiscard]] Located locate(Time time) const { return {orbit.body, orbit.conic.state_at(time)}; }

  /// When it leaves this sphere of influence or enters another, within one revolution.
  [[nodiscard]] std::optional<Time> soi_change() const;
  /// For each of so many revolutions.
  [[nodiscard]] std::vector<ClosestApproach> approaches(const Path& other, int count) const;

  Game& game;
  OrbitKey key;
  Orbit orbit;
  Time start;  // the present; or for one that lies ahead, when it begins

 private:
  [[nodiscard]] Trajectory onward() const;
};

}  // namespace periapse::krpc
