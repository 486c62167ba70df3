#include "world/watch.hpp"

#include <algorithm>

#include "core/sort_uniquely.hpp"
#include "world/proximity.hpp"

namespace periapse {
namespace {

// The neighbours of flying vessels are listed for this long, or until one strays this far from the
// straight line that it was on.
constexpr double list_time = 2;     // s
constexpr double list_margin = 50;  // m
constexpr double step_margin = 5;   // m; more than a step adds to the straying

std::optional<Watch::Entry> entry_of(const WorldState& world, VesselId id) {
  const VesselStatus status = status_of(world, id);
  if (status.craft == nullptr || status.situation == Situation::destroyed) return std::nullopt;
  Watch::Entry entry{status.body, status.conic ? Watch::Keeper::rails : Watch::Keeper::ground};
  if (const Flight* flight = world.fleet.find(id)) {
    entry.keeper = Watch::Keeper::fleet;
    entry.reach = flight->reach();
    entry.plume_reach = plume_reach_of(*status.craft);
  } else {
    entry.reach = world.assemblies.at(id).reach();
    if (status.conic) entry.path = Path(world.rails.orbit(id).conic);
    if (const auto ride = world.rides.find(id); ride != world.rides.end())
      entry.offset = length(ride->second.seat.position);
  }
  for (PartIndex i = 0; i < status.craft->parts.size(); ++i) {
    const PartType& type = *status.craft->parts[i].type;
    if (type.sensor_reach == 0 || !type.has<Sensor>()) continue;
    entry.sensors.push_back(i);
    entry.has_active_sensor = entry.has_active_sensor || type.figures<Sensor>().is_active;
    entry.sensor_reach = std::max(entry.sensor_reach, type.sensor_reach + 3 * entry.reach);
  }
  return entry;
}

}  // namespace

void Watch::note(VesselId id) {
  noted_.push_back(id);
  if (noted_.size() <= 2 * notes_kept_) return;
  sort_uniquely(noted_);
  notes_kept_ = noted_.size();
}

Time Watch::next_time(const Grid& grid, Time now) const {
  if (has_notes()) return grid.time_of(std::max(grid.next(now), last_tick_ + 1));
  const Tick tick = screen_.next_tick();
  return tick == Screen::never ? Time::never() : grid.time_of(tick);
}

const Watch::Entry* Watch::find(VesselId id) const {
  const auto found = entries_.find(id);
  return found == entries_.end() ? nullptr : &found->second;
}

const Exterior& Watch::exterior_of(const WorldState& world, VesselId id) {
  Entry& entry = entries_.at(id);
  const Flight* flight = world.fleet.find(id);
  const std::uint64_t revision = flight != nullptr ? flight->shape_revision() : 0;
  if (!entry.exterior || entry.shape_revision != revision) {
    entry.exterior = std::make_shared<const Exterior>(*craft_of(world, id));
    entry.shape_revision = revision;
  }
  return *entry.exterior;
}

void Watch::take_notes(const WorldState& world, Tick tick) {
  sort_uniquely(noted_);
  for (const VesselId id : noted_) entries_.erase(id);
  for (const VesselId id : noted_) {
    auto entry = entry_of(world, id);
    if (!entry) continue;
    entry->revision = ++revisions_;
    entries_.emplace(id, *std::move(entry));
  }
  for (const Sighting& sighting : world.sightings) {
    if (std::ranges::binary_search(noted_, sighting.owner) ||
        std::ranges::binary_search(noted_, sighting.other))
      forced_.push_back(ordered_pair(sighting.owner, sighting.other));
  }
  screen_.take_changes({world, entries_, tick}, noted_);
  noted_.clear();
  listed_at_.reset();
}

bool Watch::neighbours_hold(const WorldState& world, Tick tick) const {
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

/// Of the others, only those at the bodies and the heights of the fleet.
void Watch::list_courses(const WorldState& world) {
  courses_.clear();
  listed_states_.clear();
  double low = infinity;
  double high = 0;
  for (const auto& flight : world.fleet.flights()) {
    const FlightState& state = flight->state();
    const Entry& entry = entries_.at(state.id);
    const double radius = std::max(flight->reach() + entry.plume_reach, entry.sensor_reach) +
                          list_margin + step_margin;
    courses_.push_back({state.id, &entry, listed_states_.emplace_back(state.state), radius});
    const double play = radius + length(state.state.velocity) * list_time;
    low = std::min(low, length(state.state.position) - play);
    high = std::max(high, length(state.state.position) + play);
  }
  const std::size_t flying = courses_.size();
  for (const auto& [id, entry] : entries_) {
    if (entry.keeper == Keeper::fleet) continue;
    const double radius =
        std::max(entry.reach, entry.sensor_reach) + bounds_margin + 2 * entry.offset;
    const bool coasts = entry.keeper == Keeper::rails;
    if (coasts && (entry.path.periapsis - radius > high || entry.path.apoapsis + radius < low))
      continue;
    const auto is_here = [&](const Course& course) { return course.entry->body == entry.body; };
    if (std::ranges::none_of(std::span(courses_).first(flying), is_here)) continue;
    const Body& body = (*world.system)[entry.body];
    const State state = coasts ? entry.path.conic.state_at(world.time)
                               : world.ground.find(id)->state(Spin(body, world.time));
    courses_.push_back(
        {id, &entry, state,
         radius + body.mu / (body.radius * body.radius) * list_time * list_time / 2});
  }
}

/// Sweep and prune, along an axis that no plane of orbits or row of pads is likely to lie across.
void Watch::list_neighbours(const WorldState& world, Tick tick) {
  constexpr Vec3 axis{0.48, 0.6, 0.64};
  listed_at_ = tick;
  neighbours_.clear();
  list_courses(world);
  for (Course& course : courses_) {
    const double start = dot(course.state.position, axis);
    const double travel = dot(course.state.velocity, axis) * list_time;
    course.low = start + std::min(travel, 0.0) - course.radius;
    course.high = start + std::max(travel, 0.0) + course.radius;
  }
  std::ranges::sort(courses_, {}, &Course::low);
  for (auto a = courses_.begin(); a != courses_.end(); ++a) {
    for (auto b = a + 1; b != courses_.end() && b->low <= a->high; ++b) {
      if (a->entry->body != b->entry->body ||
          (a->entry->keeper != Keeper::fleet && b->entry->keeper != Keeper::fleet))
        continue;
      const State apart = b->state - a->state;
      if (nearest_pass(apart.position, apart.velocity, list_time) < a->radius + b->radius)
        neighbours_.push_back(ordered_pair(a->id, b->id));
    }
  }
  for (const Tether& tether : world.tethers) {
    const auto [first, second] = tether.vessels;
    if (world.fleet.find(first) != nullptr || world.fleet.find(second) != nullptr)
      neighbours_.push_back(ordered_pair(first, second));
  }
  sort_uniquely(neighbours_);
}

std::span<const VesselPair> Watch::pairs_at(const WorldState& world, Tick tick) {
  last_tick_ = tick;
  if (has_notes()) take_notes(world, tick);
  if (screen_.next_tick() <= tick || !screen_.due().empty())
    screen_.collect_due({world, entries_, tick});
  if (world.fleet.is_empty() || entries_.size() < 2) {
    neighbours_.clear();
  } else if (!neighbours_hold(world, tick)) {
    list_neighbours(world, tick);
  }
  if (screen_.due().empty() && forced_.empty() && world.tethers.empty()) return neighbours_;
  pairs_ = neighbours_;
  pairs_.insert(pairs_.end(), forced_.begin(), forced_.end());
  for (const Screen::Look& look : screen_.due()) pairs_.push_back(look.pair);
  std::erase_if(pairs_, [this](VesselPair pair) {
    const Entry* first = find(pair.first);
    const Entry* second = find(pair.second);
    return first == nullptr || second == nullptr || first == second || first->body != second->body;
  });
  sort_uniquely(pairs_);
  return pairs_;
}

void Watch::look_ahead(const WorldState& world, Tick tick) {
  forced_.clear();
  screen_.put_off_due([&](VesselPair pair) {
    const double wait = quiet_time(world, *this, pair);
    if (!(wait < Time::limit)) return Screen::never;
    return tick + std::max<Tick>(1, static_cast<Tick>(wait * world.grid.steps_per_second) - 1);
  });
}

}  // namespace periapse
