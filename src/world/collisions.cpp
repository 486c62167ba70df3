#include "world/collisions.hpp"

#include <utility>

#include "core/parallel.hpp"
#include "core/sort_uniquely.hpp"
#include "encounter/regions.hpp"
#include "encounter/sweep.hpp"
#include "vessel/part_queries.hpp"
#include "world/checks.hpp"
#include "world/magnets.hpp"
#include "world/proximity.hpp"

namespace periapse {
namespace {

constexpr double friction = 0.5;
constexpr double fastest_push = 0.025;  // m/s at which what has sunk in is pushed out
constexpr double fastest_pull = 2.5;    // m/s at which a tether takes back its stretch
constexpr double immovable = 1e9;       // times a vessel's mass
constexpr double least_knock = 0.005;   // m/s that make an event, after a second apart
constexpr double hard_knock = 1;        // m/s that always do
constexpr double wedged_speed = 0.3;    // m/s
constexpr double memory_of_touch = 1;   // s

/// What one group's step leaves for the world.
struct Aftermath {
  std::vector<Event> events;
  std::vector<Overlap> overlaps;
};

Overlap overlap_of(const Part& a, const Part& b) {
  return {std::min(a.id, b.id), std::max(a.id, b.id)};
}

/// One group's step. It reads the world, and changes only its own flights.
class Collision {
 public:
  Collision(const WorldState& world, const Group& group, std::span<Flight* const> flights,
            std::span<const Exterior* const> exteriors)
      : world_(world), group_(group), flights_(flights), interactions_(flights.size()) {
    const State origin = mover_of(world, group.members[0]).state;
    for (std::size_t i = 0; i < flights.size(); ++i) {
      Mover& mover = movers_.emplace_back(mover_of(world, group.members[i]));
      mover.exterior = exteriors[i];
      mover.state = mover.state - origin;
      const MassProperties mass = flights[i]->mass_properties().placed({{}, mover.attitude});
      const double scale = flights[i]->state().is_anchored ? immovable : 1;
      bodies_.push_back({mass.mass * scale,
                         mass.inertia * scale,
                         mover.state.position,
                         {mover.state.velocity, mover.spin}});
    }
  }

  Aftermath resolve() {
    for (const VesselPair& pair : group_.pairs) {
      const std::size_t a = index_of(pair.first);
      const std::size_t b = index_of(pair.second);
      blow(a, b);
      blow(b, a);
      attract(movers_[a], bodies_[a], movers_[b], bodies_[b], world_.grid.step());
      touch(a, b);
      pull(pair, a, b);
    }
    if (!contacts_.empty()) solve_contacts(contacts_, bodies_, world_.grid.step());
    for (std::size_t i = 0; i < flights_.size(); ++i) {
      interactions_[i].change = {bodies_[i].velocities.linear - movers_[i].state.velocity,
                                 bodies_[i].velocities.angular - movers_[i].spin};
      flights_[i]->receive(std::move(interactions_[i]));
    }
    return {std::move(events_), std::move(overlaps_)};
  }

 private:
  [[nodiscard]] std::size_t index_of(VesselId id) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(group_.members, id) -
                                    group_.members.begin());
  }

  [[nodiscard]] const Part& part_of(std::size_t vessel, PartIndex part) const {
    return movers_[vessel].craft->parts[part];
  }

  void blow(std::size_t source, std::size_t target) {
    if (flights_[source]->state().thrust == 0) return;
    std::vector<Blast> blasts;
    for (const Plume& plume : movers_[source].exterior->plumes) {
      const Part& part = part_of(source, plume.part);
      const double setting = part.engine_state().spool * part.engine_state().thrust_limit;
      const double thrust = part.engine().thrust * setting;
      if (setting > 0) add_blasts(movers_[source], plume, thrust, setting, movers_[target], blasts);
    }
    ContactBody& body = bodies_[target];
    for (const Blast& blast : blasts) {
      // Nothing is blown faster than the gas itself would take it in a second.
      const Vec3 impulse =
          blast.force *
          std::min(world_.grid.step(), body.mass * 5 / std::max(length(blast.force), 1e-9));
      body.velocities.linear += impulse / body.mass;
      body.velocities.angular += body.inertia.solve(cross(blast.point - body.centre, impulse));
      interactions_[target].scorched.emplace_back(blast.part, blast.intensity);
    }
  }

  /// What stands on the ground cannot be pushed into it, so for such a push it has a heavy twin.
  std::size_t body_for(std::size_t vessel, std::size_t other, Vec3 push) {
    const FlightState& state = flights_[vessel]->state();
    if (state.touch != Touch::ground || dot(push, normalized(state.state.position)) > -0.5)
      return vessel;
    interactions_[other].is_borne = true;
    ContactBody twin = bodies_[vessel];
    twin.mass *= immovable;
    twin.inertia = twin.inertia * immovable;
    bodies_.push_back(twin);
    return bodies_.size() - 1;
  }

  /// What lies still against something on the ground is borne by it, even if only by friction.
  [[nodiscard]] bool props_up(std::size_t vessel, std::size_t other) const {
    const FlightState& state = flights_[vessel]->state();
    return state.touch == Touch::ground && state.idle_time > 0 &&
           length(movers_[other].state.velocity - movers_[vessel].state.velocity) < wedged_speed;
  }

  [[nodiscard]] Vec3 surface_velocity(std::size_t vessel, PartIndex part, Vec3 point) const {
    const Mover& mover = movers_[vessel];
    return mover.attitude *
           flights_[vessel]->surface_velocity(part, mover.pose_at(0).inverse() * point);
  }

  void add_contact(std::size_t a, std::size_t b, const Hit& hit, double gap, double grip) {
    interactions_[a].is_borne = interactions_[a].is_borne || props_up(b, a);
    interactions_[b].is_borne = interactions_[b].is_borne || props_up(a, b);
    const std::size_t first = body_for(a, b, hit.normal);
    const std::size_t second = body_for(b, a, -hit.normal);
    for (const Vec3 point : std::span(hit.points).first(hit.point_count)) {
      contacts_.push_back({.position = point,
                           .normal = hit.normal,
                           .gap = std::max(gap, -fastest_push * world_.grid.step()),
                           .friction = grip,
                           .body = first,
                           .other = second,
                           .surface_velocity = surface_velocity(a, hit.parts[0], point) -
                                               surface_velocity(b, hit.parts[1], point)});
    }
  }

  [[nodiscard]] bool is_broken(std::size_t vessel, PartIndex part) const {
    return std::ranges::count(interactions_[vessel].broken, part) > 0;
  }

  /// Breaks whichever of the two parts the hit is too hard for. Returns the lesser tolerance.
  double break_parts(std::size_t a, std::size_t b, const Hit& hit) {
    double least = infinity;
    for (const auto& [vessel, part] : {std::pair{a, hit.parts[0]}, {b, hit.parts[1]}}) {
      const double tolerance =
          world_.cheats.no_crash_damage ? infinity : impact_tolerance(part_of(vessel, part));
      if (hit.closing > tolerance) interactions_[vessel].broken.push_back(part);
      least = std::min(least, tolerance);
    }
    return least;
  }

  void report(std::size_t a, std::size_t b, const Hit& hit) {
    const FlightState& first = flights_[a]->state();
    const FlightState& second = flights_[b]->state();
    const double since = world_.time + memory_of_touch -
                         std::min(first.helm.touching_until, second.helm.touching_until);
    // One hit takes two steps: one that closes the gap, and one that stops.
    if (since < 1.5 * world_.grid.step() ||
        hit.closing < (since > memory_of_touch ? least_knock : hard_knock))
      return;
    const Time time = world_.time + hit.time;
    events_.push_back(
        {time, EventKind::collision, first.id, first.body, second.id, part_of(a, hit.parts[0]).id});
    events_.push_back(
        {time, EventKind::collision, second.id, first.body, first.id, part_of(b, hit.parts[1]).id});
  }

  /// Keeps the overlaps between two vessels whose parts' bounds still meet.
  void keep_overlaps(std::size_t a, std::size_t b) {
    for (const Overlap& overlap : world_.overlaps) {
      for (const auto& [first, second] : {std::pair{a, b}, {b, a}}) {
        const auto ours = find_part(*movers_[first].craft, overlap.part);
        const auto theirs = ours ? find_part(*movers_[second].craft, overlap.other) : ours;
        if (!theirs) continue;
        const Part& one = part_of(first, *ours);
        const Part& other = part_of(second, *theirs);
        const Vec3 apart = movers_[first].pose_at(0) * one.pose.position -
                           movers_[second].pose_at(0) * other.pose.position;
        if (length(apart) < one.type->reach + other.type->reach) overlaps_.push_back(overlap);
      }
    }
  }

  /// A part has several pieces, so one that is sunk in another could still hook on the next.
  void drop_overlapping_hits(std::size_t a, std::size_t b, bool have_just_parted) {
    const auto between = [&](const std::array<PartIndex, 2>& parts) {
      return overlap_of(part_of(a, parts[0]), part_of(b, parts[1]));
    };
    keep_overlaps(a, b);
    if (have_just_parted)
      std::ranges::transform(sunken_parts(movers_[a], movers_[b]), std::back_inserter(overlaps_),
                             between);
    std::erase_if(hits_, [&](const Hit& hit) {
      return std::ranges::count(overlaps_, between(hit.parts)) > 0;
    });
  }

  void touch(std::size_t a, std::size_t b) {
    hits_.clear();
    sweep(movers_[a], movers_[b], world_.grid.step(), hits_);
    const bool have_just_parted = world_.time < std::min(flights_[a]->state().helm.tender_until,
                                                         flights_[b]->state().helm.tender_until);
    drop_overlapping_hits(a, b, have_just_parted);
    // Parts break one behind another, until a pair holds.
    bool can_break = !have_just_parted;
    bool has_met = false;
    for (const Hit& hit : hits_) {
      if (is_broken(a, hit.parts[0]) || is_broken(b, hit.parts[1])) continue;
      if (hit.meets && hit.closing > 0 && !std::exchange(has_met, true) && !have_just_parted)
        report(a, b, hit);
      const double tolerance = can_break && hit.meets ? break_parts(a, b, hit) : infinity;
      if (hit.closing > tolerance) {
        // As on the ground, what is crushed takes the energy of a hit that it would just have
        // survived.
        add_contact(
            a, b, hit,
            std::sqrt(hit.closing * hit.closing - tolerance * tolerance) * world_.grid.step(), 0);
        continue;
      }
      can_break = can_break && !(hit.meets && hit.closing > hard_knock);
      add_contact(a, b, hit, hit.gap, friction);
    }
    if (has_met)
      interactions_[a].touching_until = interactions_[b].touching_until =
          world_.time + memory_of_touch;
  }

  /// A tether is a contact that pulls: its gap is its slack.
  void pull(VesselPair pair, std::size_t a, std::size_t b) {
    for (const Tether& tether : world_.tethers) {
      const auto ends = ends_of(tether, pair, movers_[a], movers_[b]);
      const Vec3 line = ends ? (*ends)[1] - (*ends)[0] : Vec3{};
      if (!ends || line == Vec3{}) continue;
      contacts_.push_back(
          {.position = (*ends)[0],
           .normal = normalized(line),
           .gap = std::max(tether.length - length(line), -fastest_pull * world_.grid.step()),
           .body = a,
           .other = b});
    }
  }

  const WorldState& world_;
  const Group& group_;
  std::span<Flight* const> flights_;
  std::vector<Mover> movers_;
  std::vector<ContactBody> bodies_;  // the members', and then any twins
  std::vector<Interaction> interactions_;
  std::vector<Hit> hits_;
  std::vector<Contact> contacts_;
  std::vector<Event> events_;
  std::vector<Overlap> overlaps_;
};

}  // namespace

std::vector<Group> groups_of(std::span<const VesselPair> near) {
  std::map<VesselId, VesselId> parents;
  const auto root_of = [&](VesselId id) {
    VesselId root = id;
    while (parents.try_emplace(root, root).first->second != root) root = parents[root];
    return parents[id] = root;
  };
  for (const auto& [first, second] : near) {
    const auto [low, high] = std::minmax({root_of(first), root_of(second)});
    parents[high] = low;
  }
  std::vector<Group> groups;
  std::map<VesselId, std::size_t> places;
  for (const VesselPair& pair : near) {
    const auto [place, is_new] = places.try_emplace(root_of(pair.first), groups.size());
    (is_new ? groups.emplace_back() : groups[place->second]).pairs.push_back(pair);
  }
  for (const auto& [id, parent] : parents) groups[places.at(root_of(id))].members.push_back(id);
  return groups;
}

void collide(WorldState& world, std::span<const Group> groups) {
  std::vector<std::vector<Flight*>> flights(groups.size());
  std::vector<std::vector<const Exterior*>> exteriors(groups.size());
  for (std::size_t i = 0; i < groups.size(); ++i) {
    for (const VesselId id : groups[i].members) {
      flights[i].push_back(world.fleet.find(id));
      exteriors[i].push_back(&world.watch.exterior_of(world, id));
    }
  }
  std::vector<Aftermath> results(groups.size());
  constexpr std::size_t groups_per_job = 4;
  for_each_chunk(world.executor.get(), groups.size(), groups_per_job,
                 [&](std::size_t first, std::size_t last) {
                   for (std::size_t i = first; i < last; ++i)
                     results[i] = Collision(world, groups[i], flights[i], exteriors[i]).resolve();
                 });
  world.overlaps.clear();
  for (const auto& [events, overlaps] : results) {
    for (const Event& event : events) world.report(event);
    world.overlaps.insert(world.overlaps.end(), overlaps.begin(), overlaps.end());
  }
  sort_uniquely(world.overlaps);
}

}  // namespace periapse
