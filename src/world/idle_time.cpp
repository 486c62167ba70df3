#include "world/idle_time.hpp"

#include <algorithm>

#include "celestial/spin.hpp"
#include "flight/power.hpp"

namespace periapse {
namespace {

Course course_of(const WorldState& world, VesselId id) {
  if (const Ground::Site* site = world.ground.find(id))
    return {site->body, std::nullopt, site->last.position};
  const Orbit orbit = world.rails.orbit(id);
  return {orbit.body, orbit.conic};
}

/// On the ground in air, the air's own temperature; and otherwise that of the mean light.
double idle_temperature(const WorldState& world, const FlightState& vessel, const Air& air) {
  constexpr double thin_air = 0.01;  // kg/m3
  if (vessel.touch != Touch::nothing && air.density > thin_air) return air.temperature;
  const Body& body = (*world.system)[vessel.body];
  const double radius = length(vessel.state.position);
  const double brightness =
      sunlight_at(*world.system, body, vessel.state.position, world.time).brightness;
  return radiant_temperature_at(body, radius, brightness * lit_share(body, radius), brightness,
                                air);
}

void take_readings(FlightState& vessel, const Body& body, const Air& air) {
  const double gravity = length(gravity_at(body, vessel.state.position));
  SlowStep now{.craft = vessel.craft,
               .pressure = air.pressure,
               .gravity = gravity,
               .felt_acceleration = vessel.touch == Touch::nothing ? 0 : gravity};
  for (Part& part : vessel.craft.parts) {
    for (ModuleIndex i = 0; i < part.modules.size(); ++i) {
      const Behaviour& kind = behaviour_of(part, i);
      if (kind.is_stepped_when_read && kind.needs_step(part, i)) kind.step(part, i, now);
    }
  }
}

/// Whether its wheels would start with nothing to turn by.
bool is_flat(const Craft& craft) {
  const auto has_charge = [](const Part& part) {
    return std::ranges::any_of(part.tanks, [](const Tank& tank) {
      return tank.amount > 0 && !tank.locked && tank.resource == electric_charge;
    });
  };
  if (std::ranges::any_of(craft.parts, has_charge)) return false;
  const PowerBudget budget = power_budget(craft, Shielding(craft).shielded());
  return budget.output + budget.solar_output == 0 && budget.wheel_load + budget.load > 0;
}

}  // namespace

std::shared_ptr<const Ledger::Model> ledger_model(const WorldState& world, VesselId id) {
  const Assembly& assembly = world.assemblies.at(id);
  const Assembly::Record& record = assembly.record();
  const std::vector<bool> shielded = Shielding(*record.craft).shielded();
  PowerBudget budget = power_budget(*record.craft, shielded);
  if (world.cheats.infinite_electricity) budget.output += boundless_output;
  std::optional<Footing> footing;
  if (const Ground::Site* site = world.ground.find(id);
      budget.has_recipes && site != nullptr && site->situation == Situation::landed) {
    const Body& body = (*world.system)[site->body];
    const Vec3 up = record.start.attitude.inverse() *
                    normalized(site->state(Spin(body, record.epoch)).position);
    footing = footing_at(body, world.reliefs[body.id.index()], site->last.position, up,
                         assembly.centre());
  }
  return std::make_shared<const Ledger::Model>(
      Ledger::Model{{*record.craft, shielded, footing}, budget});
}

void open_ledger(WorldState& world, VesselId id) {
  const Assembly::Record& record = world.assemblies.at(id).record();
  world.ledgers.set(id, Ledger::open(*world.system, ledger_model(world, id), *record.craft,
                                     course_of(world, id), record.epoch));
}

void divert_ledger(WorldState& world, VesselId id) {
  const Ledger* ledger = world.ledgers.find(id);
  if (ledger == nullptr || ledger->record().course.body == course_of(world, id).body) return;
  Ledger diverted = *ledger;
  diverted.divert(*world.system, course_of(world, id), world.time);
  world.ledgers.set(id, std::move(diverted));
}

void foresee_shortages(const WorldState& world, VesselId id, Time until, Trajectory& future) {
  const Ledger* present = world.ledgers.find(id);
  if (present == nullptr) return;
  Ledger ledger = *present;
  if (future.patches.empty()) ledger.catch_up(*world.system, until, id, future.events);
  for (const Patch& patch : future.patches) {
    if (patch.planned || patch.orbit.body != ledger.record().course.body)
      ledger.divert(*world.system, {patch.orbit.body, patch.orbit.conic}, patch.start);
    ledger.catch_up(*world.system, patch.end, id, future.events);
  }
  std::ranges::stable_sort(future.events, {}, &Event::time);
}

void settle_idle_time(const WorldState& world, FlightState& vessel) {
  const Assembly& assembly = world.assemblies.at(vessel.id);
  const double duration = world.time - assembly.record().epoch;
  if (duration < 0) return;
  if (const Ledger* ledger = world.ledgers.find(vessel.id)) {
    ledger->write(*world.system, world.time, vessel.craft);
    // On the ground it is the hull that stays where it is, as the tanks fill.
    if (vessel.touch != Touch::nothing && ledger->moves_mass())
      shift_centre(vessel, mass_properties(vessel.craft).centre - assembly.centre());
  }
  if (is_flat(vessel.craft)) vessel.power.share = 0;
  const Body& body = (*world.system)[vessel.body];
  const Vec3 position = vessel.state.position;
  const Air air =
      body.atmosphere.depth > 0
          ? body.atmosphere.air_at(length(position) - body.radius,
                                   world.system->climate_at(body.id, position, world.time))
          : Air{};
  if (duration > 0) relax(vessel.craft, idle_temperature(world, vessel, air), duration);
  take_readings(vessel, body, air);
}

}  // namespace periapse
