#include "world/checks.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace periapse {

std::optional<Error> check_alive(const WorldState& world, VesselId id) {
  if (id.index() >= world.names.size()) return Error{"there is no such vessel"};
  const Ground::Site* site = world.ground.find(id);
  if (site != nullptr && site->is_frozen()) {
    return Error{fmt::format("the vessel is {}", to_string(site->situation))};
  }
  return std::nullopt;
}

std::optional<Error> check_has_parts(const WorldState& world, VesselId id) {
  if (auto error = check_alive(world, id)) return error;
  if (world.fleet.find(id) != nullptr || world.assemblies.contains(id)) return std::nullopt;
  return Error{"the vessel has no parts"};
}

std::optional<Error> check_room(const WorldState& world, std::size_t more_vessels) {
  if (world.names.size() + more_vessels <= World::vessel_limit) return std::nullopt;
  return Error{fmt::format("a world holds at most {} vessels", World::vessel_limit)};
}

std::optional<Error> check_turning(const Rotation& attitude, Vec3 spin) {
  if (length(spin) <= 1e4 && is_finite(attitude * Vec3{1, 1, 1})) return std::nullopt;
  return Error{"the attitude must be finite, and the spin at most 10,000 rad/s"};
}

Result<PartIndex> find_part(const Craft& craft, PartId id) {
  const auto found = std::ranges::find(craft.parts, id, &Part::id);
  if (found == craft.parts.end()) return Error{"the vessel has no such part"};
  return static_cast<PartIndex>(found - craft.parts.begin());
}

}  // namespace periapse
