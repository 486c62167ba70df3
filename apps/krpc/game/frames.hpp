// kRPC's reference frames. Here each is right-handed: its y and z are the game's z and y.
#pragma once

#include "game/game_state.hpp"
#include "game/readings.hpp"
#include "wire/types.hpp"

namespace periapse::krpc {

class Game;

/// A frame as it is at this instant. Directions outside it are in the non-rotating axes.
class ReferenceFrame {
 public:
  using Key = FrameKey;

  /// Throws a `Refusal` if what it belongs to is gone.
  ReferenceFrame(Game& game, FrameKey frame_key, Dialect dialect);

  [[nodiscard]] Vec3 position_of(const Located& point) const;
  [[nodiscard]] Vec3 velocity_of(const Located& point) const;
  [[nodiscard]] Vec3 direction_of(Vec3 direction) const { return axes.inverse() * direction; }
  [[nodiscard]] Rotation rotation_of(const Rotation& turn) const { return axes.inverse() * turn; }
  [[nodiscard]] Vec3 spin_of(Vec3 outer_spin) const { return direction_of(outer_spin - spin); }
  /// The inverse of `position_of` and `velocity_of`.
  [[nodiscard]] Located locate(Vec3 position, Vec3 velocity = {}) const;

  FrameKey key;
  Located origin;
  Rotation axes;
  Vec3 spin;  // rad/s

 private:
  const Game* game_;
};

/// The same point, from another body.
State state_about(const Game& game, BodyId body, const Located& point);

/// Fixed in its parent, or moving there.
struct RelativeFrame {
  FrameKey parent;
  Pose pose;
  Vec3 velocity = {};
  Vec3 spin = {};
};

struct HybridFrame {
  FrameKey position;
  FrameKey rotation;
  FrameKey velocity;
  FrameKey spin;
};

/// Throws a `Refusal` if it is made of too many others.
FrameKey make_frame(Game& game, const std::variant<RelativeFrame, HybridFrame>& definition,
                    const std::string& recipe);

/// x is up, y east and z north.
Rotation surface_axes(Vec3 position);
/// x is anti-radial, y normal and z prograde.
Rotation orbital_axes(const State& state);
/// Those of its controlling part: x is right, y the belly and z the nose.
Rotation vessel_axes(const VesselStatus& vessel);
Vec3 spin_of(const Body& body);
Vec3 gravity_at(const Body& body, Vec3 position);
Vec3 surface_velocity(const Body& body, const State& state);
/// A point of a vessel's craft.
Located locate_in(Game& game, const VesselStatus& vessel, Vec3 point);

/// Where a part pushes, with z along the force; in the part's frame. Its engines come before RCS.
std::vector<Pose> thrusters_of(const Part& part);
/// In the part's frame, with z out of the port.
Pose face_of(const Part& port);

/// From 0 to 2 pi.
inline double within_a_turn(double angle) { return angle - 2 * pi * std::floor(angle / (2 * pi)); }

Bearing bearing_of(const Rotation& axes);
Rotation axes_at(const Bearing& bearing);

}  // namespace periapse::krpc
