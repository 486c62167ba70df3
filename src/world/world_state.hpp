#pragma once

#include <map>
#include <memory>
#include <vector>

#include "rails/rails.hpp"
#include "world/assembly.hpp"
#include "world/ground.hpp"
#include "world/names.hpp"

namespace periapse {

/// What a `World` is. Each vessel is in the care of exactly one of `rails` and `ground`.
struct WorldState {
  std::shared_ptr<const System> system;
  std::shared_ptr<Executor> executor;
  Time time;
  Names names;
  Rails rails;
  Ground ground;
  std::map<VesselId, std::vector<Node>> plans;
  std::map<VesselId, Assembly> assemblies;
  std::size_t parts_made = 0;
  std::vector<Event> events;  // of the last advance
  std::vector<Change> changes;
  std::vector<Event> pending_events;  // of the commands since then
  std::vector<Change> pending_changes;
};

/// As `World::vessel`.
VesselStatus status_of(const WorldState& world, VesselId id);

/// As `World::apply`.
Result<VesselId> apply_command(WorldState& world, const Command& command);

}  // namespace periapse
