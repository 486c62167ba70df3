#include "c/hosted_world.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "c/conversions.hpp"
#include "world/world_state.hpp"

namespace periapse::c {
namespace {

template <class CId, class Tag>
CId wrapped(PeriapseWorldId world, Id<Tag> id) {
  return id ? CId{world, id.value} : CId{};
}

/// `count` of its kind have been made in `world`.
template <class CId>
std::uint32_t checked_value(CId id, PeriapseWorldId world, std::size_t count, const char* kind) {
  if (id.value == 0) fail(PERIAPSE_INVALID_ID, {fmt::format("the {}'s id is null", kind)});
  if (id.world.slot != world.slot || id.world.generation != world.generation)
    fail(PERIAPSE_INVALID_ID, {fmt::format("the {} is of another world", kind)});
  if (id.value > count)
    fail(PERIAPSE_INVALID_ID, {fmt::format("there is no {} {}", kind, id.value)});
  return id.value;
}

}  // namespace

PeriapseBodyId HostedWorld::wrap(BodyId body) const { return wrapped<PeriapseBodyId>(id, body); }

PeriapseVesselId HostedWorld::wrap(VesselId vessel) const {
  return wrapped<PeriapseVesselId>(id, vessel);
}

PeriapsePartId HostedWorld::wrap(PartId part) const { return wrapped<PeriapsePartId>(id, part); }

BodyId HostedWorld::unwrap(PeriapseBodyId body) const {
  return {checked_value(body, id, world().system().bodies().size(), "body")};
}

VesselId HostedWorld::unwrap(PeriapseVesselId vessel) const {
  return {checked_value(vessel, id, world().vessel_count(), "vessel")};
}

PartId HostedWorld::unwrap(PeriapsePartId part) const {
  return {checked_value(part, id, WorldAccess::state(world()).parts_made, "part")};
}

Observer HostedWorld::unwrap(const PeriapseObserver& observer) const {
  const Vec3 position = from_c(observer.position);
  require_argument(is_finite(position), "the observer's position must be finite");
  return {unwrap(observer.body), position};
}

std::span<const Part> HostedWorld::parts_of(VesselId vessel, PeriapsePartId part) const {
  const Craft* const craft = craft_of(WorldAccess::state(world()), vessel);
  const auto all = craft != nullptr ? std::span(craft->parts) : std::span<const Part>();
  if (part.value == 0) return all;
  const auto found = std::ranges::find(all, unwrap(part), &Part::id);
  if (found == all.end()) fail(PERIAPSE_REFUSED, {"the vessel has no such part"});
  return {found, 1};
}

}  // namespace periapse::c
