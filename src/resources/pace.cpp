// How a network runs: the level of each process, and the straight lines that the stocks follow.
#include <algorithm>
#include <cmath>
#include <ranges>
#include <utility>

#include "platform/per_thread.hpp"
#include "resources/network.hpp"
#include "resources/simplex.hpp"

namespace periapse {
namespace {

constexpr double amount_rounding = 1e-12;  // of a pool's capacity
constexpr double rate_rounding = 1e-9;     // of all that flows in and out of it
constexpr double full_level = 1 - 1e-9;

/// Memory that each thread uses again.
struct PlanningSpace {
  Simplex simplex;
  std::vector<double> worths;  // 0 for a process that is stopped
  std::vector<double> turnovers;
};

}  // namespace

/// A producer whose output is at its ceiling is first left off. If that stock would then fall, it
/// is held: its producers run, but no more than keeps it level. So a fuel cell makes up only what
/// the panels lack, and nothing runs merely to feed something that would otherwise have stopped.
class ResourceNetwork::Planner {
 public:
  Planner(const ResourceNetwork& network, const Stocks& stocks, ChargeFlow charge, Pace& pace,
          PlanningSpace& space)
      : pools_(network.pools_),
        processes_(network.processes_),
        stocks_(stocks),
        charge_(charge),
        pace_(pace),
        space_(space) {}

  void run() {
    pace_.levels.resize(processes_.size());
    space_.worths.resize(processes_.size());
    pace_.trends.assign(pools_.size(), {});
    do {
      start_processes();
      sum_rates();
      if (is_overdrawn()) share_out();
    } while (hold_falling_pools());
    find_end();
  }

 private:
  [[nodiscard]] double count_of(std::size_t process) const {
    if (process < 2) return process == 0 ? charge_.load : charge_.output;
    return processes_[process].count;
  }

  [[nodiscard]] double slack_of(std::size_t pool) const {
    return amount_rounding * pools_[pool].capacity;
  }
  [[nodiscard]] bool is_empty(std::size_t pool) const {
    return stocks_.amounts[pool] <= slack_of(pool);
  }
  [[nodiscard]] bool is_at(std::size_t pool, double amount) const {
    return std::abs(stocks_.amounts[pool] - amount) <= slack_of(pool);
  }

  void start_processes() {
    const auto stops = [this](const Term& term) {
      return is_at(term.pool, term.ceiling) ? !pace_.trends[term.pool].is_held
                                            : stocks_.amounts[term.pool] > term.ceiling;
    };
    for (std::size_t i = 0; i < processes_.size(); ++i) {
      const bool runs =
          processes_[i].is_at_work(stocks_) && std::ranges::none_of(processes_[i].terms, stops);
      pace_.levels[i] = runs ? 1 : 0;
      space_.worths[i] = runs ? processes_[i].worth : 0;
    }
  }

  void sum_rates() {
    space_.turnovers.assign(pools_.size(), 0);
    for (Pace::Trend& trend : pace_.trends) trend.rate = 0;
    for (std::size_t i = 0; i < processes_.size(); ++i) {
      for (const Term& term : processes_[i].terms) {
        const double rate = term.rate * count_of(i) * pace_.levels[i];
        pace_.trends[term.pool].rate += rate;
        space_.turnovers[term.pool] += std::abs(rate);
      }
    }
    for (std::size_t i = 0; i < pools_.size(); ++i) {
      if (std::abs(pace_.trends[i].rate) <= rate_rounding * space_.turnovers[i])
        pace_.trends[i].rate = 0;
    }
  }

  [[nodiscard]] bool is_overdrawn(std::size_t pool) const {
    const Pace::Trend& trend = pace_.trends[pool];
    return trend.rate < 0 ? is_empty(pool) : trend.rate > 0 && trend.is_held;
  }

  [[nodiscard]] bool is_overdrawn() const {
    return std::ranges::any_of(std::views::iota(std::size_t{0}, pools_.size()),
                               [this](std::size_t pool) { return is_overdrawn(pool); });
  }

  /// `sign` is 1 if the pool must not rise, and -1 if it must not fall.
  void add_bound(std::size_t pool, double sign) {
    const std::span<double> row = space_.simplex.add_row();
    for (std::size_t i = 0; i < processes_.size(); ++i) {
      if (space_.worths[i] == 0) continue;
      for (const Term& term : processes_[i].terms)
        row[i] += term.pool == pool ? sign * term.rate * count_of(i) : 0;
    }
  }

  void share_out() {
    space_.simplex.start(space_.worths);
    for (std::size_t i = 0; i < pools_.size(); ++i) {
      if (is_empty(i)) add_bound(i, -1);
      if (pace_.trends[i].is_held) add_bound(i, 1);
    }
    space_.simplex.solve(pace_.levels);
    sum_rates();
  }

  /// Returns whether there was any.
  bool hold_falling_pools() {
    bool has_held = false;
    for (std::size_t i = 0; i < pools_.size(); ++i) {
      Pace::Trend& trend = pace_.trends[i];
      const auto is_reached = [&](double ceiling) { return is_at(i, ceiling); };
      if (trend.is_held || trend.rate >= 0 || std::ranges::none_of(pools_[i].ceilings, is_reached))
        continue;
      trend.is_held = has_held = true;
    }
    return has_held;
  }

  void find_mark(std::size_t pool) {
    Pace::Trend& trend = pace_.trends[pool];
    const double amount = stocks_.amounts[pool];
    const bool rises = trend.rate > 0;
    trend.mark = rises ? pools_[pool].capacity : 0;
    if (is_overdrawn(pool) || (trend.mark - amount) * (rises ? 1 : -1) <= slack_of(pool))
      trend.rate = 0;
    if (trend.rate == 0) return;
    for (const double ceiling : pools_[pool].ceilings) {
      const bool lies_between = (ceiling > amount) == rises && (ceiling < trend.mark) == rises;
      if (lies_between && !is_at(pool, ceiling)) trend.mark = ceiling;
    }
    trend.time = (trend.mark - amount) / trend.rate;
  }

  void find_end() {
    pace_.duration = infinity;
    for (std::size_t i = 0; i < pools_.size(); ++i) {
      find_mark(i);
      pace_.duration = std::min(pace_.duration, pace_.trends[i].time);
    }
    for (std::size_t i = 0; i < processes_.size(); ++i)
      pace_.duration =
          std::min(pace_.duration, processes_[i].time_to_live(stocks_, pace_.levels[i]));
  }

  const std::vector<Pool>& pools_;
  const std::vector<Process>& processes_;
  const Stocks& stocks_;
  ChargeFlow charge_;
  Pace& pace_;
  PlanningSpace& space_;
};

/// A need that is half met takes twice as long to kill.
double ResourceNetwork::Process::time_to_live(const Stocks& stocks, double level) const {
  if (!need || stocks.is_crew_dead || level >= full_level) return infinity;
  return std::max(0.0, endurance - stocks.deprivation[*need]) / (1 - level);
}

void ResourceNetwork::plan(const Stocks& stocks, ChargeFlow charge, Pace& pace) const {
  auto& space = platform::per_thread<PlanningSpace>();
  Planner(*this, stocks, charge, pace, space).run();
}

void ResourceNetwork::advance(Stocks& stocks, const Pace& pace, double duration,
                              std::vector<Shortage>& shortages) const {
  for (std::size_t i = 0; i < pools_.size(); ++i) {
    const Pace::Trend& trend = pace.trends[i];
    if (trend.rate == 0) continue;
    double& amount = stocks.amounts[i];
    amount = duration >= trend.time * full_level ? trend.mark : amount + trend.rate * duration;
    if (trend.rate > 0 || amount > amount_rounding * pools_[i].capacity) continue;
    amount = 0;
    if (std::exchange(stocks.is_reported[i], 1) == 0)
      shortages.push_back({pools_[i].resource, pools_[i].part});
  }
  if (need_count_ > 0) starve(stocks, pace, duration, shortages);
}

void ResourceNetwork::starve(Stocks& stocks, const Pace& pace, double duration,
                             std::vector<Shortage>& shortages) const {
  for (std::size_t i = 0; i < processes_.size() && !stocks.is_crew_dead; ++i) {
    const Process& process = processes_[i];
    if (!process.need) continue;
    const double level = pace.levels[i];
    stocks.is_crew_dead = duration >= process.time_to_live(stocks, level);
    double& deprivation = stocks.deprivation[*process.need];
    deprivation = level >= full_level ? 0 : deprivation + (1 - level) * duration;
    if (!stocks.is_crew_dead) continue;
    const Term& scarcest = *std::ranges::min_element(process.terms, {}, [&](const Term& term) {
      return term.rate < 0 ? stocks.amounts[term.pool] : infinity;
    });
    shortages.push_back({pools_[scarcest.pool].resource, pools_[scarcest.pool].part, true});
  }
}

}  // namespace periapse
