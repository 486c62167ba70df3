#include "world/skimming.hpp"

#include <algorithm>
#include <numeric>

#include "aero/airframe.hpp"
#include "aero/shielding.hpp"
#include "flight/over_ground.hpp"

namespace periapse {
namespace {

/// In m/s: a pass that costs more is flown. So at most a few thousand are, before an orbit decays.
double hardest_pass(const Conic& conic) {
  const double circular = std::sqrt(conic.mu() / conic.periapsis());
  return std::max(0.1, circular * (std::sqrt(1 + conic.eccentricity()) - 1) / 2000);
}

/// In m/s: passes are saved up until they come to this. It would take a circle a fifth deeper.
double least_payment(const Body& body, const Conic& conic) {
  const double depth = body.top_of_air() - conic.periapsis();
  return std::min(0.02, depth * pi / (10 * conic.period()));
}

/// In m2: the drag over the density and the speed squared, as a mean over attitudes.
double mean_drag_area(const Craft& craft, const Air& air, double speed) {
  constexpr int directions = 26;  // toward a cube's faces, edges and corners
  Airframe airframe(craft, Shielding(craft).shielded());
  double drag = 0;
  for (const double x : {-1, 0, 1}) {
    for (const double y : {-1, 0, 1}) {
      for (const double z : {-1, 0, 1}) {
        if (Vec3{x, y, z} == Vec3{}) continue;
        const Vec3 forward = normalized({x, y, z});
        const Airflow flow{forward * speed, air.density, speed / air.speed_of_sound, {}};
        drag -= dot(airframe.load(flow, {}).force, forward);
      }
    }
  }
  return drag / (directions * air.density * speed * speed);
}

/// In m/s, in the pass round the periapsis at `time`; by the midpoint rule.
double loss_in_pass(const System& system, const Orbit& orbit, const Craft& craft, Time time) {
  constexpr int samples = 16;
  const Body& body = system[orbit.body];
  const State lowest = orbit.conic.state_at(time);
  const double warming = body.atmosphere.warming(system.climate_at(body.id, lowest.position, time));
  const auto air_at = [&](const State& state) {
    return body.atmosphere.air_at(length(state.position) - body.radius, warming);
  };
  const double speed = length(velocity_over_ground(body, lowest));
  if (air_at(lowest).density == 0 || speed == 0) return 0;
  const double interval = 2 * orbit.conic.time_to_radius(body.top_of_air()) / samples;
  double impulse = 0;  // N s on each m2
  for (int i = 0; i < samples; ++i) {
    const State state = orbit.conic.state_at(time + (i - (samples - 1) / 2.0) * interval);
    const Vec3 airspeed = velocity_over_ground(body, state);
    impulse += air_at(state).density * length(airspeed) *
               dot(airspeed, normalized(state.velocity)) * interval;
  }
  return impulse * mean_drag_area(craft, air_at(lowest), speed) / mass_properties(craft).mass;
}

/// Whether it dips into the upper air, and can meet nothing else: no ground, and no other sphere.
bool meets_only_air(const WorldState& world, const Orbit& orbit, double reach) {
  const Body& body = (*world.system)[orbit.body];
  const double altitude = orbit.conic.periapsis() - body.radius;
  const double ground = world.reliefs[body.id.index()].highest() + reach;
  return altitude < body.atmosphere.depth &&
         altitude > std::midpoint(ground, body.atmosphere.depth) &&
         orbit.conic.apoapsis() < std::min(body.soi_radius, body.nearest_sphere);
}

bool is_in_convoy(const WorldState& world, VesselId id) {
  return std::ranges::any_of(
      world.rides, [&](const auto& ride) { return ride.first == id || ride.second.leader == id; });
}

/// In m/s, for each pass of a vessel that skims; none for any other.
std::optional<double> skimming_loss(const WorldState& world, VesselId id) {
  const Orbit orbit = world.rails.orbit(id);
  const Assembly& assembly = world.assemblies.at(id);
  if (!meets_only_air(world, orbit, assembly.reach()) || is_in_convoy(world, id))
    return std::nullopt;
  const double loss = loss_in_pass(*world.system, orbit, *assembly.record().craft,
                                   orbit.conic.next_passage(0, assembly.record().epoch));
  return loss >= 0 && loss <= hardest_pass(orbit.conic) ? std::optional(loss) : std::nullopt;
}

}  // namespace

double drag_owed(const WorldState& world, VesselId id) {
  const Assembly::Record& record = world.assemblies.at(id).record();
  const auto loss = world.ground.find(id) == nullptr ? skimming_loss(world, id) : std::nullopt;
  if (!loss) return 0;
  const double passes = (world.time - record.epoch) / world.rails.orbit(id).conic.period();
  return record.helm.drag_owed + *loss * std::max(0.0, passes);
}

std::optional<Skim> skim_of(const WorldState& world, VesselId id) {
  const auto loss = skimming_loss(world, id);
  if (!loss) return std::nullopt;
  const auto [body, conic] = world.rails.orbit(id);
  const Assembly::Record& record = world.assemblies.at(id).record();
  const double period = conic.period();
  const double owed = record.helm.drag_owed;
  const double passes = std::ceil((least_payment((*world.system)[body], conic) - owed) / *loss);
  // A payment that is due already is not put off by a command in the step of the periapsis.
  const double wait = std::max((passes - 0.5) * period, -world.grid.step());
  if (!(record.epoch.seconds() + wait + period < Time::limit)) return Skim{Time::never()};
  const Time due = world.grid.round_up(conic.next_passage(0, record.epoch + wait));
  return Skim{due, owed + *loss * std::max(0.0, due - record.epoch) / period};
}

}  // namespace periapse
