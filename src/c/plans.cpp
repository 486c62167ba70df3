// A vessel's future: its nodes, its trajectory and its pilot.
#include "c/conversions.hpp"
#include "c/output.hpp"
#include "c/registry.hpp"

using namespace periapse;
using namespace periapse::c;

static_assert(is_twin(PERIAPSE_PATCH_END_NODE, PatchEnd::node));

namespace {

PeriapsePilotStatus status_to_c(Pilot::Status status) {
  if (status == Pilot::Status::flying) return PERIAPSE_PILOT_FLYING;
  return status == Pilot::Status::succeeded ? PERIAPSE_PILOT_SUCCEEDED : PERIAPSE_PILOT_FAILED;
}

PeriapsePilot pilot_to_c(const Pilot* pilot) {
  if (pilot == nullptr) return {PERIAPSE_PILOT_NONE, ""};
  const std::span<const Pilot::Remark> remarks = pilot->remarks();
  return {status_to_c(pilot->status()), remarks.empty() ? "" : remarks.rbegin()->text.c_str()};
}

Itinerary itinerary_from_c(const HostedWorld& host, const PeriapseItinerary& trip) {
  Itinerary itinerary{.to = host.unwrap_or_null(trip.to),
                      .land = trip.land,
                      .returns = trip.returns,
                      .dock = host.unwrap_or_null(trip.dock)};
  if (trip.orbit != 0) itinerary.orbit = trip.orbit;
  if (trip.inclination != 0) itinerary.inclination = trip.inclination;
  return itinerary;
}

PeriapsePatch patch_to_c(const HostedWorld& host, const Patch& patch) {
  return {.body = host.wrap(patch.orbit.body),
          .ending = static_cast<PeriapsePatchEnd>(patch.ending),
          .conic = to_c(patch.orbit.conic, patch.start),
          .start = patch.start.seconds(),
          .end = patch.end.seconds(),
          .planned = patch.planned};
}

}  // namespace

PeriapseResult periapse_vessel_nodes(PeriapseVesselId vessel, PeriapseNode* nodes, size_t capacity,
                                     size_t* count) {
  return with_member(vessel, [&](const HostedWorld& host, VesselId id) {
    Output(nodes, capacity, count).write(host.world().nodes(id), [](const Node& node) {
      return PeriapseNode{node.time.seconds(), node.prograde, node.normal, node.radial};
    });
  });
}

PeriapseHorizon periapse_default_horizon() {
  return {.until = Time::limit, .revolutions = 1, .patches = 8};
}

PeriapseResult periapse_vessel_predict(PeriapseVesselId vessel, const PeriapseHorizon* horizon,
                                       PeriapsePatch* patches, size_t capacity, size_t* count) {
  return with_member(vessel, [&](const HostedWorld& host, VesselId id) {
    const Output output(patches, capacity, count);
    const World& world = host.world();
    const Trajectory path =
        world.predict(id, from_c(required(horizon, "horizon")), world.nodes(id));
    output.write(path.patches, [&](const Patch& patch) { return patch_to_c(host, patch); });
  });
}

PeriapseResult periapse_vessel_fly(PeriapseVesselId vessel, const PeriapseItinerary* itinerary) {
  return with_member(vessel, [&](HostedWorld& host, VesselId id) {
    const Itinerary trip = itinerary_from_c(host, required(itinerary, "itinerary"));
    host.start_pilot(id, value_or_fail(plan_mission(host.world(), id, trip), PERIAPSE_REFUSED));
  });
}

PeriapseResult periapse_vessel_pilot(PeriapseVesselId vessel, PeriapsePilot* pilot) {
  return with_member(vessel, [&](const HostedWorld& host, VesselId id) {
    required(pilot, "pilot") = pilot_to_c(host.pilot(id));
  });
}

PeriapseResult periapse_vessel_remove_pilot(PeriapseVesselId vessel) {
  return with_member(vessel, [](HostedWorld& host, VesselId id) { host.stop_pilot(id); });
}
