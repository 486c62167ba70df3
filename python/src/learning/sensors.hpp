// One vessel of an episode at one instant. Each quantity is worked out when it is first asked for.
#pragma once

#include "episode.hpp"

namespace periapse::learning {

/// The columns are east, north and up.
Mat3 horizon_at(Vec3 position);
/// The columns are the right, belly and nose of its controlling part.
Mat3 axes_of(const Glance& vessel);

class Sensors {
 public:
  /// Of the vessel that now has the parts of `vessel`.
  Sensors(const Setting& setting, const Episode& episode, VesselId vessel);

  [[nodiscard]] const Setting& setting() const { return setting_; }
  [[nodiscard]] const World& world() const { return episode_.world; }
  [[nodiscard]] const Progress& progress() const { return episode_.progress; }
  [[nodiscard]] const Body& body() const { return world().system()[own.body]; }
  /// In s since the episode began.
  [[nodiscard]] double time() const { return world().time() - Time(progress().start_time); }

  /// The columns are the task's axes.
  const Mat3& axes() { return axes_ ? *axes_ : find_axes(); }
  /// From the body's non-rotating axes to the task's.
  Vec3 in_axes(Vec3 vector) {
    const auto& [x, y, z] = axes();
    return {dot(x, vector), dot(y, vector), dot(z, vector)};
  }
  Bearing bearing() { return {own.id, axes(), own.is_touching}; }
  const Vec3& nose() { return nose_ ? *nose_ : find_nose(); }
  [[nodiscard]] Vec3 surface_velocity() const;

  const VesselStatus& status();
  const Instruments& instruments();
  /// The target, relative to the own body. With none, it is the vessel itself.
  const Glance& target();
  /// Of the target or the site, relative to the own body. A site moves as the ground would here.
  const State& reference() { return reference_ ? *reference_ : find_reference(); }
  /// Its own state, less that.
  State relative() { return own.state - reference(); }

  Glance own;

 private:
  const Mat3& find_axes();
  const Vec3& find_nose();
  const State& find_reference();
  /// From the axes that turn with the site's body to those that do not.
  Vec3 turned(Vec3 fixed);
  [[nodiscard]] State from_own_body(BodyId body, const State& state) const;

  const Setting& setting_;
  const Episode& episode_;
  std::optional<Mat3> axes_;
  std::optional<Vec3> nose_;
  std::optional<Vec3> meridian_;  // unit, toward that body's zero longitude
  std::optional<State> reference_;
  std::optional<Glance> target_;
  std::optional<VesselStatus> status_;
  std::optional<Instruments> instruments_;
};

}  // namespace periapse::learning
