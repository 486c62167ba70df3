// Telemetry as a line in space.
#pragma once

#include "charts/flight_phases.hpp"

namespace periapse {

struct FlownPath {
  enum class Motion : std::uint8_t { coasting, in_air, burning, unknown };

  struct Point {
    Time time;
    Vec3 position;  // from the centre of `frame`
    Motion motion;  // on the way here
  };

  BodyId frame;
  std::vector<Point> points;
  Time ground_time =
      {};  // `frame`'s ground, as it is turned then, is under the path's lowest point

  /// The part of the flight within `frame`'s sphere of influence, with coasts filled in from their
  /// conics. One that never leaves the air or the ground is given in axes that turn with the body.
  static FlownPath trace(const System& system, Samples samples, BodyId frame);

  /// Unit, along its angular momentum on the whole.
  [[nodiscard]] Vec3 pole() const;
};

/// The lowest body whose sphere of influence holds the whole flight.
BodyId frame_of(const System& system, Samples samples);

}  // namespace periapse
