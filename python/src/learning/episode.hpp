// One world of a learning task, and what is kept beside it.
#pragma once

#include <optional>

#include "periapse/glance.hpp"

namespace periapse::learning {

/// The axes of a task's vectors.
enum class Axes : std::uint8_t {
  horizon,  // east, north and up at the vessel
  site,     // the same at the site
  vessel,   // its right, belly and nose
  orbit,    // outward, onward and along the orbit's normal
  inertial,
};

/// Who plays, where, and for how long.
struct Setting {
  VesselId agent;
  VesselId target;  // null if there is none
  BodyId site_body;
  Vec3 site;       // m, in the axes that turn with that body
  Mat3 site_axes;  // its east, north and up, likewise
  Axes axes = Axes::horizon;
  double interval = 0;    // s for which an action holds
  double time_limit = 0;  // s
};

/// What an episode has come to, beyond its world. It is plain, for pickling.
struct Progress {
  double start_time = 0;  // s
  double start_mass = 0;  // kg
  double closest = 0;     // m from the target or the site, so far
  Vec3 offset;            // from there, when that was last brought up to date
  bool is_damaged = false;
  bool has_docked = false;
  bool has_collided = false;
};

/// What an action needs to know of a vessel.
struct Bearing {
  VesselId id;  // of the one that has its parts
  Mat3 axes;    // the task's
  bool is_touching = false;
};

/// A cache line apart, so that threads share none.
struct alignas(64) Episode {
  World world;
  Progress progress = {};
  std::optional<Bearing> last = {};  // of the agent, as it was last read
};

}  // namespace periapse::learning
