// Events, for a person and as JSON.
#pragma once

#include <span>

#include "json.hpp"
#include "periapse/world.hpp"

namespace periapse::cli {

void print_timeline(const World& world, std::span<const Event> events);
void write_events(Json& json, std::string_view key, const System& system,
                  std::span<const Event> events);

}  // namespace periapse::cli
