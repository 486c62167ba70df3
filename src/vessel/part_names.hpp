// How names find things in a catalogue.
#pragma once

#include <algorithm>

#include "core/text.hpp"
#include "periapse/parts.hpp"

namespace periapse {

/// The game turns a config's underscores into dots.
inline std::string canonical_part_name(std::string_view name) {
  std::string result(name);
  std::ranges::replace(result, '_', '.');
  return result;
}

template <class Map>
auto find_in_any_case(const Map& map, std::string_view name) {
  const auto exact = map.find(name);
  if (exact != map.end()) return exact;
  return std::ranges::find_if(
      map, [&](const auto& entry) { return equal_ignoring_case(entry.first, name); });
}

/// Fills in a tank's spelling, mass and flow. Returns false, leaving it weightless, if it is
/// unknown.
inline bool describe_resource(const Catalogue& catalogue, Tank& tank) {
  const ResourceType* resource = catalogue.find_resource(tank.resource);
  if (resource == nullptr) return false;
  tank.resource = resource->name;
  tank.unit_mass = resource->unit_mass;
  tank.flow = resource->flow;
  tank.specific_heat = resource->specific_heat;
  return true;
}

}  // namespace periapse
