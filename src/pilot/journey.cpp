#include "pilot/journey.hpp"

#include <algorithm>

#include "periapse/planning.hpp"
#include "pilot/altitudes.hpp"
#include "pilot/place.hpp"
#include "planning/survey.hpp"

namespace periapse {

std::optional<Error> add_journey(Mission& mission, const World& world, BodyId from,
                                 const Itinerary& leg) {
  constexpr double spare_inclination = to_radians(3);
  if (from == leg.to && leg.via.empty()) return std::nullopt;
  if (leg.flyby && leg.land) return Error{"a flyby does not land"};
  const Body& target = world.system()[leg.to];
  MissionStep transfer{.kind = StepKind::transfer,
                       .body = leg.to,
                       .altitude = parking_altitude(world, leg.to),
                       .via = leg.via,
                       .assists = leg.assists,
                       .flyby = leg.flyby};
  const RouteGoal goal{.target = leg.to, .via = leg.via, .assists = leg.assists};
  if (auto error = routing::check_route(world.system(), from, goal)) return error;

  // A landing is aimed from an orbit. On a round trip, the place is that of the landing at home.
  const bool is_aimed = leg.land && leg.at && !leg.returns;
  if (is_aimed) {
    const Result<SurfacePoint> point = locate(world, leg.to, leg.at);
    if (!point) return point.error();
    transfer.inclination = std::min(std::abs(point->latitude) + spare_inclination, pi / 2);
  }
  const bool uses_air = target.atmosphere.depth > 0 && !leg.flyby && (leg.land || leg.aerobrake);
  if (uses_air) transfer.altitude = entry_altitude(target);
  mission.steps.push_back(transfer);
  if (uses_air && (leg.aerobrake || is_aimed)) mission.steps.push_back({StepKind::aerobrake});
  if (!uses_air && !leg.flyby) mission.steps.push_back({StepKind::circularise});
  return std::nullopt;
}

}  // namespace periapse
