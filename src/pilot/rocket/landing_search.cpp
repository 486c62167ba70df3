#include "pilot/rocket/landing_search.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>
#include <utility>

#include "celestial/spin.hpp"
#include "core/sort_uniquely.hpp"
#include "pilot/altitudes.hpp"
#include "pilot/planning_job.hpp"
#include "pilot/rocket/ascent.hpp"
#include "pilot/rocket/canopies.hpp"
#include "pilot/rocket/descent.hpp"
#include "pilot/rocket/landing.hpp"
#include "pilot/rocket/targeting.hpp"
#include "pilot/staging.hpp"

namespace periapse {
namespace {

constexpr std::size_t most_landings = 60;  // rehearsals
constexpr int most_shots = 10;
constexpr double longest_landing = 4000;  // s of flight
constexpr double bullseye = 15;           // m from the place, or from a vessel's side

// What each mishap costs. A crash also costs its speed in m/s, and a shortage of delta-v its size.
constexpr double crash_cost = 1e4;
constexpr double toppling_cost = 5e3;
constexpr double stranding_cost = 2e3;
constexpr double breakage_cost = 100;
constexpr double miss_cost = 50;  // for each factor of e

using Variation = std::function<void(LandingPlan&)>;

struct LandingTrial {
  LandingPlan plan;
  Vec3 end = {};  // body-fixed unit vector
  double harm = 0;
  double miss = 0;           // as a cost
  bool has_arrived = false;  // at the ground, however hard, by the path that was planned
  bool strands = false;

  [[nodiscard]] double cost() const { return harm + miss; }
};

/// What is noted on the way down.
struct DescentLog {
  double speed = 0;            // m/s, at the last tick in flight
  std::size_t low_parts = 0;   // that it had then
  bool has_come_down = false;  // to its last phases by then, and not failed on the way there
};

class LandingSearch {
 public:
  LandingSearch(const Rehearsal& start, const LandingProblem& problem)
      : start_(start),
        problem_(problem),
        body_(start.world.system()[problem.usual.body]),
        craft_(*start.vessel().craft),
        orbital_speed_(std::sqrt(body_.mu / body_.radius)),
        work_left_(PlanningJob<LandingPlan>::work_within(
            start.world, problem.usual.start - start.world.time())) {}

  Task<LandingPlan> choose() {
    co_await search();
    best_.plan.strands = best_.strands;
    co_return best_.plan;
  }

 private:
  Task<LandingPlan> search() {
    LandingPlan plan = problem_.usual;
    co_await time_burn(plan, problem_.first_burn, problem_.last_burn);
    // Steering at the end would hide a miss, and spend fuel on it.
    const bool shoots = plan.has_mark() && has_air();
    plan.steers = !shoots;
    best_ = co_await fly(plan);
    if (!shoots) co_return co_await vary(&LandingTrial::cost);
    for (int round = 0; round < 2 && best_.cost() > 0; ++round) {
      co_await vary([](const LandingTrial& trial) { return trial.harm; });
      co_await shoot();
    }
    plan = best_.plan;
    plan.steers = true;
    if (best_.cost() > 0) co_await try_plan(plan);
    co_return best_.plan;
  }

  [[nodiscard]] bool has_air() const { return body_.atmosphere.depth > 0; }
  [[nodiscard]] Conic conic() const { return start_.vessel().conic.value_or(Conic{}); }
  [[nodiscard]] bool may_go_on(double reserve = 0) const {
    return tried_.size() < most_landings && work_left_ > (1.5 + reserve) * most_work_;
  }

  Task<bool> time_burn(LandingPlan& plan, Time from, Time until) {
    if (!plan.has_mark() || plan.arrival) co_return false;
    const Conic path = conic();
    const std::optional<Time> time =
        co_await cheapest_burn_time(body_, path, plan, std::max(from, problem_.first_burn),
                                    std::min(until, problem_.last_burn));
    if (time) plan.burn_time = time;
    co_return time.has_value();
  }

  /// Where its thrust, its stance or its delta-v leave a doubt, the ascent is rehearsed too.
  Task<double> harm_to_sequel(const Rehearsal& end) {
    if (!problem_.sequel.ascends) co_return 0;
    const VesselStatus vessel = end.vessel();
    const Instruments gauges = end.gauges();
    const bool lacks_canopies = problem_.sequel.lands_in_air &&
                                std::ranges::any_of(craft_.parts, is_packed) &&
                                std::ranges::none_of(vessel.craft->parts, is_packed);
    const double harm = lacks_canopies ? stranding_cost / 2 : 0;
    const double lift =
        dot(gauges.available_thrust, normalized(vessel.state.position)) / gauges.mass;
    const bool stands = dot(gauges.nose, normalized(vessel.state.position)) > 0.8;
    const double onward = problem_.sequel.delta_v;
    if (!has_air() && stands && lift > 1.5 * orbital_speed_ * orbital_speed_ / body_.radius &&
        delta_v_left(*vessel.craft) > 1.15 * orbital_speed_ + onward)
      co_return harm;
    AscentMemory memory;
    const MissionStep step{StepKind::ascend};
    const Script script = [&](Cockpit& cockpit) { return fly_ascent(cockpit, step, memory); };
    Rehearsal again = end;
    again.pilot.memory = {end.world.time()};
    const Rehearsal orbit = co_await rehearse(std::move(again), script, longest_landing);
    work_left_ -= orbit.work - end.work;
    const double left = delta_v_left(orbit.has_succeeded() ? *orbit.vessel().craft : *vessel.craft);
    co_return harm + (stands ? 0 : breakage_cost) +
        (orbit.has_succeeded() ? std::clamp(onward - left, 0.0, stranding_cost)
                               : stranding_cost + 1000 * orbital_speed_ / (orbital_speed_ + left));
  }

  Task<double> harm_of(const Rehearsal& end, DescentLog log) {
    const VesselStatus vessel = end.vessel();
    if (vessel.is_gone()) co_return crash_cost + log.speed;
    if (vessel.conic) co_return crash_cost + (log.has_come_down ? log.speed : crash_cost);
    const auto is_lost = [&](PartId id) {
      return std::ranges::count(vessel.craft->parts, id, &Part::id) == 0;
    };
    if (std::ranges::any_of(end.pilot.mission.goal.intact, is_lost)) co_return crash_cost;
    // Nothing can be made of a plan that sheds or spends the way home, however well it lands.
    const double shortage = problem_.sequel.ascends
                                ? std::max(1 - delta_v_left(*vessel.craft) / orbital_speed_, 0.0)
                                : 0;
    if (!end.has_succeeded() || shortage > 0)
      co_return toppling_cost + stranding_cost* shortage +
          (end.has_succeeded() ? 0 : breakage_cost + log.speed);
    const bool is_broken = vessel.craft->parts.size() < log.low_parts;
    const double harm = co_await harm_to_sequel(end);
    co_return harm + (is_broken ? breakage_cost + log.speed : 0);
  }

  [[nodiscard]] double miss_of(Vec3 end) const {
    if (problem_.marks.empty()) return 0;
    const auto distance = [&](Vec3 point) { return length(point - problem_.place) * body_.radius; };
    const double allowed = std::max(bullseye, distance(problem_.marks[0]) + bullseye / 3);
    return miss_cost * elementary::log(std::max(distance(end) / allowed, 1.0));
  }

  Task<LandingTrial> fly(LandingPlan plan) {
    LandingMemory memory{plan};
    DescentLog log;
    const Script script = [&](Cockpit& cockpit) {
      if (memory.phase != settling && !cockpit.is_grounded())
        log = {length(cockpit.gauges.surface_velocity), cockpit.craft().parts.size(),
               memory.phase == braking || memory.phase == sinking};
      if (!memory.plan.body) memory.plan = usual_landing(cockpit, {});
      return fly_landing(cockpit, memory);
    };
    const Rehearsal end = co_await rehearse(start_, script, longest_landing);
    tried_.push_back(plan);
    work_left_ -= end.work;
    most_work_ = std::max(most_work_, end.work);
    const SurfacePoint point = end.vessel().surface;
    LandingTrial trial{plan, direction_of(point.latitude, point.longitude)};
    trial.harm = co_await harm_of(end, log);
    trial.miss = miss_of(trial.end);
    trial.has_arrived = memory.phase != boosting && memory.phase != approaching;
    trial.strands = problem_.sequel.ascends && end.has_succeeded() &&
                    plan.stages_left < problem_.usual.stages_left &&
                    delta_v_left(*end.vessel().craft) == 0;
    co_return trial;
  }

  Task<bool> try_plan(LandingPlan plan) {
    if (!may_go_on() || std::ranges::count(tried_, plan) > 0) co_return false;
    const LandingTrial trial = co_await fly(plan);
    // A change that hardly helps would only stand in the way of one that does.
    const bool is_better =
        trial.cost() < best_.cost() - std::max(1.0, 0.05 * (best_.harm - crash_cost));
    if (is_better) best_ = trial;
    co_return is_better;
  }

  /// Coordinate search: each variation is tried on the best plan so far, until one will do.
  template <class Measure>
  Task<LandingPlan> vary(Measure measure) {
    const std::vector<Variation> list = variations();
    for (bool has_gained = true; std::exchange(has_gained, false);) {
      for (const Variation& variation : list) {
        if (std::invoke(measure, best_) == 0) co_return best_.plan;
        LandingPlan plan = best_.plan;
        variation(plan);
        const bool gains = co_await try_plan(plan);
        has_gained = has_gained || gains;
      }
    }
    co_return best_.plan;
  }

  /// A numerical predictor-corrector: the rehearsal predicts where drag, canopies and engines will
  /// leave it, and the aim is moved against the miss, by the second method of Broyden, Mathematics
  /// of Computation 19 (1965). The unknown is the turn that takes the mark to the aim.
  Task<bool> shoot() {
    constexpr double retiming = 0.02;  // rad of a move, above which the burn gets a new time
    LandingTrial trial = best_;
    Mat3 inverse = Mat3::diagonal({1, 1, 1});
    const Vec3 mark = trial.plan.mark;
    const auto offset = [&](Vec3 point) { return Rotation::between(mark, point).turn(); };
    for (int shot = 0; shot < most_shots && best_.miss > 0 && trial.has_arrived && may_go_on(1);
         ++shot) {
      LandingPlan plan = trial.plan;
      const Vec3 miss = offset(trial.end);
      const Vec3 move = inverse * -miss;
      plan.aim = Rotation::about(offset(plan.aim) + move) * mark;
      const Time burn = plan.burn_time.value_or(problem_.first_burn);
      const double half_lap =
          std::min(conic().period() / 2, problem_.last_burn - problem_.first_burn);
      if (length(move) > retiming && shot < 4)
        co_await time_burn(plan, burn + -half_lap, burn + half_lap);
      const bool is_smooth = plan.burn_time == trial.plan.burn_time;
      trial = co_await fly(plan);
      if (trial.cost() < best_.cost()) best_ = trial;
      const Vec3 change = offset(trial.end) - miss;
      if (is_smooth && length(change) > 0.2 * length(miss))
        inverse = inverse + Mat3::outer(move - inverse * change, change / dot(change, change));
    }
    co_return best_.miss == 0;
  }

  /// Each count of stages that is left after a drop or an ignition, and the present one.
  void add_stagings(std::vector<Variation>& list, double shedding_speed) const {
    std::vector<int> counts = drop_stages(craft_);
    std::ranges::replace(counts, -1, craft_.stages_left);
    for (const Part& part : craft_.parts) {
      if (part.type->has<Engine>() && part.stage >= 0 && part.stage < craft_.stages_left)
        counts.push_back(part.stage);
    }
    sort_uniquely(counts);
    for (const int count : counts | std::views::reverse) {
      const double speed =
          count == craft_.stages_left ? problem_.usual.shedding_speed : shedding_speed;
      list.emplace_back([=](LandingPlan& plan) {
        plan.stages_left = count;
        plan.shedding_speed = speed;
      });
    }
  }

  template <class Value>
  static void add(std::vector<Variation>& list, Value LandingPlan::* member,
                  std::initializer_list<std::type_identity_t<Value>> values) {
    for (const Value& value : values)
      list.emplace_back([=](LandingPlan& plan) { plan.*member = value; });
  }

  void add_powered_heights(std::vector<Variation>& list) const {
    const double usual = problem_.usual.powered_height;
    for (const auto& choice : {std::pair{1.7 * usual, false},
                               {0.3 * usual, false},
                               {0.3 * usual, true},
                               {2 * gate_height, false},
                               {0.6 * usual, true},
                               {0.15 * usual, false},
                               {body_.atmosphere.depth, false}}) {
      list.emplace_back(
          [=](LandingPlan& plan) { std::tie(plan.powered_height, plan.brakes_to_gate) = choice; });
    }
  }

  /// A loftier arc clears more ground, and leaves thinner air to turn round in at its top.
  void add_arcs(std::vector<Variation>& list) const {
    const LandingPlan& usual = problem_.usual;
    if (!usual.arrival) return;
    for (const double stretch : {1.3, 1.7, 2.2, 0.8})
      add(list, &LandingPlan::arrival, {usual.start + stretch * (*usual.arrival - usual.start)});
  }

  /// Other depths of entry and, with no mark, other ground.
  void add_burns(std::vector<Variation>& list) const {
    if (problem_.first_burn >= problem_.last_burn || problem_.usual.arrival) return;
    const Time first = problem_.first_burn;
    const double usual = problem_.usual.periapsis;
    for (const double share : {0.15, -0.3, 0.3, 0.45, -1.0}) {
      if (!has_air()) break;
      const double periapsis = usual + share * (body_.atmosphere.depth - usual);
      list.emplace_back([=](LandingPlan& plan) {
        plan.periapsis = periapsis;
        plan.burn_time = plan.burn_time.value_or(first);
      });
    }
    if (problem_.usual.has_mark()) return;
    const double span = std::min(conic().period(), (problem_.last_burn - first) / 2);
    for (const double share : {0.0, 0.5, 0.25, 0.75, 0.125, 0.625})
      add(list, &LandingPlan::burn_time, {first + share * span});
  }

  [[nodiscard]] std::vector<Variation> variations() const {
    std::vector<Variation> list;
    add_stagings(list, problem_.usual.shedding_speed);
    add_arcs(list);
    add(list, &LandingPlan::is_lean, {true});
    if (has_air()) {
      if (std::ranges::any_of(craft_.parts, is_packed))
        add(list, &LandingPlan::canopies, {all_canopies, no_canopies});
      if (delta_v_left(craft_) > 0) {
        add_powered_heights(list);
        add(list, &LandingPlan::entry_speed,
            {0.9 * orbital_speed_, 0.6 * orbital_speed_, 0.3 * orbital_speed_});
      }
    } else if (problem_.usual.has_mark()) {
      add(list, &LandingPlan::braking_margin, {1.4, 1.9, 1.05});
    }
    for (const Vec3 mark : problem_.marks) {
      list.emplace_back([this, mark](LandingPlan& plan) {
        if (best_.harm > crash_cost + slanting_speed) return;  // the ground is not to blame
        plan.aim = Rotation::between(plan.mark, mark) * plan.aim;
        plan.mark = mark;
      });
    }
    add_burns(list);
    add_stagings(list, has_air() ? 300 : infinity);
    if (!problem_.usual.has_mark()) add(list, &LandingPlan::steers, {false});
    return list;
  }

  const Rehearsal& start_;
  const LandingProblem& problem_;
  const Body& body_;
  const Craft& craft_;
  double orbital_speed_;
  double work_left_;
  double most_work_ = 0;  // of one rehearsal
  std::vector<LandingPlan> tried_;
  LandingTrial best_;
};

}  // namespace

LandingProblem::LandingProblem(const Cockpit& cockpit, Vec3 own_place)
    : sequel(cockpit), place(own_place) {
  if (place != Vec3{}) marks = marks_near(cockpit, place);
  usual = usual_landing(cockpit, marks.empty() ? Vec3{} : marks[0]);
  first_burn = last_burn = usual.start + (cockpit.turn_time() + 30);
  if (cockpit.is_grounded()) return;
  const Conic conic = cockpit.orbit().conic;
  // In one turn of the body, every place that can comes under the orbit.
  const double wait = std::min(
      {conic.period() + std::abs(cockpit.body.rotation_period),
       time_to_altitude(cockpit, clear_altitude(cockpit.world, cockpit.body.id)) - 120,
       conic.is_closed() ? 400 * conic.period() : -conic.time_since_periapsis(cockpit.now)});
  const Trajectory path = cockpit.world.predict(
      cockpit.vessel.id, {.until = cockpit.now + std::max(wait, 0.0), .patches = 1});
  if (!path.patches.empty()) last_burn = path.patches[0].end;
}

Task<LandingPlan> search_landing(Rehearsal start, LandingProblem problem) {
  LandingSearch search(start, problem);
  co_return co_await search.choose();
}

}  // namespace periapse
