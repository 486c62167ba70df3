#include "periapse/events.hpp"

#include <array>

namespace periapse {

std::string_view to_string(EventKind kind) {
  constexpr std::array<std::string_view, 20> names = {
      "soi_entry",    "soi_exit",    "atmosphere_entry", "impact",    "staged",
      "decoupled",    "docked",      "liftoff",          "landed",    "splashed",
      "part_broken",  "part_burned", "burned_up",        "collision", "smashed",
      "region_entry", "region_exit", "removed",          "ran_out",   "crew_died"};
  return names.at(static_cast<std::size_t>(kind));
}

}  // namespace periapse
