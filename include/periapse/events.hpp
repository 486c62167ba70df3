#pragma once

#include <cstdint>
#include <string_view>

#include "periapse/id.hpp"
#include "periapse/time.hpp"

namespace periapse {

/// Later releases may add kinds.
enum class EventKind : std::uint8_t {
  soi_entry,         // `body` is the one entered
  soi_exit,          // `body` is the one left
  atmosphere_entry,  // downward through the top of `body`'s air
  impact,            // on the sphere of `body`; the vessel is destroyed
};

struct Event {
  Time time;
  EventKind kind{};
  VesselId vessel;
  BodyId body;

  friend bool operator==(const Event&, const Event&) = default;
};

/// The enumerator's own name.
std::string_view to_string(EventKind kind);

}  // namespace periapse
