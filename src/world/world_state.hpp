#pragma once

#include <map>
#include <memory>
#include <vector>

#include "rails/rails.hpp"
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
  std::vector<Event> events;  // of the last advance
};

/// As `World::apply`.
Result<VesselId> apply_command(WorldState& world, const Command& command);

}  // namespace periapse
