// A vessel, as it is seen in a frame.
#pragma once

#include "services/classes.hpp"

namespace periapse::krpc {

inline constexpr auto flight_class = in_space_center(
    "Flight",
    "A vessel's motion in a frame. In its own surface frame, the default, its speed is zero.");

struct FlightKey {
  VesselId vessel;
  FrameKey frame;
};

struct FlightView : VesselView {
  using Key = FlightKey;
  FlightView(Call& call, FlightKey key) : VesselView(call, key.vessel), frame_key(key.frame) {}

  /// Only on demand: most members need none.
  [[nodiscard]] ReferenceFrame in() const { return {game, frame_key, dialect}; }
  [[nodiscard]] Vec3 velocity() const { return in().velocity_of(centre()); }
  [[nodiscard]] Vec3 up() const { return in().direction_of(normalized(state.position)); }
  [[nodiscard]] Mat3 orbital() const { return in().rotation_of(orbital_axes(state)).matrix(); }
  [[nodiscard]] Bearing bearing() const { return bearing_of(in().rotation_of(axes())); }
  [[nodiscard]] double elevation() const { return game.world().ground_height(body, surface); }
  [[nodiscard]] Vec3 gravity() const { return gravity_at(home(), state.position); }

  FrameKey frame_key;
};

using RemoteFlight = Remote<flight_class, FlightView>;
using ThisFlight = const RemoteFlight&;

}  // namespace periapse::krpc
