// Each vessel's future is cut into legs, one for each conic. Legs about one body are paired by the
// sieve. Legs about different bodies can be near only across the edge of a sphere of influence, so
// only their times at its rim are searched. What is found is then joined across the legs' ends.
#include "periapse/passes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <map>
#include <mutex>
#include <tuple>
#include <utility>

#include "core/parallel.hpp"
#include "periapse/units.hpp"
#include "rails/pair_passes.hpp"
#include "rails/sieve.hpp"
#include "world/world_state.hpp"

namespace periapse {
namespace {

constexpr double longest_join = 1e-6;  // s between two stretches that are one pass
constexpr double rim_margin = 10;      // m; more than the error of a crossing of a sphere's edge
constexpr double rim_share = 1e-5;     // of its radius; more than a search may miss by
/// Within the distance, over all pairs. At 0.2 rad each, that is some 3,000,000 orbits.
constexpr std::size_t most_pass_strides = 100'000'000;

struct CoastingLeg {
  VesselId vessel;
  BodyId body;
  Path path;
  Time start;
  Time end;
};

/// A part of a leg.
struct LegTime {
  const CoastingLeg* leg;
  Time start;
  Time end;
};

bool is_under(const System& system, BodyId body, BodyId ancestor) {
  while (body && body != ancestor) body = system[body].parent;
  return body == ancestor;
}

/// Adds the times at which a leg is beyond `radius`.
void add_rim_times(const CoastingLeg& leg, double radius, std::vector<LegTime>& times) {
  if (leg.path.apoapsis < radius) return;
  if (leg.path.periapsis >= radius) return times.push_back({&leg, leg.start, leg.end});
  const Conic& conic = leg.path.conic;
  const double offset = conic.time_to_radius(radius);
  const bool starts_beyond = std::abs(conic.time_since_periapsis(leg.start)) > offset;
  for (Time start = starts_beyond ? leg.start : conic.next_passage(offset, leg.start);
       start < leg.end;) {
    const Time end = std::min(leg.end, conic.next_passage(-offset, start));
    times.push_back({&leg, start, end});
    start = conic.next_passage(offset, end);
  }
}

/// Joins the stretches of a pair that run on from one leg to the next.
std::vector<Pass> joined(std::vector<Pass> stretches) {
  std::ranges::sort(stretches, {},
                    [](const Pass& it) { return std::tie(it.vessels, it.start, it.end); });
  std::vector<Pass> passes;
  for (const Pass& next : stretches) {
    if (passes.empty() || passes.back().vessels != next.vessels ||
        next.start - passes.back().end > longest_join) {
      passes.push_back(next);
      continue;
    }
    Pass& pass = passes.back();
    pass.end = std::max(pass.end, next.end);
    if (next.closest.distance < pass.closest.distance) pass.closest = next.closest;
  }
  std::ranges::stable_sort(passes, {}, &Pass::start);
  return passes;
}

class PassFinder {
 public:
  PassFinder(const World& world, const PassSearch& search) : world_(world), search_(search) {}

  Result<std::vector<Pass>> find(std::span<const VesselId> vessels) {
    list_legs(vessels);
    for (const auto& [body, legs] : legs_) search_.vessel ? pair_one(legs) : pair_all(legs);
    pair_across_rims();
    if (is_full_) {
      return Error{
          fmt::format("there are over {} passes, or they last millions of orbits in all; "
                      "ask for a shorter distance or time",
                      format_whole(PassSearch::pass_limit))};
    }
    return joined(std::move(stretches_));
  }

 private:
  /// Calls `work` on each index below `count`, side by side, until the search is full.
  template <class Work>
  void for_each(std::size_t count, const Work& work) const {
    constexpr std::size_t batch = 256;  // between polls
    constexpr std::size_t grain = 4;
    for (std::size_t done = 0; done < count && !is_full_; done += batch) {
      if (search_.poll) search_.poll();
      for_each_chunk(WorldAccess::state(world_).executor.get(), std::min(batch, count - done),
                     grain, [&](std::size_t first, std::size_t last) {
                       for (std::size_t i = first; i < last; ++i) work(done + i);
                     });
    }
  }

  void list_legs(std::span<const VesselId> vessels) {
    std::vector<std::vector<Patch>> patches(vessels.size());
    for_each(vessels.size(), [&](std::size_t i) {
      patches[i] = world_.predict(vessels[i], {world_.time() + search_.duration}).patches;
    });
    for (std::size_t i = 0; i < vessels.size(); ++i) {
      for (const Patch& patch : std::exchange(patches[i], {})) {
        legs_[patch.orbit.body].push_back(
            {vessels[i], patch.orbit.body, Path(patch.orbit.conic), patch.start, patch.end});
      }
    }
  }

  void compare(const LegTime& one, const LegTime& other) {
    const VesselPair pair = ordered_pair(one.leg->vessel, other.leg->vessel);
    const Time start = std::max(one.start, other.start);
    const Time end = std::min(one.end, other.end);
    if (start >= end || pair.first == pair.second || is_full_ ||
        (search_.vessel && search_.vessel != pair.first && search_.vessel != pair.second))
      return;
    const auto take = [&](const NearStretch& stretch) {
      const std::scoped_lock lock(mutex_);
      stretches_.push_back(
          {{pair.first, pair.second}, stretch.start, stretch.end, stretch.closest});
      strides_ += stretch.strides;
      is_full_ = stretches_.size() > PassSearch::pass_limit || strides_ > most_pass_strides;
      return !is_full_;
    };
    const PairQuery query{search_.within, start, end, std::cref(take)};
    // In one order, so that a pair has the same bits however it was come upon.
    const CoastingLeg& a = *(one.leg->vessel == pair.first ? one : other).leg;
    const CoastingLeg& b = *(one.leg->vessel == pair.first ? other : one).leg;
    if (a.body == b.body) return find_near_stretches(a.path, b.path, query);
    find_near_stretches(world_.system(), {a.body, a.path.conic}, {b.body, b.path.conic}, query);
  }

  static LegTime whole(const CoastingLeg& leg) { return {&leg, leg.start, leg.end}; }

  void pair_one(std::span<const CoastingLeg> legs) {
    for (const CoastingLeg& own : legs) {
      if (own.vessel == search_.vessel)
        for_each(legs.size(), [&](std::size_t i) { compare(whole(own), whole(legs[i])); });
    }
  }

  void pair_all(std::span<const CoastingLeg> legs) {
    Sieve sieve(world_.time(), search_.duration);
    std::vector<Sieve::Member> members;
    members.reserve(legs.size());
    for (std::uint32_t i = 0; i < legs.size(); ++i)
      members.push_back(sieve.member(legs[i].path, search_.within / 2, i));
    Sieve::arrange(members);
    sieve.reserve(members.size());
    for (const Sieve::Member& member : members) sieve.add(member);
    for_each(members.size(), [&](std::size_t i) {
      std::vector<std::uint32_t> tags;
      sieve.find(members[i], i, tags);
      for (const std::uint32_t tag : tags) compare(whole(legs[members[i].tag]), whole(legs[tag]));
    });
  }

  /// When the legs about a body's parent are within the distance of its sphere. In no order.
  std::vector<LegTime> visits_to(const Body& body) {
    std::vector<LegTime> visits;
    const Path path(body.orbit);
    const double reach = (body.soi_radius + search_.within) * (1 + rim_share) + rim_margin;
    const std::vector<CoastingLeg>& legs = legs_[body.parent];
    for_each(legs.size(), [&](std::size_t i) {
      const auto take = [&](const NearStretch& stretch) {
        const std::scoped_lock lock(mutex_);
        visits.push_back({&legs[i], stretch.start, stretch.end});
        return true;
      };
      find_near_stretches(path, legs[i].path, {reach, legs[i].start, legs[i].end, std::cref(take)});
    });
    return visits;
  }

  /// One of the two is at the rim of its sphere. The other visits that sphere or one that holds it;
  /// or, if neither body is above the other, it is at its own rim.
  void pair_across_rims() {
    const System& system = world_.system();
    std::vector<LegTime> times;
    for (const auto& [body, legs] : legs_) {
      if (!system[body].parent) continue;
      const double rim = system[body].soi_radius - search_.within - rim_margin;
      for (const CoastingLeg& leg : legs) add_rim_times(leg, rim, times);
    }
    std::ranges::sort(times, {}, &LegTime::start);
    std::map<BodyId, std::vector<LegTime>> visits;
    for (const LegTime& own : times) {
      for (BodyId id = own.leg->body; system[id].parent && !visits.contains(id);
           id = system[id].parent)
        visits[id] = visits_to(system[id]);
    }
    for_each(times.size(), [&](std::size_t i) { pair_rim(std::span(times).subspan(i), visits); });
  }

  /// Pairs the first of `times`, which are in order of their starts.
  void pair_rim(std::span<const LegTime> times,
                const std::map<BodyId, std::vector<LegTime>>& visits) {
    const System& system = world_.system();
    const LegTime& own = times.front();
    for (BodyId id = own.leg->body; system[id].parent; id = system[id].parent) {
      for (const LegTime& visit : visits.at(id)) compare(own, visit);
    }
    for (const LegTime& other : times.subspan(1)) {
      if (other.start >= own.end) break;
      if (!is_under(system, own.leg->body, other.leg->body) &&
          !is_under(system, other.leg->body, own.leg->body))
        compare(own, other);
    }
  }

  const World& world_;
  const PassSearch& search_;
  std::map<BodyId, std::vector<CoastingLeg>> legs_;
  std::mutex mutex_;
  std::vector<Pass> stretches_;
  std::size_t strides_ = 0;
  std::atomic<bool> is_full_ = false;
};

std::optional<Error> check_search(const World& world, const PassSearch& search) {
  if (!(search.within > 0) || search.within == infinity)
    return Error{"the distance must be positive and finite"};
  if (!(search.duration > 0) || search.duration > PassSearch::duration_limit) {
    return Error{fmt::format("the duration must be positive, and at most {:g} s",
                             PassSearch::duration_limit)};
  }
  if (search.vessel && !world.contains(search.vessel))
    return Error{fmt::format("there is no vessel {}", search.vessel.value)};
  return std::nullopt;
}

}  // namespace

Result<std::vector<Pass>> find_passes(const World& world, const PassSearch& search) {
  if (auto error = check_search(world, search)) return *error;
  std::vector<VesselId> vessels;
  for (std::size_t i = 0; i < world.vessel_count(); ++i) {
    const VesselStatus status = world.vessel(VesselId::at(i));
    if (status.conic && !status.is_gone()) vessels.push_back(status.id);
    if (!search.vessel && vessels.size() > PassSearch::vessel_limit) {
      return Error{fmt::format("over {} vessels coast; ask for the passes of one of them",
                               format_whole(PassSearch::vessel_limit))};
    }
  }
  return PassFinder(world, search).find(vessels);
}

}  // namespace periapse
