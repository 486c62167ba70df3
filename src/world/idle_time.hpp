// What becomes of a vessel's resources, crew and heat while it is on rails or at rest.
#pragma once

#include "world/world_state.hpp"

namespace periapse {

/// For a vessel whose assembly and place have been set.
std::shared_ptr<const Ledger::Model> ledger_model(const WorldState& world, VesselId id);

/// Starts its ledger from its assembly's epoch.
void open_ledger(WorldState& world, VesselId id);

/// Has its ledger follow it, if the rails have taken it to another body.
void divert_ledger(WorldState& world, VesselId id);

/// Adds to the events of its future what will run out along it, or by `until` if it is at rest.
void foresee_shortages(const WorldState& world, VesselId id, Time until, Trajectory& future);

/// Brings a vessel that is as its assembly has it up to the present.
void settle_idle_time(const WorldState& world, FlightState& vessel);

}  // namespace periapse
