#include "account.hpp"
#include "planning.hpp"

namespace periapse::cli {
namespace {

bool asks_for_trip(const FlyOptions& trip) {
  return trip.orbit || trip.inclination || trip.to || trip.land || trip.dock || trip.at ||
         trip.drive || trip.aerobrake || trip.optimise;
}

Itinerary itinerary_of(const FlyOptions& trip, const World& world) {
  const double inclination = trip.inclination.value_or(0);
  if (!(inclination >= 0 && inclination <= 180))
    throw Refusal({"--inclination: it must be from 0 to 180 degrees"});
  Itinerary itinerary{.land = trip.land,
                      .returns = trip.returns,
                      .assists = trip.assists,
                      .flyby = trip.flyby,
                      .aerobrake = trip.aerobrake,
                      .optimise = trip.optimise};
  if (trip.inclination) itinerary.inclination = to_radians(inclination);
  if (trip.orbit) itinerary.orbit = must(parse_length(*trip.orbit), "--orbit");
  if (trip.to) itinerary.to = must(world.system().find(*trip.to), "--to");
  if (trip.dock) itinerary.dock = must(world.find(*trip.dock), "--dock");
  if (trip.at) itinerary.at = must(parse_place(world, *trip.at), "--at");
  if (trip.drive) itinerary.drive = must(parse_place(world, *trip.drive), "--drive");
  itinerary.via = find_assists(world.system(), trip.via);
  return itinerary;
}

}  // namespace

bool fly_command(const CommonOptions& common, const VoyageOptions& options,
                 const FlyOptions& trip) {
  Session session(open_scenario(common));
  const World& world = session.world();
  check_files(common, options, session.scenario);
  Run plan{.vessel = subject_of(session, options), .ends_with_mission = true};
  must(session.fly(plan.vessel,
                   asks_for_trip(trip) ? std::optional(itinerary_of(trip, world)) : std::nullopt));
  if (trip.limit) {
    const double limit = must(parse_duration(*trip.limit, world.system().calendar()), "--limit");
    plan.until = std::min(plan.until, world.time() + std::min(limit, 2 * Time::limit));
  }
  return give_account(world, make_voyage(session, common, options, plan), common.json);
}

}  // namespace periapse::cli
