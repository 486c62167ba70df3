#include "world/neighbour_list.hpp"

#include <algorithm>
#include <cmath>

#include "core/sort_uniquely.hpp"
#include "world/proximity.hpp"

namespace periapse {
namespace {

// The neighbours of flying vessels are listed for this long, or until one strays this far from the
// straight line that it was on.
constexpr double list_time = 2;     // s
constexpr double list_margin = 50;  // m
constexpr double step_margin = 5;   // m; more than a step adds to the straying

constexpr double zone_width = 5000;  // m within which flying vessels share a zone

}  // namespace

void NeighbourList::add(VesselId id, WatchEntry& entry) {
  listed_at_.reset();
  if (entry.keeper == WatchEntry::Keeper::fleet) return;
  entry.place = bystanders_.size();
  Bystander& bystander = bystanders_.emplace_back(
      Bystander{id, entry.body,
                std::max(entry.reach, entry.sensor_reach) + bounds_margin + 2 * entry.offset});
  if (entry.keeper != WatchEntry::Keeper::rails) return;
  bystander.low = entry.path.periapsis - bystander.radius;
  bystander.high = entry.path.apoapsis + bystander.radius;
  // A radial path has no plane of its own.
  if (bystander.low > 0) bystander.normal = entry.path.normal;
}

void NeighbourList::remove(const WatchEntry& entry, WatchEntries& entries) {
  listed_at_.reset();
  if (entry.keeper == WatchEntry::Keeper::fleet) return;
  entries.at(bystanders_.back().id).place = entry.place;
  bystanders_[entry.place] = bystanders_.back();
  bystanders_.pop_back();
}

bool NeighbourList::holds(const WorldState& world, Tick tick) const {
  const double elapsed = static_cast<double>(tick - listed_at_.value_or(0)) * world.grid.step();
  const auto keeps_course = [&](const auto& flight, const State& listed) {
    const State now = flight->state().state;
    const Vec3 stray = now.position - listed.position +
                       (now.velocity - listed.velocity) * world.grid.step() -
                       listed.velocity * elapsed;
    return dot(stray, stray) < list_margin * list_margin;
  };
  return listed_at_ && elapsed + world.grid.step() < list_time &&
         std::ranges::equal(world.fleet.flights(), listed_states_, keeps_course);
}

void NeighbourList::list_fleet(const WorldState& world, const WatchEntries& entries) {
  courses_.clear();
  listed_states_.clear();
  zones_.clear();
  for (const auto& flight : world.fleet.flights()) {
    const VesselId id = flight->state().id;
    const State state = listed_states_.emplace_back(flight->state().state);
    const WatchEntry& entry = entries.at(id);
    const double radius = std::max(flight->reach() + entry.plume_reach, entry.sensor_reach) +
                          list_margin + step_margin;
    courses_.push_back({id, entry.body, true, state, radius});
    if (zones_.empty() || zones_.back().body != entry.body ||
        length(state.position - zones_.back().centre) > zone_width)
      zones_.push_back({entry.body, state.position, length(state.position), 0});
    Zone& zone = zones_.back();
    zone.radius = std::max(zone.radius, length(state.position - zone.centre) + radius +
                                            length(state.velocity) * list_time);
  }
}

/// Only those whose heights and planes come to a zone, so a crowd costs a few products for each.
void NeighbourList::list_bystanders(const WorldState& world, const WatchEntries& entries) {
  for (const Bystander& bystander : bystanders_) {
    const auto comes_to = [&](const Zone& zone) {
      return std::abs(dot(bystander.normal, zone.centre)) <= zone.radius + bystander.radius &&
             bystander.body == zone.body && bystander.low <= zone.height + zone.radius &&
             bystander.high >= zone.height - zone.radius;
    };
    if (std::ranges::none_of(zones_, comes_to)) continue;
    const WatchEntry& entry = entries.at(bystander.id);
    const Body& body = (*world.system)[entry.body];
    const State state = entry.keeper == WatchEntry::Keeper::rails
                            ? entry.path.conic.state_at(world.time)
                            : world.ground.find(bystander.id)->state(Spin(body, world.time));
    const double fall = body.mu / (body.radius * body.radius) * list_time * list_time / 2;
    courses_.push_back({bystander.id, entry.body, false, state, bystander.radius + fall});
  }
}

/// Sweep and prune, along an axis that no plane of orbits or row of pads is likely to lie across.
void NeighbourList::list_pairs(const WorldState& world) {
  constexpr Vec3 axis{0.48, 0.6, 0.64};
  pairs_.clear();
  for (Course& course : courses_) {
    const double start = dot(course.state.position, axis);
    const double travel = dot(course.state.velocity, axis) * list_time;
    course.low = start + std::min(travel, 0.0) - course.radius;
    course.high = start + std::max(travel, 0.0) + course.radius;
  }
  std::ranges::sort(courses_, {}, &Course::low);
  for (auto a = courses_.begin(); a != courses_.end(); ++a) {
    for (auto b = a + 1; b != courses_.end() && b->low <= a->high; ++b) {
      if (a->body != b->body || (!a->flies && !b->flies)) continue;
      const State apart = b->state - a->state;
      if (nearest_pass(apart.position, apart.velocity, list_time) < a->radius + b->radius)
        pairs_.push_back(ordered_pair(a->id, b->id));
    }
  }
  for (const Tether& tether : world.tethers) {
    const auto [first, second] = tether.vessels;
    if (world.fleet.find(first) != nullptr || world.fleet.find(second) != nullptr)
      pairs_.push_back(ordered_pair(first, second));
  }
  sort_uniquely(pairs_);
}

std::span<const VesselPair> NeighbourList::at(const WorldState& world, const WatchEntries& entries,
                                              Tick tick) {
  if (world.fleet.is_empty() || entries.size() < 2) return {};
  if (!holds(world, tick)) {
    listed_at_ = tick;
    list_fleet(world, entries);
    list_bystanders(world, entries);
    list_pairs(world);
  }
  return pairs_;
}

}  // namespace periapse
