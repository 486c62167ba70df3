// Strides that cannot carry the range through the distance by more than a tolerance, with a root
// sought in each stride that ends on the other side. Within the distance, the closest point is a
// root of the range rate.
#include "rails/pair_passes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "core/solve.hpp"

namespace periapse {
namespace {

constexpr double least_depth = 1e-4;      // m
constexpr double relative_depth = 1e-6;   // of the distance
constexpr double root_tolerance = 1e-9;   // s
constexpr double shortest_stride = 1e-6;  // s; a fall through the centre has no bound on its pull
/// In rad, along any of the conics. The range turns about four times an orbit, so a stride this
/// short holds a least and a greatest range only where the two are all but equal.
constexpr double widest_turn = 0.2;

struct RangeSample {
  Time time;
  State apart;
  Pull pull = {};
  double turning_time = infinity;  // s in which no conic turns by much over a radian

  [[nodiscard]] double range() const { return length(apart.position); }
  [[nodiscard]] double range_rate() const {
    return dot(normalized(apart.position), apart.velocity);
  }
  [[nodiscard]] ClosestApproach approach() const { return {time, range(), length(apart.velocity)}; }
};

double turning_time_of(double mu, const State& state) {
  const double radius = length(state.position);
  return radius / std::sqrt(std::max(dot(state.velocity, state.velocity), mu / radius));
}

/// How a pair moves, and until when it is known to be outside the distance.
struct PairMotion {
  std::function<RangeSample(Time)> at;
  std::function<Time(Time)> clear_until;
};

class StretchSearch {
 public:
  StretchSearch(const PairMotion& motion, const PairQuery& query)
      : motion_(motion), query_(query), depth_(least_depth + relative_depth * query.within) {}

  void run() const {
    for (std::optional<RangeSample> now = next_entry(query_.start); now;) {
      NearStretch stretch{now->time, now->time, now->approach()};
      const std::optional<Time> outside = follow(*now, stretch);
      if (!query_.take(stretch) || !outside) return;
      now = next_entry(*outside);
    }
  }

 private:
  [[nodiscard]] bool is_inside(const RangeSample& sample) const {
    return sample.range() <= query_.within;
  }

  [[nodiscard]] RangeSample after(const RangeSample& now, double stride) const {
    const double safe = std::max(shortest_stride, std::min(stride, now.pull.lasts));
    return motion_.at(safe < query_.end - now.time ? now.time + safe : query_.end);
  }

  template <class Measure>
  [[nodiscard]] RangeSample root_between(const RangeSample& a, const RangeSample& b,
                                         const Measure& measure) const {
    if (measure(a) == 0) return a;
    const double offset = find_root([&](double t) { return measure(motion_.at(a.time + t)); }, 0,
                                    measure(a), b.time - a.time, measure(b), root_tolerance);
    return motion_.at(std::clamp(a.time + offset, a.time, b.time));
  }

  [[nodiscard]] RangeSample edge_between(const RangeSample& a, const RangeSample& b) const {
    return root_between(a, b, [&](const RangeSample& it) { return it.range() - query_.within; });
  }

  [[nodiscard]] std::optional<RangeSample> next_entry(Time from) const {
    while (true) {
      const Time clear = motion_.clear_until(from);
      if (clear >= query_.end) return std::nullopt;
      const RangeSample now = motion_.at(clear);
      if (is_inside(now)) return now;
      const RangeSample next = after(now, time_to_close(now.range() - query_.within + depth_,
                                                        -now.range_rate(), now.pull.acceleration));
      if (is_inside(next)) return edge_between(now, next);
      from = next.time;
    }
  }

  /// After h, the range r is at most r + v h + a h^2 / 2, for the speed v and the acceleration a.
  /// As sqrt(r^2 + x) <= r + x / 2r, it is also at most r + r' h + (v^2 / r + a) h^2 / 2.
  [[nodiscard]] double stride_inside(const RangeSample& now) const {
    const double range = now.range();
    const double room = query_.within + depth_ - range;
    const double speed = length(now.apart.velocity);
    double stride = time_to_close(room, speed, now.pull.acceleration);
    if (range > depth_) {
      stride = std::max(stride, time_to_close(room, now.range_rate(),
                                              speed * speed / range + now.pull.acceleration));
    }
    return std::min(stride, widest_turn * now.turning_time);
  }

  /// The least range after `a`, up to `b`.
  [[nodiscard]] RangeSample least_between(const RangeSample& a, const RangeSample& b) const {
    if (a.range_rate() >= 0 || b.range_rate() <= 0) return b;
    // A pair in formation has a range rate that is only rounding.
    if ((b.range_rate() - a.range_rate()) * (b.time - a.time) < least_depth) return b;
    return root_between(
        a, b, [](const RangeSample& it) { return dot(it.apart.position, it.apart.velocity); });
  }

  /// To the end of the stretch. Returns a time soon after it, if the search goes on that far.
  std::optional<Time> follow(RangeSample now, NearStretch& stretch) const {
    while (now.time < query_.end) {
      const RangeSample next = after(now, stride_inside(now));
      ++stretch.strides;
      const RangeSample least = least_between(now, next);
      if (least.range() < stretch.closest.distance) stretch.closest = least.approach();
      if (!is_inside(next)) {
        // One stride can hold a whole stretch, whose entry may lie a rounding outside.
        const RangeSample& last = is_inside(least) ? least : now;
        stretch.end = is_inside(last) ? edge_between(last, next).time : last.time;
        return next.time;
      }
      now = next;
    }
    stretch.end = query_.end;
    return std::nullopt;
  }

  const PairMotion& motion_;
  const PairQuery& query_;
  double depth_;  // m by which a stride may pass the distance
};

/// The conics from the body that both are under, out to each.
std::array<std::vector<Conic>, 2> chains_between(const System& system, const Orbit& a,
                                                 const Orbit& b) {
  std::array<std::vector<BodyId>, 2> lines;
  for (std::size_t side = 0; side < 2; ++side) {
    for (BodyId id = side == 0 ? a.body : b.body; id; id = system[id].parent)
      lines[side].push_back(id);
  }
  std::array<std::vector<Conic>, 2> chains = {{{a.conic}, {b.conic}}};
  for (std::size_t side = 0; side < 2; ++side) {
    for (const BodyId id : lines[side]) {
      if (std::ranges::count(lines[1 - side], id) == 0) chains[side].push_back(system[id].orbit);
    }
  }
  return chains;
}

}  // namespace

void find_near_stretches(const Path& a, const Path& b, const PairQuery& query) {
  const auto conjunction = Conjunction::between(a, b, query.within, query.start);
  const Time first =
      conjunction ? conjunction->clear_until(a, b, query.start, query.end) : query.end;
  if (first >= query.end) return;
  const double mu = a.conic.mu();
  const auto at = [&](Time time) {
    const State ours = a.conic.state_at(time);
    const State theirs = b.conic.state_at(time);
    return RangeSample{time, ours - theirs,
                       relative_pull(mu, ours, a.periapsis, theirs, b.periapsis),
                       std::min(turning_time_of(mu, ours), turning_time_of(mu, theirs))};
  };
  const auto clear_until = [&](Time from) {
    return from < first ? first : conjunction->clear_until(a, b, from, query.end);
  };
  const PairMotion motion{std::cref(at), std::cref(clear_until)};
  StretchSearch(motion, query).run();
}

void find_near_stretches(const System& system, const Orbit& a, const Orbit& b,
                         const PairQuery& query) {
  const auto chains = chains_between(system, a, b);
  const auto at = [&](Time time) {
    RangeSample sample{time, {}};
    for (std::size_t side = 0; side < 2; ++side) {
      for (const Conic& conic : chains[side]) {
        const State state = conic.state_at(time);
        const Pull pull = own_pull(conic.mu(), state, conic.periapsis());
        sample.apart = side == 0 ? sample.apart + state : sample.apart - state;
        sample.pull = {sample.pull.acceleration + pull.acceleration,
                       std::min(sample.pull.lasts, pull.lasts)};
        sample.turning_time = std::min(sample.turning_time, turning_time_of(conic.mu(), state));
      }
    }
    return sample;
  };
  const PairMotion motion{std::cref(at), [](Time from) { return from; }};
  StretchSearch(motion, query).run();
}

}  // namespace periapse
