#include "rails/prediction.hpp"

#include <algorithm>

namespace periapse {
namespace {

/// When a patch that meets nothing ends.
Time patch_limit(const Patch& patch, const Horizon& horizon, std::span<const Node> nodes) {
  const Time until = std::max(patch.start, std::min(horizon.until, Time(Time::limit)));
  if (!nodes.empty()) return std::min(nodes.front().time, until);
  const double span = horizon.revolutions * patch.orbit.conic.period();
  return span < until - patch.start ? patch.start + span : until;
}

/// Searches up to `limit`. Returns true if `next` is then an event that ends the patch.
bool coast(const System& system, std::span<const Relief> reliefs, const Orbit& orbit, Time limit,
           Forecast& next, std::vector<Event>& events) {
  for (; next.time <= limit; next = search_next_event(system, reliefs, orbit, next.time)) {
    if (!next.kind) continue;
    events.push_back({next.time, *next.kind, {}, next.body});
    if (next.kind != EventKind::atmosphere_entry) return true;
  }
  return false;
}

PatchEnd ending_of(const Forecast& event) {
  if (event.kind == EventKind::impact) return PatchEnd::impact;
  return event.kind == EventKind::soi_entry ? PatchEnd::soi_entry : PatchEnd::soi_exit;
}

}  // namespace

std::optional<Orbit> orbit_after(const System& system, const Orbit& orbit, const Node& node) {
  State state = orbit.conic.state_at(node.time);
  state.velocity += node.change(state);
  const auto conic = Conic::from_state(system[orbit.body].mu, state, node.time);
  return conic ? std::optional(Orbit{orbit.body, *conic}) : std::nullopt;
}

Trajectory predict_from(const System& system, std::span<const Relief> reliefs, const Orbit& orbit,
                        Time start, Forecast next, const Horizon& horizon,
                        std::span<const Node> nodes) {
  while (!nodes.empty() && nodes.front().time < start) nodes = nodes.subspan(1);
  Trajectory trajectory;
  for (std::optional<Orbit> current = orbit; current; next = {start}) {
    Patch& patch = trajectory.patches.emplace_back(
        Patch{*current, start, start, PatchEnd::horizon, !trajectory.nodes.empty()});
    patch.end = patch_limit(patch, horizon, nodes);
    current.reset();
    if (coast(system, reliefs, patch.orbit, patch.end, next, trajectory.events)) {
      patch.end = next.time;
      patch.ending = ending_of(next);
      if (patch.ending != PatchEnd::impact) current = orbit_after(system, patch.orbit, next);
    } else if (!nodes.empty() && nodes.front().time <= patch.end) {
      patch.ending = PatchEnd::node;
      trajectory.nodes.push_back(nodes.front());
      current = orbit_after(system, patch.orbit, nodes.front());
      nodes = nodes.subspan(1);
    }
    start = patch.end;
    if (trajectory.patches.size() >= horizon.patches) break;
  }
  return trajectory;
}

Trajectory predict(const System& system, const Orbit& orbit, Time start, const Horizon& horizon,
                   std::span<const Node> nodes) {
  return predict_from(system, system.reliefs(), orbit, start, {start}, horizon, nodes);
}

}  // namespace periapse
