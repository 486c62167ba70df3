// How a vessel moves, for a host that asks of many in every step.
#pragma once

#include "periapse/world.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// The part of `VesselStatus` and `Instruments` that needs no working out.
struct Glance {
  VesselId id;
  BodyId body;
  State state;                   // relative to `body`
  Rotation attitude;             // from the craft's frame to the body's non-rotating axes
  Vec3 spin;                     // rad/s, in those axes
  const Craft* craft = nullptr;  // null for a bare object; valid until a command or an advance
  Vec3 centre = {};              // of mass, in the craft's frame
  double delta_v_spent = 0;      // m/s
  bool is_stepping = false;
  bool is_touching = false;  // the ground or the sea
  bool is_destroyed = false;
};

/// Of the vessel that now has its parts, as `World::carrier` finds it. The world must contain it.
Glance glance_at(const World& world, VesselId id);

}  // namespace periapse
