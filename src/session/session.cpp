// The active vessel and its target.
#include "periapse/session.hpp"

namespace periapse {
namespace {

/// Null if the part is destroyed. It is nearly always still aboard `likely`.
VesselId owner_of(const World& world, PartId part, VesselId likely) {
  const auto holds = [&](VesselId id) {
    const VesselStatus vessel = world.vessel(id);
    return !vessel.is_gone() && vessel.find_part(part) != nullptr;
  };
  if (holds(likely)) return likely;
  for (std::size_t i = 0; i < world.vessel_count(); ++i) {
    if (holds(VesselId::at(i))) return VesselId::at(i);
  }
  return {};
}

}  // namespace

void Session::activate(VesselId id) {
  scenario.active = id;
  scenario.pilot = pilot_seat(id);
  check_target();
}

VesselId Session::subject() const {
  const Pilot* own = pilot_of(scenario);
  return own != nullptr && world().contains(own->vessel()) ? world().carrier(own->vessel())
                                                           : active();
}

void Session::set_target(const Target& target, PartId port) {
  scenario.console.target = target;
  scenario.console.target_port = port;
  check_target();
}

/// A target is followed into the vessel that carries it, and dropped if it is gone or is ours.
void Session::check_target() {
  Console& console = scenario.console;
  bool is_lost = false;
  if (const auto* body = std::get_if<BodyId>(&console.target)) {
    is_lost = !world().system().contains(*body);
  } else if (auto* vessel = std::get_if<VesselId>(&console.target)) {
    if (world().contains(*vessel)) {
      *vessel = console.target_port ? owner_of(world(), console.target_port, *vessel)
                                    : world().carrier(*vessel);
    }
    is_lost =
        !world().contains(*vessel) || *vessel == active() || world().vessel(*vessel).is_gone();
  }
  if (is_lost) console.target = {};
  if (!std::holds_alternative<VesselId>(console.target)) console.target_port = {};
}

std::optional<Located> Session::locate_target() {
  check_target();
  if (const auto* body = std::get_if<BodyId>(&target())) return Located{*body, {}};
  const auto* id = std::get_if<VesselId>(&target());
  if (id == nullptr) return std::nullopt;
  const VesselStatus vessel = world().vessel(*id);
  const Part* port = vessel.find_part(scenario.console.target_port);
  if (port == nullptr) return Located{vessel.body, vessel.state};
  const Vec3 arm = vessel.attitude * (port->pose * port->type->figures<DockingPort>().position -
                                      mass_properties(*vessel.craft).centre);
  return Located{vessel.body, vessel.state + State{arm, cross(vessel.spin, arm)}};
}

void Session::follow(std::span<const Event> events) {
  for (const Event& event : events) {
    if (event.kind == EventKind::docked && event.other == active()) scenario.active = event.vessel;
  }
  if (!events.empty()) check_target();
}

Result<Orbit> orbit_of(const World& world, const VesselStatus& vessel) {
  if (vessel.conic) return Orbit{vessel.body, *vessel.conic};
  const auto conic = Conic::from_state(world.system()[vessel.body].mu, vessel.state, world.time());
  if (!conic) return Error{"the vessel has no orbit: " + conic.error().message};
  return Orbit{vessel.body, *conic};
}

}  // namespace periapse
