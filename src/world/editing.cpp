#include "world/editing.hpp"

#include <algorithm>

#include "world/custody.hpp"
#include "world/restructuring.hpp"

namespace periapse {
namespace {

bool is_moot(const Edit& edit, const Craft& craft) {
  return edit.field->get(craft.parts[edit.part], edit.module) == edit.value;
}

/// Drops the edits that their modules refuse, and returns the first cause, or null.
const char* drop_refused(std::vector<Edit>& edits, const Craft& craft, const Flight* flight) {
  const std::vector<bool> own =
      flight == nullptr ? Shielding(craft).shielded() : std::vector<bool>();
  const std::vector<bool>& shielded = flight != nullptr ? flight->shielded() : own;
  const char* first = nullptr;
  std::erase_if(edits, [&](const Edit& edit) {
    const auto refusal = edit.field->refusal;
    const char* cause = refusal != nullptr ? refusal(craft.parts[edit.part], edit.module,
                                                     edit.value, shielded[edit.part])
                                           : nullptr;
    if (first == nullptr) first = cause;
    return cause != nullptr;
  });
  return first;
}

StaleSet carry_out(std::span<const Edit> edits, Craft& craft) {
  StaleSet stale;
  for (const Edit& edit : edits) {
    if (is_moot(edit, craft)) continue;
    Part& part = craft.parts[edit.part];
    const double deployment = part.deployment();
    edit.field->set(part, edit.module, edit.value);
    stale.add(edit.field->stale);
    if (part.deployment() != deployment) stale.add(Stale::shape);
  }
  return stale;
}

Result<VesselId> rebuild_with(WorldState& world, VesselId id, std::span<const Edit> edits,
                              OnRefusal on_refusal) {
  FlightState vessel = *check_out(world, id);
  std::vector<bool> fired(vessel.craft.parts.size());
  for (const Edit& edit : edits)
    fired[edit.part] = fired[edit.part] || edit.field->stale == Stale::joints;
  const std::vector<Cut> cuts = cuts_on_release(vessel.craft, fired);
  const bool only_releases = std::ranges::all_of(edits, [&](const Edit& edit) {
    return edit.field->stale == Stale::joints || is_moot(edit, vessel.craft);
  });
  if (only_releases && cuts.empty())
    return on_refusal == OnRefusal::skip ? Result(id) : Error{nothing_to_release};
  const Vec3 centre = mass_properties(vessel.craft).centre;
  carry_out(edits, vessel.craft);
  return rearrange(world, std::move(vessel), centre, cuts,
                   cuts.empty() ? std::nullopt : std::optional(EventKind::decoupled));
}

}  // namespace

Result<VesselId> apply_edits(WorldState& world, VesselId id, std::vector<Edit> edits,
                             OnRefusal on_refusal) {
  Flight* flight = world.fleet.find(id);
  const Craft& craft = *craft_of(world, id);
  const char* cause = drop_refused(edits, craft, flight);
  if (cause != nullptr && on_refusal == OnRefusal::refuse_all) return Error{cause};
  const auto outdates = [&](Stale least) {
    return std::ranges::any_of(edits, [&](const Edit& edit) {
      return edit.field->stale >= least && !is_moot(edit, craft);
    });
  };
  if (!outdates(Stale::nothing)) return id;
  if (flight == nullptr || outdates(Stale::structure))
    return rebuild_with(world, id, edits, on_refusal);
  const StaleSet stale = carry_out(edits, flight->craft());
  flight->refresh(stale);
  if (stale.has(Stale::ignition)) world.watch.note(id);  // for its exhaust
  return id;
}

Result<VesselId> edit_tanks(WorldState& world, VesselId id,
                            const std::function<void(Craft&)>& change) {
  if (Flight* flight = world.fleet.find(id)) {
    flight->settle_fuel();
    change(flight->craft());
    flight->refresh(Stale::tanks);
    return id;
  }
  FlightState vessel = *check_out(world, id);
  const Vec3 centre = mass_properties(vessel.craft).centre;
  change(vessel.craft);
  return rearrange(world, std::move(vessel), centre, {}, std::nullopt);
}

}  // namespace periapse
