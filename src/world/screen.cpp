#include "world/screen.hpp"

#include <algorithm>

#include "world/proximity.hpp"

namespace periapse {
namespace {

/// Each horizon is this many times as far as the last, so a run sieves a logarithm of times.
constexpr double span_growth = 8;
/// Up to this many times `Limits::few`, one sieve for all time costs less than several.
constexpr std::size_t small_crowd = 4;

bool coasts(const WatchEntry& entry) { return entry.keeper == WatchEntry::Keeper::rails; }

const WatchEntry* entry_in(const WatchEntries& entries, VesselId id) {
  const auto found = entries.find(id);
  return found == entries.end() ? nullptr : &found->second;
}

bool is_current(const WatchEntries& entries, const Screen::Look& look) {
  const WatchEntry* first = entry_in(entries, look.pair.first);
  const WatchEntry* second = entry_in(entries, look.pair.second);
  return first != nullptr && second != nullptr &&
         look.revisions == std::array{first->revision, second->revision};
}

Screen::Look look_now(const Screen::Scene& scene, VesselId one, VesselId other) {
  const VesselPair pair = ordered_pair(one, other);
  return {scene.tick,
          pair,
          {scene.entries.at(pair.first).revision, scene.entries.at(pair.second).revision},
          {}};
}

/// In m between two paths, beyond which nothing can happen.
double meeting_distance(const WatchEntry& a, const WatchEntry& b) {
  return std::max({a.reach + b.reach + bounds_margin, a.sensor_reach, b.sensor_reach}) + a.offset +
         b.offset;
}

/// Two of these add up to at least `meeting_distance`.
double meeting_radius(const WatchEntry& entry) {
  return std::max(entry.reach + bounds_margin / 2, entry.sensor_reach) + entry.offset;
}

/// The tick that starts the step in which they may first be that near; or any past `horizon`.
Tick first_tick_near(const WorldState& world, const Conjunction& conjunction, const Path& a,
                     const Path& b, Tick horizon) {
  const Time until = horizon == Screen::never ? Time::never() : world.grid.time_of(horizon);
  const Time clear = conjunction.clear_until(a, b, world.time, until);
  return clear < Time(Time::limit) ? world.grid.next(clear) - 1 : Screen::never;
}

}  // namespace

void Screen::schedule(Look look) {
  if (look.tick >= (look.conjunction ? horizon_ : never)) return;
  looks_.push_back(std::move(look));
  std::push_heap(looks_.begin(), looks_.end());
}

/// Each change to a vessel outdates its looks, which may not fall due for years. Dropping them
/// whenever the heap has doubled costs a constant for each look. If over half of the room is still
/// taken, the horizon comes in to free the rest.
void Screen::make_room(const Scene& scene) {
  if (looks_.size() <= 2 * looks_kept_) return;
  std::erase_if(looks_, [&](const Look& look) { return !is_current(scene.entries, look); });
  const std::size_t half =
      (limits_.looks_per_vessel * scene.entries.size() + limits_.spare_looks) / 2;
  const auto others =
      std::ranges::partition(looks_, [](const Look& look) { return look.conjunction.has_value(); });
  if (looks_.size() - others.size() > half) {
    const auto last = looks_.begin() + static_cast<std::ptrdiff_t>(half);
    std::ranges::nth_element(looks_.begin(), last, others.begin(), {}, &Look::tick);
    const Tick nearest = scene.world.grid.next(scene.world.time + limits_.least_span);
    horizon_ = std::min(horizon_, std::max(last->tick, nearest));
    was_pulled_in_ = true;
    std::erase_if(looks_,
                  [&](const Look& look) { return look.conjunction && look.tick >= horizon_; });
  }
  std::make_heap(looks_.begin(), looks_.end());
  looks_kept_ = looks_.size();
}

/// Where one of a pair rests, only a sensor can make anything happen.
void Screen::pair_with_ground(const Scene& scene, VesselId id, const WatchEntry& entry) {
  const bool senses = entry.sensor_reach > 0;
  const auto consider = [&](VesselId other_id) {
    const WatchEntry& other = scene.entries.at(other_id);
    if (other.body == entry.body && other.revision < entry.revision &&
        other.keeper != WatchEntry::Keeper::fleet && (!coasts(entry) || !coasts(other)) &&
        (senses || other.sensor_reach > 0))
      schedule(look_now(scene, id, other_id));
  };
  if (senses && !coasts(entry)) {
    for (const auto& other : scene.entries) consider(other.first);
  } else {
    const bool by_rest = coasts(entry) && (senses || resting_.size() < sensing_.size());
    std::ranges::for_each(by_rest ? resting_ : sensing_, consider);
  }
  if (!coasts(entry)) resting_.insert(id);
  if (senses) sensing_.insert(id);
}

/// A tether can pull at any distance.
void Screen::pair_by_tethers(const Scene& scene, std::span<const VesselId> changed) {
  for (const Tether& tether : scene.world.tethers) {
    const auto [one, other] = tether.vessels;
    const WatchEntry* a = entry_in(scene.entries, one);
    const WatchEntry* b = entry_in(scene.entries, other);
    if (a != nullptr && b != nullptr && a != b && a->body == b->body && coasts(*a) && coasts(*b) &&
        (std::ranges::binary_search(changed, one) || std::ranges::binary_search(changed, other)))
      schedule(look_now(scene, one, other));
  }
}

void Screen::pair_coasting(const Scene& scene, const WatchEntries::value_type& one,
                           const WatchEntries::value_type& other) {
  const VesselPair pair = ordered_pair(one.first, other.first);
  const WatchEntry& a = (one.first == pair.first ? one : other).second;
  const WatchEntry& b = (one.first == pair.first ? other : one).second;
  auto conjunction = Conjunction::between(a.path, b.path, meeting_distance(a, b), scene.world.time);
  if (!conjunction || are_tethered(scene.world, pair)) return;
  const Tick tick = first_tick_near(scene.world, *conjunction, a.path, b.path, horizon_);
  schedule({std::max(tick, scene.tick), pair, {a.revision, b.revision}, std::move(conjunction)});
  make_room(scene);
}

void Screen::pair_with_earlier(const Scene& scene, const WatchEntries::value_type& own) {
  for (const auto& other : scene.entries) {
    if (coasts(other.second) && other.second.body == own.second.body &&
        other.second.revision < own.second.revision)
      pair_coasting(scene, own, other);
  }
}

Sieve& Screen::sieve_at(BodyId body) {
  return sieves_.try_emplace(body, started_, span_.value_or(0)).first->second;
}

Sieve::Member Screen::enrol(const WatchEntries::value_type& own) {
  const auto& [id, entry] = own;
  const auto tag = static_cast<std::uint32_t>(tagged_.size());
  tagged_.push_back({id, entry.revision});
  return sieve_at(entry.body).member(entry.path, meeting_radius(entry), tag);
}

/// Pairs it with the members so far, and then adds it.
void Screen::pass_through_sieve(const Scene& scene, Sieve& sieve, const Sieve::Member& member) {
  sieve.find(member, sieve.size(), found_);
  sieve.add(member);
  if (found_.empty()) return;
  const auto own = scene.entries.find(tagged_[member.tag].id);
  for (const std::uint32_t tag : found_) {
    const auto other = scene.entries.find(tagged_[tag].id);
    if (other != scene.entries.end() && other->second.revision == tagged_[tag].revision)
      pair_coasting(scene, *own, *other);
  }
}

/// Screens all coasting pairs again, for `span` seconds.
void Screen::start_afresh(const Scene& scene, double span) {
  const auto is_coasting = [](const Look& look) { return look.conjunction.has_value(); };
  std::erase_if(due_, is_coasting);
  std::erase_if(looks_, is_coasting);
  std::make_heap(looks_.begin(), looks_.end());
  looks_kept_ = looks_.size();
  sieves_.clear();
  tagged_.clear();
  started_ = scene.world.time;
  was_pulled_in_ = false;
  span_.reset();
  horizon_ = never;
  if (scene.entries.size() > limits_.few) {
    horizon_ = scene.world.grid.next(started_ + std::min(span, Time::limit));
    span_ = scene.world.grid.time_of(horizon_) - started_;
  }
  std::map<BodyId, std::vector<const WatchEntries::value_type*>> by_body;
  for (const auto& own : scene.entries) {
    if (!coasts(own.second)) continue;
    span_ ? by_body[own.second.body].push_back(&own) : pair_with_earlier(scene, own);
  }
  for (const auto& [body, coasting] : by_body) {
    std::vector<Sieve::Member> members(coasting.size());
    std::ranges::transform(coasting, members.begin(), [&](const auto* own) { return enrol(*own); });
    Sieve::arrange(members);
    Sieve& sieve = sieve_at(body);
    sieve.reserve(members.size());
    for (const Sieve::Member& member : members) pass_through_sieve(scene, sieve, member);
  }
  most_tagged_ = 2 * tagged_.size() + limits_.few;
}

void Screen::take_changes(const Scene& scene, std::span<const VesselId> changed) {
  for (const VesselId id : changed) {
    resting_.erase(id);
    sensing_.erase(id);
  }
  std::vector<const WatchEntries::value_type*> coasting;
  for (const VesselId id : changed) {
    const auto own = scene.entries.find(id);
    if (own == scene.entries.end() || own->second.keeper == WatchEntry::Keeper::fleet) continue;
    pair_with_ground(scene, id, own->second);
    if (coasts(own->second)) coasting.push_back(&*own);
  }
  pair_by_tethers(scene, changed);
  if (span_ ? tagged_.size() + coasting.size() > most_tagged_
            : scene.entries.size() > limits_.few) {
    const double lasted = span_ ? scene.world.time - started_ : 0;
    const bool is_small = scene.entries.size() <= small_crowd * limits_.few;
    start_afresh(scene, is_small ? Time::limit : std::max(limits_.first_span, lasted));
  } else {
    for (const auto* own : coasting) {
      span_ ? pass_through_sieve(scene, sieve_at(own->second.body), enrol(*own))
            : pair_with_earlier(scene, *own);
    }
  }
  make_room(scene);
}

void Screen::collect_due(const Scene& scene) {
  if (scene.tick >= horizon_) {
    const double lasted = scene.world.time - started_;
    start_afresh(scene,
                 std::max(limits_.least_span, was_pulled_in_ ? lasted : span_growth * lasted));
  }
  while (!looks_.empty() && looks_.front().tick <= scene.tick) {
    std::pop_heap(looks_.begin(), looks_.end());
    Look look = std::move(looks_.back());
    looks_.pop_back();
    if (!is_current(scene.entries, look)) continue;
    if (look.conjunction) {
      look.tick =
          first_tick_near(scene.world, *look.conjunction, scene.entries.at(look.pair.first).path,
                          scene.entries.at(look.pair.second).path, horizon_);
    }
    look.tick > scene.tick ? schedule(std::move(look)) : due_.push_back(std::move(look));
  }
  std::erase_if(due_, [&](const Look& look) { return !is_current(scene.entries, look); });
}

}  // namespace periapse
