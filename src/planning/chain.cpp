#include "planning/chain.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <utility>

#include "core/elementary.hpp"
#include "periapse/lambert.hpp"
#include "planning/outset.hpp"
#include "planning/passage.hpp"
#include "planning/refinement.hpp"

namespace periapse::routing {
namespace {

constexpr int dates_per_revolution = 90;
constexpr double most_first_dates = 2500;
constexpr double most_flights = 200;  // that are tried from each date
constexpr std::size_t labels_per_date = 16;
constexpr std::size_t most_sketches = 6;

/// A vessel that makes `turns` revolutions while a body makes `years` meets it again.
struct Resonance {
  int years;
  int turns;
};
constexpr std::array<Resonance, 8> resonances = {
    {{1, 1}, {2, 1}, {3, 1}, {4, 1}, {3, 2}, {1, 2}, {2, 3}, {3, 4}}};

/// One way to meet a body on one date.
struct Label {
  const Label* previous = nullptr;
  BodyId body;  // null at the origin
  Time time;
  Vec3 left = {};  // m/s: how it left the previous one
  Vec3 arriving = {};
  double cost = 0;      // m/s so far
  double rank = 0;      // the cost, with that of the time and a guess at what is to come
  double speed = 0;     // of `arriving`
  double turn_cos = 1;  // of the most that a flyby can turn that
  double turn_sin = 0;
};

/// What it costs to leave a flyby with the velocity `out`: the gap to the nearest that it can give.
/// A change of speed alone counts for less, since it is made at the periapsis.
double flyby_cost(const Label& label, Vec3 out, double speed) {
  constexpr double oberth_share = 0.6;
  const double product = speed * label.speed;
  const double cosine = dot(out, label.arriving) / product;
  const double change = oberth_share * (speed - label.speed);
  if (cosine >= label.turn_cos) return std::abs(change);
  const double sine = std::sqrt(std::max(0.0, 1 - cosine * cosine));
  const double short_by = 1 - (cosine * label.turn_cos + sine * label.turn_sin);
  return std::sqrt(change * change + 2 * product * std::max(short_by, 0.0));
}

/// All the labels at one body of a chain, or at its origin.
struct Stage {
  struct Date {
    Time time;
    State state;                     // of the track
    std::vector<Label> labels = {};  // the best first
  };

  Conic track;
  const Body* body = nullptr;  // null for a vessel
  double step = 0;             // s between dates
  bool is_last = false;
  std::map<std::int64_t, Date> dates = {};
  double best_rank = infinity;

  [[nodiscard]] double orbital_speed() const {
    return 2 * pi * track.semi_major_axis() / track.period();
  }

  void keep_best(std::size_t count) {
    std::erase_if(dates, [](const auto& date) { return date.second.labels.empty(); });
    if (dates.size() <= count) return;
    std::vector<double> ranks;
    ranks.reserve(dates.size());
    for (const auto& [index, date] : dates) ranks.push_back(date.labels[0].rank);
    std::ranges::sort(ranks);
    std::erase_if(dates,
                  [&](const auto& date) { return date.second.labels[0].rank > ranks[count]; });
  }
};

Sketch sketch_of(const Label& last, Vec3 leaving, double cost, double time_price) {
  Sketch sketch{last.time, {}, {}, cost, time_price};
  for (const Label* label = &last; label != nullptr; label = label->previous) {
    if (label->body) {
      sketch.encounters.insert(sketch.encounters.begin(),
                               {label->body, label->time, label->arriving, leaving});
    }
    sketch.departure = label->time;
    sketch.leaving = std::exchange(leaving, label->left);
  }
  return sketch;
}

class Beam {
 public:
  /// Each stage keeps `width` dates.
  Beam(const Chain& chain, std::size_t width) : chain_(chain), width_(width) {}

  /// At the origin, or on coming in to the body `first`.
  Task<const Stage*> start(BodyId first, bool is_last) {
    Stage& stage = chain_.origin ? add_origin() : add_stage(first, is_last);
    stage.step *= std::ceil(std::max(1.0, chain_.span / stage.step / most_first_dates));
    for (std::int64_t index = 0; static_cast<double>(index) * stage.step <= chain_.span; ++index) {
      Stage::Date& date = date_of(stage, index);
      if (chain_.origin) date.labels.push_back({nullptr, {}, date.time});
      if (!chain_.origin) come_in(stage, date);
      co_await Work(1);
    }
    co_return &stage;
  }

  Task<const Stage*> extend(const Stage& from, BodyId body, bool is_last) {
    Stage& to = add_stage(body, is_last);
    for (const auto& entry : from.dates) {
      double work = add_arcs(from, entry.second, to);
      if (from.body == to.body) work += add_returns(entry.second, to);
      co_await Work(work);
    }
    to.keep_best(width_);
    co_await Work(2000);
    co_return &to;
  }

  /// Ends each way through `stage`, and keeps the best for each date.
  Task<Done> finish(const Stage& stage) {
    const Stage* last = &stage;
    if (chain_.destination && !stage.is_last)
      last = co_await extend(stage, chain_.destination->wells[0].body->id, true);
    for (const auto& entry : last->dates) {
      const Stage::Date& date = entry.second;
      if (date.labels.empty()) continue;
      if (last->is_last) keep(date.labels[0], {}, date.labels[0].cost);
      if (!last->is_last) go_out(date);
      co_await Work(10);
    }
    co_return Done{};
  }

  std::vector<Sketch> sketches;  // the best first

 private:
  Stage& add_origin() {
    const Terminal& origin = chain_.origin.value_or(Terminal{});
    const double period = time_scale(origin.track, chain_.earliest);
    return stages_.emplace_back(
        Stage{origin.track, origin.wells.empty() ? nullptr : origin.wells[0].body,
              std::min(period, std::max(chain_.span, 1.0)) / dates_per_revolution});
  }

  Stage& add_stage(BodyId id, bool is_last) {
    const Body& body = chain_.system[id];
    return stages_.emplace_back(
        Stage{body.orbit, &body, body.orbit.period() / dates_per_revolution, is_last});
  }

  Stage::Date& date_of(Stage& stage, std::int64_t index) const {
    if (const auto found = stage.dates.find(index); found != stage.dates.end())
      return found->second;
    const Time time = chain_.earliest + static_cast<double>(index) * stage.step;
    return stage.dates[index] = {time, stage.track.state_at(time)};
  }

  /// Of the first date that is not before `time`.
  [[nodiscard]] std::int64_t index_at(const Stage& stage, Time time) const {
    return static_cast<std::int64_t>(std::ceil((time - chain_.earliest) / stage.step - 1e-6));
  }

  [[nodiscard]] double price_of(Time time) const {
    return chain_.time_price * (time - chain_.earliest);
  }

  [[nodiscard]] bool dips(const State& state, double duration) const {
    return dips_below(chain_.centre,
                      lowest_flyby(chain_.system, chain_.centre) - chain_.centre.radius, state,
                      duration);
  }

  /// The label of that date from which it is cheapest to leave with `out`, and that total.
  [[nodiscard]] std::pair<const Label*, double> cheapest_way(const Stage::Date& date,
                                                             Vec3 out) const {
    std::pair<const Label*, double> best{nullptr, infinity};
    const double speed = length(out);
    for (const Label& label : date.labels) {
      if (label.cost >= best.second) continue;
      const bool is_origin = !label.body && chain_.origin;
      const double cost =
          is_origin ? chain_.origin->delta_v(out) : label.cost + flyby_cost(label, out, speed);
      if (cost < best.second) best = {&label, cost};
    }
    return best;
  }

  /// In m/s: what the best turn at this flyby leaves lacking, of a little more than the speed of a
  /// Hohmann transfer to the goal. Without it, the beam would keep only chains that go nowhere.
  [[nodiscard]] double shortfall(const Label& label, const State& body) const {
    const double here = length(body.position);
    const double goal = chain_.goal_radius;
    if (goal == 0) return 0;
    const double carried = length(body.velocity);
    const double hohmann = std::sqrt(2 * chain_.centre.mu * goal / (here * (here + goal)));
    const double sense = goal > here ? 1 : -1;
    const double cosine = sense * dot(label.arriving, body.velocity) / (label.speed * carried);
    const double sine = std::sqrt(std::max(0.0, 1 - cosine * cosine));
    const double turned =
        cosine > label.turn_cos ? 1 : cosine * label.turn_cos + sine * label.turn_sin;
    const double reach =
        std::sqrt(carried * carried + label.speed * (label.speed + 2 * sense * carried * turned));
    return std::max(0.0, sense * (carried + 1.15 * (hohmann - carried) - reach));
  }

  /// Whether a label that has cost this much so far could still be among the stage's best.
  [[nodiscard]] bool has_hope(const Stage& stage, double cost, Time time) const {
    return cost + price_of(time) < 1.35 * stage.best_rank + 0.01 * stage.orbital_speed();
  }

  /// Sets what follows from how it arrives. Returns false if it is too slow to be of use.
  bool appraise(const Stage& stage, const State& body, Label& label) const {
    constexpr double shortfall_share = 0.2;
    label.speed = length(label.arriving);
    if (stage.is_last && chain_.destination)
      label.cost += chain_.destination->delta_v(label.arriving);
    label.rank = label.cost + price_of(label.time);
    const bool is_slow = label.speed < least_edge_speed(*stage.body, stage.body->soi_radius);
    // One of the arcs from a body back to itself is the body's own orbit.
    if (stage.is_last)
      return !is_slow || label.previous == nullptr || label.previous->body != label.body;
    if (is_slow) return false;
    const double lowest = lowest_flyby(chain_.system, *stage.body);

    const double half = half_turn_sine(*stage.body, label.speed, lowest);
    label.turn_cos = 1 - 2 * half * half;
    label.turn_sin = 2 * half * std::sqrt(1 - half * half);
    label.rank += shortfall_share * shortfall(label, body);
    return true;
  }

  /// Of two labels that arrive alike, only the better is kept.
  void offer(Stage& stage, Stage::Date& date, Label label) const {
    std::vector<Label>& labels = date.labels;
    if (!appraise(stage, date.state, label) || !(label.rank < infinity)) return;
    if (labels.size() == labels_per_date && label.rank >= labels.back().rank) return;
    const auto twin = std::ranges::find_if(labels, [&](const Label& other) {
      const Vec3 gap = other.arriving - label.arriving;
      return std::abs(other.speed - label.speed) < 0.02 * label.speed &&
             dot(gap, gap) < 0.04 * label.speed * label.speed;
    });
    if (twin != labels.end() && twin->rank <= label.rank) return;
    if (twin != labels.end()) labels.erase(twin);
    labels.insert(std::ranges::upper_bound(labels, label.rank, {}, &Label::rank), label);
    labels.resize(std::min(labels.size(), labels_per_date));
    stage.best_rank = std::min(stage.best_rank, label.rank);
  }

  /// An entry is an escape with time reversed.
  void come_in(Stage& stage, Stage::Date& date) const {
    const Vec3 position = date.state.position;
    const Vec3 back =
        escape_velocity(chain_.centre, position, -chain_.entry, -stage.track.normal());
    if (!dips({position, back}, stage.track.period()))
      offer(stage, date, {nullptr, stage.body->id, date.time, {}, -back - date.state.velocity});
  }

  void go_out(const Stage::Date& date) {
    for (const Vec3 velocity : chain_.exits(date.state)) {
      const auto [label, cost] = cheapest_way(date, velocity - date.state.velocity);
      if (label != nullptr) keep(*label, velocity - date.state.velocity, cost);
    }
  }

  /// Adds the Lambert arcs from one date. Returns the work.
  double add_arcs(const Stage& from, const Stage::Date& date, Stage& to) const {
    if (date.labels.empty()) return 0;
    const double here = length(date.state.position);
    const double there = to.track.semi_major_axis();
    const double hohmann = hohmann_time(chain_.centre.mu, here, there);
    // Between near neighbours it pays to go round once more.
    const bool is_return = from.body == to.body;
    const bool is_near = std::max(here, there) < 3 * std::min(here, there);
    const double longest = is_return ? 6.6 : (is_near ? 4.5 : 1.6);
    const std::int64_t first = index_at(to, date.time + (is_return ? 2.1 : 0.25) * hohmann);
    const std::int64_t last = index_at(to, date.time + longest * hohmann);
    const auto stride =
        static_cast<std::int64_t>(static_cast<double>(last - first) / most_flights) + 1;
    double work = 0;
    for (std::int64_t index = first + stride - 1 - (first + stride - 1) % stride; index <= last;
         index += stride) {
      Stage::Date& meeting = date_of(to, index);
      const double flight = meeting.time - date.time;
      for (const LambertSolution& arc :
           solve_lambert({chain_.centre.mu, date.state.position, meeting.state.position, flight,
                          from.track.normal(), false, is_near ? 1 : 0})) {
        work += 0.8;
        const Vec3 out = arc.departure_velocity - date.state.velocity;
        const auto [label, cost] = cheapest_way(date, out);
        if (!has_hope(to, cost, meeting.time) ||
            dips({date.state.position, arc.departure_velocity}, flight)) {
          continue;
        }
        offer(to, meeting,
              {label, to.body->id, meeting.time, out, arc.arrival_velocity - meeting.state.velocity,
               cost});
      }
    }
    return work;
  }

  /// Adds the legs that come back to the same body after whole revolutions, where Lambert's problem
  /// is singular. Returns the work.
  double add_returns(const Stage::Date& date, Stage& to) const {
    double work = 0;
    for (const auto [years, turns] : resonances) {
      const double axis =
          to.track.semi_major_axis() * elementary::pow(1.0 * years / turns, 2.0 / 3);
      const double square = chain_.centre.mu * (2 / length(date.state.position) - 1 / axis);
      if (square <= 0) continue;
      const std::int64_t index = index_at(to, date.time + years * to.track.period());
      for (const Label& label : date.labels) {
        if (label.body) add_resonant(label, date.state, std::sqrt(square), to, date_of(to, index));
        if (!label.body && turns == 1 && years > 1) work += add_leveraged(date, axis, to, index);
        work += 1;
      }
    }
    return work;
  }

  /// The period fixes the speed about the centre, and so the pump angle between the velocity of the
  /// flyby and that of the body. The crank angle, about the latter, is free: Strange, Russell and
  /// Buffington, "Mapping the V-infinity globe" (2007).
  void add_resonant(const Label& label, const State& body, double speed, Stage& to,
                    Stage::Date& meeting) const {
    constexpr int cranks = 12;
    const double carried = length(body.velocity);
    const double along =
        (speed * speed - carried * carried - label.speed * label.speed) / (2 * carried);
    if (std::abs(along) > label.speed) return;
    const Vec3 ahead = body.velocity / carried;
    const Vec3 normal = to.track.normal();
    const double across = std::sqrt(label.speed * label.speed - along * along);
    for (int crank = 0; crank < cranks; ++crank) {
      const auto [sin, cos] = elementary::sin_cos(2 * pi * crank / cranks);
      const Vec3 out = ahead * along + (cross(ahead, normal) * cos + normal * sin) * across;
      const double cost = label.cost + flyby_cost(label, out, label.speed);
      if (has_hope(to, cost, meeting.time))
        offer(to, meeting, {&label, label.body, meeting.time, out, out, cost});
    }
  }

  /// A small burn at the apoapsis of a nearly resonant orbit brings the vessel back much faster
  /// than it left: Sims, Longuski and Staugler, "V-infinity leveraging for interplanetary missions"
  /// (1997). Returns the work.
  double add_leveraged(const Stage::Date& date, double axis, Stage& to,
                       std::int64_t resonant) const {
    constexpr std::int64_t reach = dates_per_revolution / 5;
    const double mu = chain_.centre.mu;
    const Vec3 position = date.state.position;
    const Vec3 velocity =
        normalized(date.state.velocity) * std::sqrt(mu * (2 / length(position) - 1 / axis));
    const auto path = Conic::from_state(mu, {position, velocity}, date.time);
    if (!path) return 0;
    const Time time = date.time + path->period() / 2;
    const State far = path->state_at(time);
    const Vec3 out = velocity - date.state.velocity;
    const auto [label, launch] = cheapest_way(date, out);
    for (std::int64_t index = resonant - reach; index <= resonant + reach; ++index) {
      Stage::Date& meeting = date_of(to, index);
      for (const LambertSolution& arc : solve_lambert(
               {mu, far.position, meeting.state.position, meeting.time - time, path->normal()})) {
        offer(to, meeting,
              {label, to.body->id, meeting.time, out, arc.arrival_velocity - meeting.state.velocity,
               launch + length(arc.departure_velocity - far.velocity)});
      }
    }
    return 2 * reach;
  }

  [[nodiscard]] double rank_of(const Sketch& sketch) const {
    return sketch.cost +
           price_of(sketch.encounters.empty() ? sketch.departure : sketch.encounters.back().time);
  }

  /// Whether refinement would lead both to the same course.
  [[nodiscard]] bool are_alike(const Sketch& one, const Sketch& other) const {
    return std::ranges::equal(one.encounters, other.encounters, [&](const auto& a, const auto& b) {
      return a.body == b.body &&
             std::abs(a.time - b.time) < chain_.system[a.body].orbit.period() / 5;
    });
  }

  void keep(const Label& last, Vec3 leaving, double cost) {
    const double rank = cost + price_of(last.time);
    if (sketches.size() == most_sketches && rank >= rank_of(sketches.back())) return;
    Sketch sketch = sketch_of(last, leaving, cost, chain_.time_price);
    const auto is_twin = [&](const Sketch& other) { return are_alike(sketch, other); };
    const auto twin = std::ranges::find_if(sketches, is_twin);
    if (twin != sketches.end() && rank_of(*twin) <= rank) return;
    std::erase_if(sketches, is_twin);
    const auto place = std::ranges::upper_bound(
        sketches, rank, {}, [&](const Sketch& other) { return rank_of(other); });
    sketches.insert(place, std::move(sketch));
    sketches.resize(std::min(sketches.size(), most_sketches));
  }

  const Chain& chain_;
  std::size_t width_;
  std::deque<Stage> stages_;  // labels point into earlier ones
};

/// The bodies that are worth a flyby: the three strongest that lie about between the two ends.
std::vector<BodyId> helpers_of(const Chain& chain, const Stage& origin) {
  constexpr double least_strength = 0.1;
  const double here = length(origin.track.state_at(chain.earliest).position);
  const auto strength = [&](BodyId id) {  // the speed of a low orbit, over the body's own
    const Body& body = chain.system[id];
    return std::sqrt(body.mu / body.radius * body.orbit.semi_major_axis() / chain.centre.mu);
  };
  std::vector<BodyId> helpers;
  for (const BodyId id : chain.centre.children) {
    const double distance = chain.system[id].orbit.semi_major_axis();
    const bool is_goal = distance == chain.goal_radius;
    if (strength(id) > least_strength && distance > 0.5 * std::min(here, chain.goal_radius) &&
        distance < 1.6 * std::max(here, chain.goal_radius) && !is_goal) {
      helpers.push_back(id);
    }
  }
  std::ranges::stable_sort(helpers, std::greater(), strength);
  helpers.resize(std::min<std::size_t>(helpers.size(), 3));
  return helpers;
}

}  // namespace

Task<std::vector<Sketch>> sketch_chain(const Chain& chain) {
  Beam beam(chain, 400);
  const BodyId end = chain.destination ? chain.destination->wells[0].body->id : BodyId{};
  const Stage* stage =
      co_await beam.start(chain.via.empty() ? end : chain.via[0], chain.via.empty());
  for (std::size_t i = chain.origin ? 0 : 1; i < chain.via.size(); ++i)
    stage = co_await beam.extend(*stage, chain.via[i], false);
  co_await beam.finish(*stage);
  co_return std::move(beam.sketches);
}

Task<std::vector<Sketch>> search_chains(const Chain& chain) {
  constexpr int longest_chain = 3;
  constexpr std::size_t branches = 3;  // chains of each length that are taken further
  Beam beam(chain, 200);
  const Stage* origin = co_await beam.start({}, false);
  const std::vector<BodyId> helpers = helpers_of(chain, *origin);
  std::vector<const Stage*> frontier(1, origin);
  for (int assists = 1; assists <= longest_chain; ++assists) {
    std::vector<const Stage*> longer;
    for (const Stage* stage : frontier) {
      for (const BodyId body : helpers) {
        const Stage* next = co_await beam.extend(*stage, body, false);
        longer.push_back(next);
      }
    }
    std::ranges::stable_sort(longer, {}, &Stage::best_rank);
    longer.resize(std::min(longer.size(), branches));
    for (const Stage* stage : longer) co_await beam.finish(*stage);
    frontier = std::move(longer);
  }
  co_return std::move(beam.sketches);
}

}  // namespace periapse::routing
