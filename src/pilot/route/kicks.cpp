#include "pilot/route/kicks.hpp"

#include <algorithm>

#include "core/solve.hpp"
#include "orbit/anomaly.hpp"
#include "pilot/burn.hpp"
#include "rails/prediction.hpp"

namespace periapse {
namespace {

/// The kicks that one node can be cut into.
class Kicks {
 public:
  Kicks(const Cockpit& cockpit, const Node& node)
      : body_(cockpit.body), place_(cockpit.orbit().conic.state_at(node.time)) {
    const double radius = length(place_.position);
    const double radian = radius * std::sqrt(radius / body_.mu);
    const auto timer = burn_timer(cockpit);
    const double surplus = timer(node.delta_v()) - radian;
    if (surplus < radian / 5 || std::abs(node.prograde) < 0.8 * node.delta_v()) return;
    size_ = find_root([&](double delta_v) { return timer(delta_v) - radian; }, 0, -radian,
                      node.delta_v(), surplus, 0.01);
    // A radial share would move the periapsis, so that is left for the last burn.
    along_ = normalized({node.prograde, node.normal, 0});
  }

  /// In m/s; 0 if the node needs no cutting.
  [[nodiscard]] double size() const { return size_; }
  [[nodiscard]] Node node(Time time, double delta_v) const {
    return {time, along_.x * delta_v, along_.y * delta_v};
  }

  /// In s, after kicks of this much in all; no more than that of the highest orbit that is safe.
  [[nodiscard]] double period_after(double delta_v) const {
    const Vec3 velocity = place_.velocity + node({}, delta_v).change(place_);
    const double radius = length(place_.position);
    const double highest = std::min(0.8 * body_.nearest_sphere, 0.3 * body_.soi_radius);
    const double axis = 1 / std::max(2 / radius - dot(velocity, velocity) / body_.mu,
                                     2 / (radius + std::min(highest, 100 * radius)));
    return 2 * pi * axis * std::sqrt(axis / body_.mu);
  }

 private:
  const Body& body_;
  State place_;
  Vec3 along_;  // prograde and normal
  double size_ = 0;
};

}  // namespace

std::optional<Node> next_kick(const Cockpit& cockpit, const Node& departure) {
  const Kicks kicks(cockpit, departure);
  const double period = cockpit.orbit().conic.period();
  const double lead = cockpit.turn_time() + burn_duration(cockpit, kicks.size());
  const double turns = std::floor((departure.time - cockpit.now - lead) / period);
  if (kicks.size() == 0 || departure.prograde < 0 || turns < 1) return std::nullopt;
  const double left = turns * period;
  const double wanted = left / std::ceil(left / kicks.period_after(kicks.size()));
  if (wanted < 1.01 * period) return std::nullopt;
  const auto miss = [&](double delta_v) { return kicks.period_after(delta_v) - wanted; };
  return kicks.node(departure.time - left,
                    find_root(miss, 0, miss(0), kicks.size(), miss(kicks.size()), 1e-3));
}

double time_for_kicks(const Cockpit& cockpit, const Node& departure) {
  constexpr int most_kicks = 200;
  const Kicks kicks(cockpit, departure);
  double total = 0;
  double period = kicks.period_after(0);
  for (int count = 1; count <= most_kicks && count * kicks.size() < departure.prograde; ++count) {
    const double next = kicks.period_after(count * kicks.size());
    if (next <= period) break;
    period = next;
    total += period;
  }
  // Fitting each period to the time that is left costs some more.
  return total > 0 ? 1.3 * total + period : 0;
}

Node departure_from(const Cockpit& cockpit, Time time, const State& leaving) {
  const Conic conic = cockpit.orbit().conic;
  if (const auto anomaly = anomaly_toward(conic, leaving.position); anomaly && conic.is_closed()) {
    time = conic.next_passage(time_from_periapsis(conic, *anomaly),
                              std::max(cockpit.now, time - conic.period() / 2));
  }
  const State state = conic.state_at(time);
  const double square =
      dot(leaving.velocity, leaving.velocity) +
      2 * cockpit.body.mu * (1 / length(state.position) - 1 / length(leaving.position));
  const Vec3 velocity = normalized(leaving.velocity) * std::sqrt(std::max(square, 0.0));
  return Node::from_change(time, state, velocity - state.velocity);
}

Node first_kick_of(const Cockpit& cockpit, const Node& capture) {
  const Kicks kicks(cockpit, capture);
  if (kicks.size() == 0 || capture.prograde > 0) return capture;
  const double delta_v = braking_to_stay(cockpit, capture.time, kicks.size());
  return delta_v < 0.9 * capture.delta_v() ? Node{capture.time, -delta_v} : capture;
}

double braking_to_stay(const Cockpit& cockpit, Time time, double least) {
  const Body& body = cockpit.body;
  const State state = cockpit.orbit().conic.state_at(time);
  const double radius = length(state.position);
  const double highest = std::max(radius, std::min(body.soi_radius / 2, 1e3 * radius));
  const double fastest = std::sqrt(2 * body.mu * highest / (radius * (radius + highest)));
  const double capture = std::max(least, length(state.velocity) - fastest);
  // Near escape, a little more moves the period a long way.
  for (int rung = 0; rung < 16; ++rung) {
    const double delta_v = capture + fastest * rung * rung / 1000;
    const auto orbit = orbit_after(cockpit.world.system(), cockpit.orbit(), Node{time, -delta_v});
    if (!orbit) break;
    const Time back = orbit->conic.next_passage(0, time + orbit->conic.period() / 4);
    const PatchEnd ending =
        predict(cockpit.world.system(), *orbit, time, {back, 1}).patches[0].ending;
    if (ending != PatchEnd::soi_entry && ending != PatchEnd::soi_exit) return delta_v;
  }
  return capture;
}

}  // namespace periapse
