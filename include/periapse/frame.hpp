// For a game's loop: one call a frame, and queries from wherever its camera is.
#pragma once

#include <span>

#include "periapse/events.hpp"
#include "periapse/geometry.hpp"

namespace [[gnu::visibility("default")]] periapse {

struct FrameRequest {
  double elapsed = 0;  // s of wall time since the last frame
  double warp = 1;
  double budget = infinity;  // s of wall time that this call may take
};

/// In seconds of wall time.
struct FrameTimes {
  double rails = 0;
  double flight = 0;
  double encounters = 0;                     // collisions, docking and regions
  std::span<const double> controllers = {};  // by `ControllerId::index`
};

/// Its spans are valid until the next advance.
struct Frame {
  double advanced = 0;          // s
  bool is_over_budget = false;  // so it has advanced less than was asked, and skipped nothing
  std::span<const Event> events = {};
  FrameTimes times = {};
};

/// An origin in a body's non-rotating axes. Results are differences from it, taken in doubles, so
/// what is near it is small enough for floats.
struct Observer {
  BodyId body;
  Vec3 position = {};
};

struct Neighbour {
  VesselId vessel;
  Vec3 position;  // of its centre of mass
};

struct RayContact {
  VesselId vessel;
  PartId part;
  double distance = 0;
  Vec3 point;
};

}  // namespace periapse
