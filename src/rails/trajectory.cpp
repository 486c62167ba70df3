// What nodes, patches and trajectories can be asked.
#include "periapse/trajectory.hpp"

#include <algorithm>
#include <array>

#include "orbit/anomaly.hpp"
#include "orbit/closest_approach.hpp"

namespace periapse {
namespace {

struct NodeAxes {
  Vec3 prograde;
  Vec3 normal;
  Vec3 radial;

  /// At rest or on a radial path, the missing directions are chosen as for an eastward orbit.
  explicit NodeAxes(const State& state)
      : prograde(normalized(state.velocity, any_perpendicular(normalized(state.position)))),
        normal(normalized(cross(cross(prograde, cross(state.position, prograde)), prograde),
                          cross(prograde, any_perpendicular(prograde)))),
        radial(cross(prograde, normal)) {}
};

std::optional<Time> first_passage(const Patch& patch, double offset) {
  // A patch that starts at an apsis, as after a burn there, includes it despite rounding.
  const Time time = patch.orbit.conic.next_passage(offset, patch.start - 1e-6);
  return time <= patch.end ? std::optional(std::max(time, patch.start)) : std::nullopt;
}

/// A point that moves on `conic` about `body`, or with no conic is the body's centre.
struct Mover {
  BodyId body;
  const Conic* conic = nullptr;

  /// The conics that lead to it from the deepest body that also holds `other`.
  [[nodiscard]] std::vector<Conic> chain(const System& system, BodyId other) const {
    std::vector<Conic> conics;
    if (conic != nullptr) conics.push_back(*conic);
    for (BodyId at = body; !system.is_within(other, at); at = system[at].parent) {
      conics.push_back(system[at].orbit);
    }
    std::ranges::reverse(conics);
    return conics;
  }
};

void improve(std::optional<ClosestApproach>& best, const System& system, Mover a, Mover b,
             Time start, Time end) {
  if (end < start) return;
  const std::vector<Conic> added = a.chain(system, b.body);
  const std::vector<Conic> subtracted = b.chain(system, a.body);
  // A lone closed conic repeats itself, so one revolution tells all.
  if (added.size() + subtracted.size() == 1 && a.conic->period() < end - start) {
    end = start + a.conic->period();
  }
  const RelativeMotion motion{added, subtracted};
  const double known = best ? best->distance : infinity;
  const Separation found = least_separation(motion, start, end, {start, known});
  if (found.distance < known) {
    best = {found.time, found.distance, length(motion.state_at(found.time).velocity)};
  }
}

Mover mover_of(const Patch& patch) { return {patch.orbit.body, &patch.orbit.conic}; }

}  // namespace

Node Node::from_change(Time time, const State& before, Vec3 change) {
  const NodeAxes axes(before);
  return {time, dot(change, axes.prograde), dot(change, axes.normal), dot(change, axes.radial)};
}

Vec3 Node::change(const State& before) const {
  const NodeAxes axes(before);
  return axes.prograde * prograde + axes.normal * normal + axes.radial * radial;
}

std::string_view to_string(PatchEnd end) {
  constexpr std::array<std::string_view, 5> names = {"horizon", "soi_entry", "soi_exit", "impact",
                                                     "node"};
  return names.at(static_cast<std::size_t>(end));
}

std::optional<Time> Patch::periapsis_time() const { return first_passage(*this, 0); }

std::optional<Time> Patch::apoapsis_time() const {
  return orbit.conic.is_closed() ? first_passage(*this, orbit.conic.period() / 2) : std::nullopt;
}

std::optional<Time> Patch::ascending_node_time(Vec3 pole) const {
  const Vec3 line = cross(normalized(pole), orbit.conic.normal());
  if (length(line) < 1e-12) return std::nullopt;
  const auto anomaly = anomaly_toward(orbit.conic, line);
  return anomaly ? first_passage(*this, time_from_periapsis(orbit.conic, *anomaly)) : std::nullopt;
}

const Patch& Trajectory::patch_at(Time time) const {
  const auto later = std::ranges::upper_bound(patches, time, {}, &Patch::start);
  return later == patches.begin() ? patches.at(0) : *std::prev(later);
}

std::optional<ClosestApproach> closest_approach(const System& system, const Trajectory& a,
                                                const Trajectory& b) {
  std::optional<ClosestApproach> best;
  for (const Patch& one : a.patches) {
    for (const Patch& other : b.patches) {
      improve(best, system, mover_of(one), mover_of(other), std::max(one.start, other.start),
              std::min(one.end, other.end));
    }
  }
  return best;
}

std::optional<ClosestApproach> closest_approach(const System& system, const Trajectory& trajectory,
                                                BodyId body) {
  std::optional<ClosestApproach> best;
  for (const Patch& patch : trajectory.patches) {
    improve(best, system, mover_of(patch), {body}, patch.start, patch.end);
  }
  return best;
}

}  // namespace periapse
