#include "account.hpp"

namespace periapse::cli {
namespace {

bool asks_for_trip(const FlyOptions& trip) {
  return trip.orbit || trip.inclination || trip.to || trip.land || trip.dock;
}

Itinerary itinerary_of(const FlyOptions& trip, const World& world) {
  const double inclination = trip.inclination.value_or(0);
  if (!(inclination >= 0 && inclination <= 180))
    throw Refusal({"--inclination: it must be from 0 to 180 degrees"});
  Itinerary itinerary{
      .inclination = to_radians(inclination), .land = trip.land, .returns = trip.returns};
  if (trip.orbit) itinerary.orbit = must(parse_length(*trip.orbit), "--orbit");
  if (trip.to) itinerary.to = must(world.system().find(*trip.to), "--to");
  if (trip.dock) itinerary.dock = must(world.find(*trip.dock), "--dock");
  return itinerary;
}

/// In place of the scenario's own pilot.
void appoint_pilot(Scenario& scenario, VesselId vessel, const FlyOptions& trip) {
  World& world = scenario.world;
  Mission mission = must(plan_mission(world, vessel, itinerary_of(trip, world)));
  world.remove_controller(scenario.pilot);
  scenario.pilot = world.add_controller(std::make_unique<Pilot>(vessel, std::move(mission)));
  scenario.active = vessel;
}

}  // namespace

bool fly_command(const CommonOptions& common, const VoyageOptions& options,
                 const FlyOptions& trip) {
  Scenario scenario = open_scenario(common);
  check_files(common, options, scenario.inputs);
  const VesselId vessel = subject_of(scenario, options);
  const Pilot* own = pilot_of(scenario);
  if (own == nullptr || own->vessel() != vessel || asks_for_trip(trip))
    appoint_pilot(scenario, vessel, trip);

  Ending ending{.with_mission = true};
  if (trip.limit) {
    const Calendar& calendar = scenario.world.system().calendar();
    ending.duration = must(parse_duration(*trip.limit, calendar), "--limit");
  }
  const Voyage voyage = make_voyage(scenario, common, options, ending);
  return give_account(scenario.world, voyage, common.json);
}

}  // namespace periapse::cli
