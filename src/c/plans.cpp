// A vessel's future: its nodes, its trajectory and its pilot.
#include "c/conversions.hpp"
#include "c/output.hpp"
#include "c/registry.hpp"
#include "pilot/target.hpp"

using namespace periapse;
using namespace periapse::c;

static_assert(is_twin(PERIAPSE_PATCH_END_NODE, PatchEnd::node));

namespace {

/// Null unless that controller is a pilot of `carrier`, or of a vessel that is docked to it.
const Pilot* pilot_in(const World& world, ControllerId seat, VesselId carrier) {
  const auto* const pilot = dynamic_cast<const Pilot*>(world.controller(seat));
  return pilot != nullptr && carrier_of(world, pilot->vessel()) == carrier ? pilot : nullptr;
}

void remove_pilots(Scenario& scenario, VesselId vessel) {
  const VesselId carrier = carrier_of(scenario.world, vessel);
  for (std::size_t i = 0; i < scenario.world.controller_count(); ++i) {
    const ControllerId seat = ControllerId::at(i);
    if (pilot_in(scenario.world, seat, carrier) == nullptr) continue;
    scenario.world.remove_controller(seat);
    if (scenario.pilot == seat) scenario.pilot = {};
  }
}

PeriapsePilotStatus status_to_c(Pilot::Status status) {
  if (status == Pilot::Status::flying) return PERIAPSE_PILOT_FLYING;
  return status == Pilot::Status::succeeded ? PERIAPSE_PILOT_SUCCEEDED : PERIAPSE_PILOT_FAILED;
}

PeriapsePilot latest_pilot(const World& world, VesselId vessel) {
  const VesselId carrier = carrier_of(world, vessel);
  for (std::size_t i = world.controller_count(); i > 0; --i) {
    if (const Pilot* const pilot = pilot_in(world, ControllerId::at(i - 1), carrier)) {
      const std::span<const Pilot::Remark> remarks = pilot->remarks();
      return {status_to_c(pilot->status()), remarks.empty() ? "" : remarks.rbegin()->text.c_str()};
    }
  }
  return {PERIAPSE_PILOT_NONE, ""};
}

Itinerary itinerary_from_c(const HostedWorld& host, const PeriapseItinerary& trip) {
  Itinerary itinerary{.inclination = trip.inclination,
                      .to = host.unwrap_or_null(trip.to),
                      .land = trip.land,
                      .returns = trip.returns,
                      .dock = host.unwrap_or_null(trip.dock)};
  if (trip.orbit != 0) itinerary.orbit = trip.orbit;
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
    auto pilot = std::make_unique<Pilot>(
        id, value_or_fail(plan_mission(host.world(), id, trip), PERIAPSE_REFUSED));
    remove_pilots(host.scenario, id);
    const ControllerId seat = host.world().add_controller(std::move(pilot));
    if (id == host.scenario.active) host.scenario.pilot = seat;
  });
}

PeriapseResult periapse_vessel_pilot(PeriapseVesselId vessel, PeriapsePilot* pilot) {
  return with_member(vessel, [&](const HostedWorld& host, VesselId id) {
    required(pilot, "pilot") = latest_pilot(host.world(), id);
  });
}

PeriapseResult periapse_vessel_remove_pilot(PeriapseVesselId vessel) {
  return with_member(vessel,
                     [](HostedWorld& host, VesselId id) { remove_pilots(host.scenario, id); });
}
