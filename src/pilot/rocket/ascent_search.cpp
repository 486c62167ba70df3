#include "pilot/rocket/ascent_search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>

#include "core/elementary.hpp"
#include "core/text.hpp"
#include "pilot/altitudes.hpp"
#include "pilot/burn.hpp"
#include "pilot/planning_job.hpp"
#include "pilot/staging.hpp"

namespace periapse {
namespace {

constexpr int most_rescues = 40;  // rehearsals, when the default fails
constexpr int most_refinements = 120;
constexpr double longest_hold = 240;     // s
constexpr double longest_ascent = 3600;  // s of flight
constexpr double least_saving = 2;       // m/s; a smaller one might not survive the wait

/// Steeper, gentler in thick air, and flatter: between them they suit what is weak above, what
/// cannot be steered in the wind, and what has too much solid thrust.
const std::array<AscentProfile, 12> other_profiles = {{
    {.turn_shape = 0.65},
    {.turn_shape = 0.65, .max_pressure = 12e3, .max_attack = to_radians(2)},
    {.turn_shape = 0.9, .time_to_apoapsis = 80},
    {.turn_shape = 0.9, .max_pressure = 8e3, .max_attack = to_radians(1)},
    {.max_pressure = 8e3, .max_attack = to_radians(1.5)},
    {.turn_shape = 0.4},
    {.turn_speed = 200, .turn_shape = 1.2, .max_attack = to_radians(0.5)},
    {.turn_speed = 400, .turn_shape = 1.2, .max_pressure = 4e3, .max_attack = to_radians(0.5)},
    {.turn_speed = 15, .turn_end = 20e3, .turn_shape = 0.4, .max_attack = to_radians(20)},
    {.turn_shape = 1.5, .time_to_apoapsis = 150},
    {.turn_speed = 500, .turn_shape = 1.5, .max_attack = to_radians(40)},
    {.turn_speed = 500, .turn_shape = 1.2, .max_pressure = 6e3, .max_attack = to_radians(20)},
}};

struct AscentTrial {
  AscentPlan plan;
  bool reaches_orbit = false;
  bool has_turned = false;
  double spent = 0;               // m/s, in the vessel's life
  double left = 0;                // m/s, in a vacuum
  double heat = 0;                // the peak, over the limit
  std::ptrdiff_t kept_parts = 0;  // at the end, of those that no stage drops
  double level_momentum = 0;      // m2/s: the most that it had, which tells how near a failure came

  /// Whether it spends less, and pays for that in no other way.
  [[nodiscard]] bool improves_on(const AscentTrial& other) const {
    constexpr double safe_heat = 0.85;
    return spent < other.spent - least_saving && left > other.left - least_saving &&
           kept_parts >= other.kept_parts && heat <= std::max(other.heat, safe_heat);
  }

  /// Delta-v that is spent in thick air is worth more than it gave, so what is left counts too.
  [[nodiscard]] bool is_better_than(const AscentTrial& other) const {
    if (reaches_orbit != other.reaches_orbit) return reaches_orbit;
    if (!reaches_orbit) return level_momentum > 1.01 * other.level_momentum;
    return spent - left < other.spent - other.left - least_saving;
  }
};

/// Whether it has what the usual ascent takes: Hohmann's transfer from the ground, and in air a
/// third of orbital speed more. With `optimise`, it tries with less.
bool has_delta_v_for(const Cockpit& cockpit, const MissionStep& step) {
  const Body& body = cockpit.body;
  const double ratio =
      1 +
      std::max(step.altitude.value_or(parking_altitude(cockpit.world, body.id)), 0.0) / body.radius;
  const double hohmann =
      std::sqrt(2 * ratio / (1 + ratio)) * (1 - 1 / ratio) + std::sqrt(1 / ratio);
  const double losses = body.atmosphere.depth == 0 || step.optimise ? 0 : 0.33;
  return delta_v_left(cockpit.craft()) > std::sqrt(body.mu / body.radius) * (hohmann + losses);
}

/// As the coast begins: whether the last burn will be short and easy, and so needs no rehearsal.
bool is_as_good_as_there(const Cockpit& cockpit, double onward) {
  constexpr double longest_burn = 100;  // s
  const double top = cockpit.orbit().conic.apoapsis();
  const auto& [position, velocity] = cockpit.vessel.state;
  const double lack = std::sqrt(cockpit.body.mu / top) - length(cross(position, velocity)) / top;
  return cockpit.can_turn() && !has_burning_solid(cockpit) && cockpit.gauges.heat < 0.5 &&
         cockpit.gauges.dynamic_pressure < 15e3 &&
         delta_v_left(cockpit.craft()) > 1.05 * lack + 50 + onward &&
         staged_burn_time(cockpit.craft(), lack) < longest_burn;
}

/// To three figures in the unit of a file, so that the remark gives the very profile that is flown.
double round_key(const ProfileKey& key, double value) {
  const bool is_angle = key.unit == ProfileKey::Unit::degrees;
  const double written =
      parse_number(fmt::format("{:.3g}", is_angle ? to_degrees(value) : value)).value_or(0);
  return std::clamp(is_angle ? to_radians(written) : written, key.least, key.most);
}

class AscentSearch {
 public:
  AscentSearch(Rehearsal start, const MissionStep& step, double onward)
      : start_(std::move(start)),
        step_(step),
        onward_(onward),
        body_(start_.world.system()[start_.vessel().body]) {}

  Task<AscentChoice> choose() {
    const AscentPlan usual;
    if (!step_.optimise) {
      best_ = co_await fly(usual);
      if (best_.reaches_orbit && !wants_cheaper())
        co_return AscentChoice{usual, start_.world.time(), {}};
    }
    co_await hold_countdown();
    best_ = co_await fly(usual);
    if (!best_.reaches_orbit) co_await rescue();
    first_ = best_;
    if (best_.reaches_orbit && wants_cheaper()) co_await optimise();
    co_return AscentChoice{best_.plan, start_.world.time(), remark()};
  }

 private:
  /// A flight that tumbles, or meets its own stages, may go another way if it starts a moment
  /// later. So the time of lift-off is set first, and every trial starts then.
  Task<bool> hold_countdown() {
    using Job = PlanningJob<AscentChoice>;
    const double parts = static_cast<double>(start_.vessel().craft->parts.size());
    const double rescuing = 20 + parts / 2;  // s, for about `most_rescues`
    const double hold =
        std::min(rescuing * (best_.reaches_orbit || step_.optimise ? 4 : 1), longest_hold);
    const Time launch = start_.world.time() + (hold + work_ / Job::work_within(start_.world, 1));
    const Script wait = [&](const Cockpit& cockpit) {
      return cockpit.now < launch ? Progress::after(launch - cockpit.now) : Progress::done({});
    };
    most_work_ = work_ + Job::work_within(start_.world, hold);
    start_ = co_await rehearse(start_, wait, 2 * longest_hold);
    work_ += std::exchange(start_.work, 0);
    start_.pilot.memory.since = start_.world.time();
    co_return true;
  }

  [[nodiscard]] bool wants_cheaper() const {
    const double shortage = onward_ - best_.left;
    return step_.optimise || (shortage > 0 && shortage < waste());
  }

  /// In m/s: the most that a better plan might save. The best ascents through air take about a
  /// fifth more than orbital speed.
  [[nodiscard]] double waste() const {
    return best_.spent - start_.gauges().delta_v_spent - 1.2 * std::sqrt(body_.mu / body_.radius);
  }

  [[nodiscard]] bool may_go_on() const {
    return trials_ < most_trials_ && work_ + 2 * dearest_trial_ < most_work_ &&
           (is_optimising_ || !best_.reaches_orbit);
  }

  Task<AscentTrial> fly(AscentPlan plan) {
    AscentTrial trial{plan};
    AscentMemory memory{.plan = plan};
    const Script script = [&](Cockpit& cockpit) {
      const auto& [position, velocity] = cockpit.vessel.state;
      trial.level_momentum = std::max(trial.level_momentum, length(cross(position, velocity)));
      const bool was_turning = memory.phase == turning;
      const Progress progress = fly_ascent(cockpit, step_, memory);
      const bool needs_no_more = !step_.optimise && !is_optimising_ && was_turning &&
                                 memory.phase == coasting_up &&
                                 is_as_good_as_there(cockpit, onward_);
      return needs_no_more ? Progress::done({}) : progress;
    };
    const Rehearsal end = co_await rehearse(start_, script, longest_ascent);
    ++trials_;
    work_ += end.work;
    dearest_trial_ = std::max(dearest_trial_, end.work);
    trial.has_turned = memory.phase != lifting;
    trial.reaches_orbit = end.has_succeeded();
    if (!trial.reaches_orbit) co_return trial;
    trial.spent = end.gauges().delta_v_spent;
    trial.heat = end.peak_heat;
    trial.kept_parts = std::ranges::count(drop_stages(*end.vessel().craft), -1);
    trial.left = delta_v_left(*end.vessel().craft);
    co_return trial;
  }

  /// Returns whether the plan is the best so far.
  Task<bool> try_plan(AscentPlan plan) {
    if (!may_go_on()) co_return false;
    const AscentTrial trial = co_await fly(plan);
    if ((is_optimising_ && !trial.improves_on(first_)) || !trial.is_better_than(best_))
      co_return false;
    best_ = trial;
    co_return true;
  }

  /// More engines at lift-off, for a craft whose first cannot lift it.
  Task<bool> try_stagings() {
    const Craft& craft = *start_.vessel().craft;
    for (int stage = craft.stages_left - 2; stage >= 0; --stage) {
      const auto is_lit = [&](const Part& part) {
        return part.stage == stage && part.type->has<Engine>();
      };
      const AscentPlan plan{.stages_left = stage};
      if (std::ranges::any_of(craft.parts, is_lit)) co_await try_plan(plan);
    }
    co_return best_.has_turned;
  }

  Task<bool> try_other_profiles() {
    for (const AscentProfile& profile : other_profiles) {
      const AscentPlan plan{profile, best_.plan.stages_left};
      co_await try_plan(plan);
    }
    co_return best_.reaches_orbit;
  }

  Task<bool> rescue() {
    most_trials_ = most_rescues;
    if (!best_.has_turned) {
      const bool lifts_off = co_await try_stagings();
      if (!lifts_off) co_return false;
    }
    co_await try_other_profiles();
    co_return co_await refine();
  }

  Task<bool> optimise() {
    is_optimising_ = true;
    most_trials_ = trials_ + most_refinements;
    // An ascent that is wasteful is more likely of the wrong kind than a little off.
    if (waste() > 0.25 * std::sqrt(body_.mu / body_.radius)) co_await try_other_profiles();
    co_return co_await refine();
  }

  /// Multiplies one key by `factor` for as long as that helps. Returns whether it did.
  Task<bool> follow(const ProfileKey& key, double factor) {
    for (bool has_gained = false;; has_gained = true) {
      AscentPlan plan = best_.plan;
      const double value = (whole_profile().*key.member).value_or(0);
      plan.profile.*key.member = round_key(key, value * factor);
      if (plan.profile == best_.plan.profile) co_return has_gained;
      const bool gains = co_await try_plan(plan);
      if (!gains) co_return has_gained;
    }
  }

  /// Compass search in the logarithms of the keys: Kolda, Lewis and Torczon, SIAM Review 45 (2003).
  /// It needs no gradient, which a flight with stages and tumbles does not have.
  Task<bool> refine() {
    constexpr double finest = 0.08;
    for (double stride = 0.5; stride > finest && may_go_on();) {
      bool has_gained = false;
      for (const ProfileKey& key : profile_keys()) {
        if (step_.profile.*key.member) continue;
        // The turn is some three times as sensitive to its exponent as to the other keys.
        const double factor =
            elementary::exp(key.member == &AscentProfile::turn_shape ? stride / 3 : stride);
        bool gains = co_await follow(key, 1 / factor);
        if (!gains) gains = co_await follow(key, factor);
        has_gained = has_gained || gains;
      }
      if (!has_gained) stride /= 2;
    }
    co_return best_.reaches_orbit;
  }

  [[nodiscard]] AscentProfile whole_profile() const {
    return profile_for(start_.world, body_, step_, best_.plan);
  }

  /// As a mission's file would give them.
  [[nodiscard]] std::string describe_plan() const {
    std::vector<std::string> items;
    for (const ProfileKey& key : profile_keys()) {
      if (const auto value = best_.plan.profile.*key.member; value && !(step_.profile.*key.member))
        items.push_back(
            fmt::format("{} = {:.6g}", key.name,
                        key.unit == ProfileKey::Unit::degrees ? to_degrees(*value) : *value));
    }
    if (best_.plan.stages_left != AscentPlan{}.stages_left)
      items.push_back(fmt::format("stage {} at lift-off", best_.plan.stages_left));
    return items.empty() ? "the usual one" : fmt::format("{}", fmt::join(items, ", "));
  }

  [[nodiscard]] std::string remark() const {
    const std::string outcome = is_optimising_ ? fmt::format("the cheapest, which saves {:.0f} m/s",
                                                             first_.spent - best_.spent)
                                : best_.reaches_orbit ? "the first that reaches orbit"
                                                      : "the nearest to orbit";
    return fmt::format("has rehearsed {} ascents, and flies {}: {}", trials_, outcome,
                       describe_plan());
  }

  Rehearsal start_;
  const MissionStep& step_;
  double onward_;
  const Body& body_;
  AscentTrial best_;
  AscentTrial first_;  // what it would fly without `optimise`
  int trials_ = 0;
  int most_trials_ = 0;
  double work_ = 0;
  double most_work_ = 0;
  double dearest_trial_ = 0;  // in work
  bool is_optimising_ = false;
};

}  // namespace

bool wants_ascent_search(const Cockpit& cockpit, const MissionStep& step) {
  if (cockpit.pilot.is_rehearsing || !cockpit.is_grounded() || cockpit.gauges.thrust > 0)
    return false;
  // With no air and thrust to spare, nothing can go wrong that another plan would mend.
  const bool is_plain =
      cockpit.body.atmosphere.depth == 0 && cockpit.acceleration() > 1.5 * cockpit.net_gravity();
  return (step.optimise || (step.profile == AscentProfile{} && !is_plain)) &&
         has_delta_v_for(cockpit, step);
}

Task<AscentChoice> search_ascent(Rehearsal start, MissionStep step, double onward) {
  AscentSearch search(std::move(start), step, onward);
  co_return co_await search.choose();
}

}  // namespace periapse
