// Changing the parts of a vessel, wherever it is.
#pragma once

#include <functional>
#include <span>

#include "world/world_state.hpp"

namespace periapse {

/// A new value for a field of one module.
struct Edit {
  PartIndex part = 0;
  ModuleIndex module = 0;
  const ModuleField* field = nullptr;
  double value = 0;
};

/// What becomes of the others when a module refuses one edit.
enum class OnRefusal : std::uint8_t { refuse_all, skip };

/// A flight is edited in place, unless its structure changes. Edits that change nothing leave no
/// trace. The vessel must have parts.
Result<VesselId> apply_edits(WorldState& world, VesselId id, std::vector<Edit> edits,
                             OnRefusal on_refusal = OnRefusal::refuse_all);

/// Lets `change` fill, drain or lock the vessel's tanks, once they are up to date.
Result<VesselId> edit_tanks(WorldState& world, VesselId id,
                            const std::function<void(Craft&)>& change);

}  // namespace periapse
