#include "world/proximity.hpp"

#include "encounter/regions.hpp"
#include "encounter/sweep.hpp"
#include "vessel/part_queries.hpp"
#include "world/magnets.hpp"
#include "world/sensing.hpp"

namespace periapse {
namespace {

constexpr double touching_gap = 0.02;    // m
constexpr double settled_speed = 0.005;  // m/s

bool joins(const Tether& tether, VesselPair pair) {
  return std::ranges::is_permutation(tether.vessels, std::array{pair.first, pair.second});
}

/// How near two hulls can come before something may happen.
double margin_of(const Mover& a, const Mover& b) {
  double margin = touching_gap / 2;
  for (const PortFace& ours : a.exterior->ports) {
    for (const PortFace& theirs : b.exterior->ports) {
      const Part& first = a.craft->parts[ours.part];
      const Part& second = b.craft->parts[theirs.part];
      const double distance = length(a.pose_at(0) * ours.position - b.pose_at(0) * theirs.position);
      if ((is_parting(first) || is_parting(second)) && distance < rearming_distance)
        return infinity;
      margin = std::max(
          {margin, DockingPort::magnet_range, capture_distance + port_of(first).capture_range});
    }
  }
  return margin;
}

/// In m; infinite with no tether.
double least_slack(const WorldState& world, VesselPair pair, const Mover& a, const Mover& b) {
  double slack = infinity;
  for (const Tether& tether : world.tethers) {
    if (const auto ends = ends_of(tether, pair, a, b))
      slack = std::min(slack, tether.length - length((*ends)[0] - (*ends)[1]));
  }
  return slack;
}

Pull pull_on(const WorldState& world, const Watch::Entry& first, const Watch::Entry& second,
             VesselPair pair) {
  const Body& body = (*world.system)[first.body];
  const Mover a = mover_of(world, pair.first);
  const Mover b = mover_of(world, pair.second);
  const bool a_coasts = first.keeper == Watch::Keeper::rails;
  const bool b_coasts = second.keeper == Watch::Keeper::rails;
  Pull pull = a_coasts && b_coasts ? relative_pull(body.mu, a.state, first.path.periapsis, b.state,
                                                   second.path.periapsis)
                                   : Pull{2 * body.mu / (body.radius * body.radius)};
  pull.acceleration += dot(a.spin, a.spin) * first.offset + dot(b.spin, b.spin) * second.offset;
  return pull;
}

double time_to_wake(const WorldState& world, VesselPair pair, const Mover& a, const Mover& b,
                    double acceleration) {
  const double range = length(b.state.position);
  const double reach = a.reach + b.reach + bounds_margin;
  const double closing = -dot(b.state.velocity, normalized(b.state.position));
  // A tumbling body's spin varies, and what is seen from it swings.
  const double speed = 2 * greatest_speed(a, b);
  const double spin = 2 * std::max(length(a.spin), length(b.spin));
  const double swinging = acceleration + spin * (spin * (range + reach) + 2 * speed);
  const auto time_for = [&](double gap) {
    return time_to_close(gap - waking_lead * speed, speed + waking_lead * swinging, swinging);
  };
  const double apart = range > reach ? time_to_close(range - reach, closing, acceleration)
                                     : time_for(clearance(a, b, reach) - margin_of(a, b));
  const double slack = least_slack(world, pair, a, b);
  return slack == infinity ? apart : std::min(apart, time_for(slack - touching_gap));
}

double time_to_sense(const WorldState& world, const Watch& watch, VesselPair pair,
                     const Mover& owner, const Mover& other, double acceleration) {
  double wait = infinity;
  const double spin = length(owner.spin);
  for (const PartIndex sensor : watch.find(pair.first)->sensors) {
    const Part& part = owner.craft->parts[sensor];
    if (!can_see(world, part, pair.second)) continue;
    const Edge edge = edge_of(owner, sensor, other.state, 0);
    const bool is_seen = world.sightings.contains({pair.first, part.id, pair.second});
    wait = std::min(wait, time_to_close(edge.room(is_seen), 2 * edge.speed,
                                        acceleration + spin * length(other.state.velocity -
                                                                     owner.state.velocity)));
  }
  return wait;
}

}  // namespace

Mover mover_of(const WorldState& world, VesselId id) {
  const double half_step = world.grid.step() / 2;
  if (const Flight* flight = world.fleet.find(id)) {
    const FlightState& state = flight->state();
    return {&state.craft,
            nullptr,
            flight->mass_properties().centre,
            flight->reach(),
            state.state + State{{}, state.acceleration * half_step},
            state.attitude,
            state.attitude * state.spin};
  }
  const VesselStatus status = status_of(world, id);
  const Assembly& assembly = world.assemblies.at(id);
  const Vec3 pull =
      status.conic ? gravity_at((*world.system)[status.body], status.state.position) : Vec3{};
  return {status.craft,
          nullptr,
          assembly.centre(),
          assembly.reach(),
          status.state + State{{}, pull * half_step},
          status.attitude,
          status.spin};
}

std::array<Mover, 2> bare_movers_of(const WorldState& world, VesselPair pair) {
  Mover first = mover_of(world, pair.first);
  Mover second = mover_of(world, pair.second);
  second.state = second.state - first.state;
  first.state = {};
  return {first, second};
}

std::array<Mover, 2> movers_of(const WorldState& world, Watch& watch, VesselPair pair) {
  std::array<Mover, 2> movers = bare_movers_of(world, pair);
  movers[0].exterior = &watch.exterior_of(world, pair.first);
  movers[1].exterior = &watch.exterior_of(world, pair.second);
  return movers;
}

bool are_tethered(const WorldState& world, VesselPair pair) {
  return std::ranges::any_of(world.tethers,
                             [&](const Tether& tether) { return joins(tether, pair); });
}

bool ride_together(const WorldState& world, VesselPair pair) {
  const auto leader_of = [&](VesselId id) {
    const auto ride = world.rides.find(id);
    return ride == world.rides.end() ? id : ride->second.leader;
  };
  return leader_of(pair.first) == leader_of(pair.second);
}

bool are_near(const WorldState& world, const Watch& watch, VesselPair pair) {
  const Mover a = mover_of(world, pair.first);
  const Mover b = mover_of(world, pair.second);
  const auto exhaust_of = [&](VesselId id) {
    const Flight* flight = world.fleet.find(id);
    return flight != nullptr && flight->state().thrust > 0 ? watch.find(id)->plume_reach : 0;
  };
  const State apart = b.state - a.state;
  const double reach =
      a.reach + b.reach + bounds_margin + std::max(exhaust_of(pair.first), exhaust_of(pair.second));
  return nearest_pass(apart.position, apart.velocity, world.grid.step()) < reach ||
         are_tethered(world, pair);
}

bool may_touch(const WorldState& world, Watch& watch, VesselPair pair, double lead) {
  const auto [a, b] = movers_of(world, watch, pair);
  const double travel = lead * greatest_speed(a, b);
  if (least_slack(world, pair, a, b) < touching_gap + travel) return true;
  const double limit = margin_of(a, b) + travel;
  return nearest_pass(b.state.position, b.state.velocity, world.grid.step()) <
             a.reach + b.reach + bounds_margin &&
         (limit == infinity || clearance(a, b, limit) < limit);
}

bool have_settled(const WorldState& world, Watch& watch, VesselPair pair) {
  const auto [a, b] = movers_of(world, watch, pair);
  return greatest_speed(a, b) < settled_speed && (least_slack(world, pair, a, b) < touching_gap ||
                                                  clearance(a, b, touching_gap) < touching_gap);
}

double quiet_time(const WorldState& world, Watch& watch, VesselPair pair) {
  const Watch::Entry& first = *watch.find(pair.first);
  const Watch::Entry& second = *watch.find(pair.second);
  const bool a_rests = first.keeper == Watch::Keeper::ground;
  const bool b_rests = second.keeper == Watch::Keeper::ground;
  if ((a_rests && b_rests) || ride_together(world, pair)) return infinity;
  const Pull pull = pull_on(world, first, second, pair);
  const auto [a, b] = movers_of(world, watch, pair);
  return std::min(
      {pull.lasts,
       a_rests || b_rests ? infinity : time_to_wake(world, pair, a, b, pull.acceleration),
       time_to_sense(world, watch, pair, a, b, pull.acceleration),
       time_to_sense(world, watch, {pair.second, pair.first}, b, a, pull.acceleration)});
}

std::optional<std::array<Vec3, 2>> ends_of(const Tether& tether, VesselPair pair,
                                           const Mover& first, const Mover& second) {
  if (!joins(tether, pair)) return std::nullopt;
  std::array<Vec3, 2> ends;
  for (std::size_t end = 0; end < 2; ++end) {
    const bool is_first = tether.vessels[end] == pair.first;
    const Mover& mover = is_first ? first : second;
    const auto part = std::ranges::find(mover.craft->parts, tether.parts[end], &Part::id);
    if (part == mover.craft->parts.end()) return std::nullopt;
    ends[is_first ? 0 : 1] = mover.pose_at(0) * part->pose.position;
  }
  return ends;
}

}  // namespace periapse
