// A few typical profiles are tried, and then the best is improved by compass search (Kolda, Lewis
// and Torczon, SIAM Review 45, 2003), which needs no derivatives and bears a cost that jumps.
#include "pilot/aeroplane/climb_search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace periapse::aeroplane {
namespace {

// Counts of rehearsals, in all.
constexpr int usual_trials = 10;
constexpr int most_trials = 36;  // while none has reached orbit
constexpr int last_trials = 72;  // if the best of those is a near miss
constexpr int optimising_trials = 50;

constexpr double longest_rehearsal = 2400;  // s
constexpr double near_miss = 250;           // m/s
constexpr double tolerable_heat = 0.93;
constexpr double least_gain = 2;    // m/s
constexpr double least_saving = 5;  // m/s; the real flight starts later, in air a little different

/// For strong jets, for weak rockets, for jets that stay subsonic, and for a craft too heavy for
/// its jets; then for subsonic jets with weak rockets, and for jets that would zoom out of their
/// air.
constexpr std::array<ClimbProfile, 6> typical_profiles = {{
    {},
    {.run_speed = 430, .gradient = 15, .handover = 1, .zoom_rate = 120, .zoom_attack = 0.3},
    {.run_speed = 170, .gradient = 70, .handover = 1, .zoom_rate = 500, .zoom_attack = 0.25},
    {.run_speed = 300, .handover = 1.5, .is_assisted = true},
    {.run_speed = 170, .gradient = 70, .handover = 1, .zoom_rate = 150, .zoom_attack = 0.3},
    {.run_speed = 250, .gradient = 14, .handover = 4, .zoom_rate = 100, .zoom_attack = 0.2},
}};

/// A figure of the profile, and the factor by which it is first varied.
struct SearchAxis {
  double ClimbProfile::* figure;
  double factor;
};

constexpr std::array<SearchAxis, 5> search_axes = {{{&ClimbProfile::gradient, 1.25},
                                                    {&ClimbProfile::zoom_rate, 1.5},
                                                    {&ClimbProfile::handover, 1.8},
                                                    {&ClimbProfile::zoom_attack, 1.5},
                                                    {&ClimbProfile::run_speed, 1.25}}};

struct ClimbTrial {
  ClimbProfile profile;
  bool reaches_orbit = false;
  double reserve = 0;        // m/s left in orbit, or negative for what it lacked
  double merit = -infinity;  // the same, less penalties
  double spent = 0;          // m/s
  double mass = 0;           // kg at its end
};

class ClimbSearch {
 public:
  ClimbSearch(const Rehearsal& start, const Climb& climb, const MissionStep& step)
      : start_(start), climb_(climb), step_(step) {}

  [[nodiscard]] ClimbChoice choice() const {
    return {best_.profile, trials_, best_.reaches_orbit, best_.reserve};
  }

  /// Returns whether it is the best so far.
  Task<bool> attempt(ClimbProfile profile) {
    Climb climb = climb_;
    climb.profile = profile;
    const Script script = [climb, step = step_](Cockpit& cockpit) mutable {
      return climb.fly(cockpit, step);
    };
    const Rehearsal flown = co_await rehearse(start_, script, longest_rehearsal);
    const ClimbTrial trial = judge(profile, flown);
    ++trials_;
    const bool is_dearer = bound_.reaches_orbit &&
                           (trial.spent > bound_.spent - least_saving || trial.mass < bound_.mass);
    if (is_dearer || score(trial) < score(best_) + least_gain) co_return false;
    best_ = trial;
    co_return true;
  }

  /// Goes along each axis for as long as that pays, and shortens the steps that do not.
  Task<bool> improve(int trials, int trials_if_short) {
    const auto has_time = [&] {
      return trials_ < (best_.reaches_orbit ? trials : trials_if_short);
    };
    for (; has_time(); axis_ = (axis_ + 1) % axes_.size()) {
      SearchAxis& axis = axes_[axis_];
      bool has_moved = false;
      for (int side = 0; side < 2 && !has_moved; ++side) {
        while (has_time()) {
          ClimbProfile profile = best_.profile;
          profile.*axis.figure *= axis.factor;
          if (!co_await attempt(profile)) break;
          has_moved = true;
        }
        if (!has_moved) axis.factor = 1 / axis.factor;
      }
      if (!has_moved) axis.factor = std::sqrt(axis.factor);
    }
    co_return best_.reaches_orbit;
  }

  /// From now on what a profile spends counts too, and it must spend less than the best so far.
  void bound_by_best() {
    bound_ = best_;
    axes_ = search_axes;
  }

 private:
  [[nodiscard]] double score(const ClimbTrial& trial) const {
    return trial.merit - (bound_.reaches_orbit ? trial.spent : 0);
  }

  [[nodiscard]] ClimbTrial judge(const ClimbProfile& profile, const Rehearsal& flown) const {
    constexpr double failure_penalty = 500;  // m/s; and again for a wreck
    constexpr double heat_penalty = 5000;    // m/s for the whole of a part's limit
    const VesselStatus vessel = flown.vessel();
    ClimbTrial trial{profile, flown.has_succeeded()};
    trial.reserve = trial.reaches_orbit ? rocket_delta_v(*vessel.craft)
                                        : -std::max(shortfall_of(flown.world, vessel, step_), 0.0);
    trial.merit = trial.reserve - heat_penalty * std::max(0.0, flown.peak_heat - tolerable_heat);
    if (!trial.reaches_orbit) trial.merit -= (vessel.is_gone() ? 2 : 1) * failure_penalty;
    if (trial.reaches_orbit) {
      const Instruments gauges = flown.gauges();
      trial.spent = gauges.delta_v_spent;
      trial.mass = gauges.mass;
    }
    return trial;
  }

  const Rehearsal& start_;
  const Climb& climb_;
  const MissionStep& step_;
  std::array<SearchAxis, search_axes.size()> axes_ = search_axes;
  std::size_t axis_ = 0;
  ClimbTrial best_;
  ClimbTrial bound_;
  int trials_ = 0;
};

}  // namespace

Task<ClimbChoice> choose_climb(Rehearsal start, Climb climb, MissionStep step) {
  step.target = {};  // which the copy of the world lacks; the climb has its plane
  ClimbSearch search(start, climb, step);
  for (std::size_t i = 0; i < typical_profiles.size(); ++i) {
    if (i < 2 || !search.choice().reaches_orbit) co_await search.attempt(typical_profiles[i]);
  }
  co_await search.improve(usual_trials, most_trials);
  if (search.choice().reserve > -near_miss) co_await search.improve(usual_trials, last_trials);
  if (step.optimise) {
    search.bound_by_best();
    co_await search.improve(optimising_trials, optimising_trials);
  }
  co_return search.choice();
}

}  // namespace periapse::aeroplane
