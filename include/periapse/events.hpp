#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "periapse/id.hpp"
#include "periapse/time.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// Later releases may add kinds.
enum class EventKind : std::uint8_t {
  soi_entry,         // `body` is the one entered
  soi_exit,          // `body` is the one left
  atmosphere_entry,  // downward through the top of `body`'s air
  impact,            // on `body`; the vessel is destroyed
  staged,
  decoupled,     // by a command to one decoupler or port
  docked,        // `vessel` is the one that goes on, and `part` its port
  liftoff,       // a second after it left the ground
  landed,        // when it comes to rest after flying
  splashed,      // likewise
  part_broken,   // by the ground, the sea or a vessel; one event for all that break in a step
  part_burned,   // likewise, by heat
  burned_up,     // the vessel is destroyed
  collision,     // at the time of first touch; each of the two vessels has one, with its own part
  smashed,       // the vessel is destroyed by a collision
  region_entry,  // `other` comes into the view of the sensor `part` of `vessel`
  region_exit,
  removed,    // by a command
  ran_out,    // of `resource`, to anything but an engine or a thruster
  crew_died,  // for want of `resource`
};

struct Event {
  Time time;
  EventKind kind{};
  VesselId vessel;
  BodyId body;
  VesselId other = {};  // for an event between two vessels
  PartId part = {};
  std::string resource = {};

  friend bool operator==(const Event&, const Event&) = default;
};

enum class ChangeKind : std::uint8_t { added, removed, reshaped };

/// Tells an observer, such as a renderer, when to build, drop or rebuild what it keeps for a
/// vessel.
struct Change {
  VesselId vessel;
  ChangeKind kind{};

  friend bool operator==(const Change&, const Change&) = default;
};

/// The enumerator's own name.
std::string_view to_string(EventKind kind);

}  // namespace periapse
