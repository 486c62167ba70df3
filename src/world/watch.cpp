#include "world/watch.hpp"

#include <algorithm>

#include "core/sort_uniquely.hpp"
#include "world/proximity.hpp"

namespace periapse {
namespace {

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
  for (const VesselId id : noted_) {
    const auto old = entries_.find(id);
    if (old == entries_.end()) continue;
    neighbours_.remove(old->second, entries_);
    entries_.erase(old);
  }
  for (const VesselId id : noted_) {
    auto entry = entry_of(world, id);
    if (!entry) continue;
    entry->revision = ++revisions_;
    neighbours_.add(id, *entry);
    entries_.emplace_hint(entries_.end(), id, *std::move(entry));
  }
  for (const Sighting& sighting : world.sightings) {
    if (std::ranges::binary_search(noted_, sighting.owner) ||
        std::ranges::binary_search(noted_, sighting.other))
      forced_.push_back(ordered_pair(sighting.owner, sighting.other));
  }
  screen_.take_changes({world, entries_, tick}, noted_);
  noted_.clear();
}

std::span<const VesselPair> Watch::pairs_at(const WorldState& world, Tick tick) {
  last_tick_ = tick;
  if (has_notes()) take_notes(world, tick);
  if (screen_.next_tick() <= tick || !screen_.due().empty())
    screen_.collect_due({world, entries_, tick});
  const std::span<const VesselPair> neighbours = neighbours_.at(world, entries_, tick);
  if (screen_.due().empty() && forced_.empty() && world.tethers.empty()) return neighbours;
  pairs_.assign(neighbours.begin(), neighbours.end());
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
