// What the engine takes for granted of a world, checked for one that comes from a file. Commands
// to replay are checked as they are applied, as any others are.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/refusal.hpp"
#include "records/snapshot.hpp"
#include "world/placement.hpp"

namespace periapse {
namespace {

constexpr double distance_limit = 1e30;  // m; past all that a world can reach
constexpr double rate_limit = 1e12;      // rad/s or m/s2; likewise
constexpr double clock_slack = 1;        // s; more than any keeper's clock is off the world's

bool is_instant(Time time) {
  return std::abs(time.seconds()) <= Time::limit + clock_slack &&
         time.seconds() + time.residue() == time.seconds();
}

bool is_possible(const State& state) {
  return length(state.position) < distance_limit && is_finite(state.velocity);
}

bool is_possible(const Conic& conic, const Body& body) {
  const detail::ConicTerms& terms = conic.terms();
  return std::abs(conic.mu() / body.mu - 1) < 1e-6 && terms.gap >= 0 &&
         std::isfinite(terms.gap + terms.periapsis_time.seconds() +
                       terms.periapsis_time.residue()) &&
         is_finite(terms.minor);
}

bool is_possible(const Rotation& attitude, Vec3 spin) {
  const double norm = dot(attitude.vector, attitude.vector) + attitude.scalar * attitude.scalar;
  return std::abs(norm - 1) < 1e-3 && length(spin) < rate_limit;
}

bool is_possible(const Helm& helm) {
  const Controls& controls = helm.controls;
  const Vec3 levers{controls.throttle, controls.wheel_throttle, controls.wheel_steering};
  return helm.drag_owed >= 0 && helm.drag_owed < speed_limit &&
         is_possible_load(helm.force, helm.torque) &&
         std::ranges::all_of(
             controls.custom_axes, [](double axis) { return std::abs(axis) <= 1; }) &&
         std::ranges::all_of(
             std::array{levers, controls.rotation, controls.translation, controls.trim,
                        controls.assist},
             [](Vec3 inputs) { return length(inputs) < 2; });
}

/// What one step leaves for the next.
bool has_possible_memory(const FlightState& flight) {
  const PowerState& power = flight.power;
  return length(flight.acceleration) < rate_limit &&
         is_finite(flight.authority + flight.disturbance + flight.flap_input + flight.venting +
                   flight.ground_acceleration) &&
         std::isfinite(power.wanted + power.made + power.share + flight.slow_time +
                       flight.sunlight) &&
         flight.radiant > 0 && flight.radiant < 1e6 && flight.heat_time >= 0 &&
         flight.heat_time < 2 && flight.slow_time >= 0;
}

/// The trace of an inertia bounds each of its entries.
bool is_possible(const Mat3& inertia) {
  return std::min({inertia.x.x, inertia.y.y, inertia.z.z}) >= 0 &&
         std::max({length(inertia.x), length(inertia.y), length(inertia.z)}) <= 2 * inertia.trace();
}

class Verifier {
 public:
  Verifier(const Snapshot& snapshot, const System& system)
      : snapshot_(snapshot), system_(system), vessels_(snapshot.names.size()) {}

  void check_all() {
    require(vessels_.size() <= World::vessel_limit, "it has too many vessels");
    check_clocks();
    for (const Ground::Site& site : snapshot_.sites) check_site(site);
    for (const FlightState& flight : snapshot_.flights) check_flight(flight);
    check_tracks();
    for (const auto& [id, record] : snapshot_.assemblies) check_assembly(id, record);
    for (const auto& [id, alarm] : snapshot_.alarms) check_alarm(id, alarm);
    for (const auto& [id, record] : snapshot_.ledgers) check_ledger(id, record);
    for (const auto& [id, nodes] : snapshot_.plans) check_plan(id, nodes);
    for (const Levelling& levelling : snapshot_.levellings) check_levelling(levelling);
    check_ties();
    check_events();
    check_seats();
    check_replay();
    if (snapshot_.active) check_id(snapshot_.active);
    check_console(snapshot_.console);
  }

 private:
  enum class Keeper : std::uint8_t { rails, fleet, ground, frozen };

  struct Vessel {
    Keeper keeper = Keeper::rails;
    bool is_assembled = false;
    bool rides = false;
  };

  void check_id(VesselId id) const { require(id.index() < vessels_.size(), "a vessel is missing"); }
  void check_id(BodyId id) const { require(system_.contains(id), "a body is missing"); }

  Vessel& vessel(VesselId id) {
    check_id(id);
    return vessels_[id.index()];
  }

  void give(VesselId id, Keeper keeper) {
    require(std::exchange(vessel(id).keeper, keeper) == Keeper::rails, "a vessel is in two places");
  }

  /// Never is still to come.
  [[nodiscard]] bool is_to_come(Time time) const {
    return time.seconds() >= snapshot_.time.seconds() - clock_slack &&
           time.seconds() + time.residue() == time.seconds();
  }

  void check_clocks() const {
    const Grid grid{snapshot_.steps_per_second};
    require(grid.steps_per_second >= 10 && grid.steps_per_second <= 10'000,
            "flight takes from 10 to 10,000 steps a second");
    require(is_instant(snapshot_.time), "its time is impossible");
    require(snapshot_.duration.value_or(0) >= 0, "its duration is impossible");
    if (snapshot_.flights.empty()) return;
    require(snapshot_.fleet_tick == grid.next(snapshot_.time),
            "its flights are at another time than the world");
  }

  void check_site(const Ground::Site& site) {
    give(site.vessel, site.is_frozen() ? Keeper::frozen : Keeper::ground);
    check_id(site.body);
    if (site.is_frozen()) return;
    require((site.situation == Situation::landed || site.situation == Situation::splashed) &&
                is_possible(site.last),
            "a vessel rests where none can");
  }

  void check_craft(const Craft& craft) const {
    if (const auto fault = find_fault(craft))
      throw Refusal({fmt::format("part {}: {}", fault->part, fault->cause)});
    for (const DockedVessel& docked : craft.docked) {
      if (docked.id) check_id(docked.id);
    }
  }

  void check_flight(const FlightState& flight) {
    give(flight.id, Keeper::fleet);
    check_id(flight.body);
    check_craft(flight.craft);
    require(is_possible(flight.state) && is_possible(flight.attitude, flight.spin) &&
                is_possible(flight.helm) && has_possible_memory(flight),
            "a flight's state is impossible");
    require(flight.stowed.empty() || flight.stowed.size() == flight.craft.parts.size(),
            "a flight's list of stowed parts has the wrong length");
  }

  void check_tracks() const {
    const Snapshot::Tracks& tracks = snapshot_.tracks;
    for (const std::size_t size :
         {tracks.bodies.size(), tracks.conics.size(), tracks.forecast_times.size(),
          tracks.forecast_bodies.size(), tracks.forecast_kinds.size()}) {
      require(size == vessels_.size(), "the tracks are not one for each vessel");
    }
    for (std::size_t i = 0; i < vessels_.size(); ++i) {
      require(tracks.forecast_kinds[i] < Snapshot::forecast_kinds_by_code.size(),
              "a forecast is of no known kind");
      const Forecast forecast{tracks.forecast_times[i], tracks.forecast_bodies[i],
                              Snapshot::forecast_kinds_by_code[tracks.forecast_kinds[i]]};
      if (vessels_[i].keeper == Keeper::rails) {
        check_track({tracks.bodies[i], tracks.conics[i]}, forecast);
      } else {
        require(forecast.time == Time::never(), "a vessel is in two places");
      }
    }
  }

  void check_track(const Orbit& orbit, const Forecast& forecast) const {
    check_id(orbit.body);
    require(is_possible(orbit.conic, system_[orbit.body]), "an orbit is impossible");
    require(is_to_come(forecast.time), "a forecast is for the past");
    if (!forecast.kind) return;
    check_id(forecast.body);
    const Body& body = system_[forecast.body];
    require((forecast.kind == EventKind::soi_entry ? body.parent : body.id) == orbit.body &&
                (forecast.kind != EventKind::soi_exit || body.parent),
            "a forecast is for a body that is out of reach");
  }

  void check_assembly(VesselId id, const Assembly::Record& record) {
    Vessel& owner = vessel(id);
    require(owner.keeper != Keeper::fleet && !std::exchange(owner.is_assembled, true),
            "a vessel is in two places");
    if (!record.craft) throw Refusal({"an assembly has no craft"});
    check_craft(*record.craft);
    require(is_instant(record.epoch), "an assembly's epoch is impossible");
    require(owner.keeper == Keeper::frozen || is_possible(record.start.attitude, record.start.spin),
            "an assembly's attitude is impossible");
    require(is_possible(record.helm), "an assembly's controls are impossible");
  }

  void check_alarm(VesselId id, const Alarms::Alarm& alarm) {
    const Vessel& owner = vessel(id);
    const bool can_ring =
        owner.keeper == Keeper::rails || (owner.keeper == Keeper::ground && alarm.is_call);
    require(owner.is_assembled && can_ring, "an alarm is for a vessel that cannot fly");
    require(is_to_come(alarm.time), "an alarm is for the past");
  }

  void check_ledger(VesselId id, const Ledger::Record& record) {
    require(vessel(id).is_assembled && vessel(id).keeper != Keeper::frozen,
            "a ledger is for a vessel that can have none");
    const auto& [body, conic, place] = record.course;
    check_id(body);
    const auto [light, until] = record.daylight;
    require((conic ? is_possible(*conic, system_[body])
                   : length(place) > 0 && length(place) < distance_limit) &&
                is_instant(record.time) && light >= 0 && light < rate_limit &&
                until > record.time && until.seconds() + until.residue() == until.seconds(),
            "a ledger is impossible");
  }

  void check_plan(VesselId id, const std::vector<Node>& nodes) const {
    check_id(id);
    for (const Node& node : nodes)
      require(is_instant(node.time) && node.delta_v() < speed_limit, "a node is impossible");
    require(std::ranges::is_sorted(nodes, {}, &Node::time), "a plan is out of order");
  }

  void check_levelling(const Levelling& levelling) const {
    check_id(levelling.body);
    const LevelGround& site = levelling.site;
    require(std::abs(site.latitude) <= pi && std::isfinite(site.longitude) &&
                std::abs(site.altitude) < distance_limit && site.radius > 0 &&
                site.radius < distance_limit,
            "level ground is impossible");
    require(levelling.normal == Vec3{} ||
                (std::abs(length(levelling.normal) - 1) < 1e-6 &&
                 dot(levelling.normal, direction_of(site.latitude, site.longitude)) > 0.01),
            "the slope of levelled ground is impossible");
  }

  void check_ties() {
    for (const auto& [id, ride] : snapshot_.rides) vessel(id).rides = true;
    for (const auto& [id, ride] : snapshot_.rides) {
      for (const Vessel& member : {vessel(id), vessel(ride.leader)})
        require(member.keeper == Keeper::rails && member.is_assembled, "a convoy is not on rails");
      require(!vessel(ride.leader).rides && is_finite(ride.seat * Vec3{1, 1, 1}),
              "a ride is impossible");
    }
    for (const Tether& tether : snapshot_.tethers) {
      for (const VesselId id : tether.vessels) check_id(id);
      require(tether.length >= 0 && tether.length < distance_limit,
              "a tether's length is impossible");
    }
    for (const Sighting& sighting : snapshot_.sightings) {
      check_id(sighting.owner);
      check_id(sighting.other);
    }
    require(std::ranges::is_sorted(snapshot_.overlaps), "the overlaps are out of order");
  }

  void check_events() const {
    for (const auto* events : {&snapshot_.pending_events, &snapshot_.early_events}) {
      for (const Event& event : *events) {
        check_id(event.vessel);
        check_id(event.body);
        if (event.other) check_id(event.other);
        require(is_instant(event.time), "an event's time is impossible");
      }
    }
    for (const Event& event : snapshot_.early_events)
      require(event.time >= snapshot_.time, "an early event is in the past");
    require(std::ranges::is_sorted(snapshot_.early_events, {}, &Event::time),
            "the early events are out of order");
    for (const Change& change : snapshot_.pending_changes) check_id(change.vessel);
  }

  void check_seats() const {
    for (const Snapshot::SavedSeat& seat : snapshot_.seats)
      require(is_to_come(seat.wake), "a controller wakes in the past");
    if (!snapshot_.pilot) return;
    const std::size_t index = snapshot_.pilot.index();
    require(index < snapshot_.seats.size() &&
                (!snapshot_.seats[index].kind || snapshot_.seats[index].kind == Pilot::kind_name),
            "its pilot is missing");
  }

  void check_console(const Console& console) const {
    if (const auto* body = std::get_if<BodyId>(&console.target)) check_id(*body);
    if (const auto* target = std::get_if<VesselId>(&console.target)) check_id(*target);
    require(console.warp.rate > 0 && console.warp.rate <= Time::limit &&
                (console.warp.until == Time::never() || is_instant(console.warp.until)),
            "its warp is impossible");
    VesselId last;
    for (const Dashboard& board : console.dashboards) {
      check_id(board.vessel);
      require(std::exchange(last, board.vessel) < board.vessel, "the dashboards are out of order");
      for (const PlannedNode& planned : board.nodes) {
        check_id(planned.before.body);
        const Body& body = system_[planned.before.body];
        require(is_instant(planned.node.time) && std::isfinite(planned.node.delta_v()) &&
                    is_possible(planned.before.conic, body) && is_possible(planned.after, body),
                "a node is impossible");
      }
    }
  }

  void check_replay() const {
    Time last = snapshot_.time;
    for (const TimedCommand& command : snapshot_.replay) {
      require(is_instant(command.time) && std::exchange(last, command.time) <= command.time,
              "the commands to replay are out of order");
    }
    require(snapshot_.replay_end ? is_instant(*snapshot_.replay_end) : snapshot_.replay.empty(),
            "its replay has no end");
  }

  const Snapshot& snapshot_;
  const System& system_;
  std::vector<Vessel> vessels_;
};

}  // namespace

void verify(const Snapshot& snapshot, const System& system) {
  Verifier(snapshot, system).check_all();
}

void verify(const PartType& type) {
  // Compiling a copy checks it, and with cubes of its own it is not baked.
  PartType copy = type;
  copy.cubes.insert(copy.cubes.end(), type.baked_cubes.begin(), type.baked_cubes.end());
  require(!copy.cubes.empty(), "a part type has no drag cube");
  const auto compiled = Catalogue().compile(std::move(copy));
  if (!compiled) throw Refusal({compiled.error().message});
  // A mesh that is partly inside out can give such an inertia honestly.
  require(is_possible(type.unit_mass_properties.inertia) ||
              !is_possible((*compiled)->unit_mass_properties.inertia),
          "a part type's inertia is impossible");
}

}  // namespace periapse
