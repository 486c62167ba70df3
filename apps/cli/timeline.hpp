// Events, for a person and as JSON.
#pragma once

#include <span>

#include "json.hpp"
#include "periapse/pilot.hpp"

namespace periapse::cli {

/// The events and a pilot's remarks, merged in order of time.
void print_timeline(const World& world, std::span<const Event> events,
                    std::span<const Pilot::Remark> remarks);
/// As the field "events".
void write_events(Json& json, const System& system, std::span<const Event> events);

}  // namespace periapse::cli
