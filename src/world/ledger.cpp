#include "world/ledger.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "flight/power.hpp"

namespace periapse {
namespace {

/// In s. Recipes that feed each other could otherwise switch ever faster, and time would stop.
constexpr double shortest_piece = 1e-3;

}  // namespace

std::optional<Ledger> Ledger::open(const System& system, const std::shared_ptr<const Model>& model,
                                   const Craft& craft, const Course& course, Time time) {
  const auto& [network, budget] = *model;
  Record record{course, time, {}, {}};
  network.read(craft, record.stocks);
  const double charge = record.stocks.amounts[0];
  const bool can_fall = charge > 0 && budget.load > budget.output;
  const bool can_rise = charge < network.charge_capacity() &&
                        (budget.solar_output > 0 || budget.output > budget.load);
  if (network.is_plain() && !can_fall && !can_rise) return std::nullopt;
  if (budget.solar_output > 0) record.daylight = daylight_from(system, course, time);
  return Ledger(system, model, std::move(record));
}

Ledger::Ledger(const System& system, std::shared_ptr<const Model> model, Record record)
    : model_(std::move(model)), record_(std::move(record)) {
  plan(system);
}

ChargeFlow Ledger::charge_in(double light) const {
  return {model_->budget.output + model_->budget.solar_output * light, model_->budget.load};
}

/// For a network of charge alone: whether anything short of a proof leaves that open.
bool Ledger::can_run_flat(const System& system) const {
  const PowerBudget& budget = model_->budget;
  const double deficit = budget.load - budget.output;
  if (deficit <= 0 || record_.stocks.amounts[0] == 0 || record_.stocks.is_reported[0] != 0)
    return false;
  if (budget.solar_output == 0) return true;
  const DayCycle cycle = day_cycle(system, record_.course, record_.time);
  const double night = deficit * cycle.longest_night;
  const double day =
      (budget.solar_output * cycle.least_light - deficit) * (cycle.period - cycle.longest_night);
  return !(record_.stocks.amounts[0] > night && day > night && cycle.period > cycle.longest_night);
}

void Ledger::plan(const System& system) {
  model_->network.plan(record_.stocks, charge_in(record_.daylight.share), pace_);
  const bool changes = pace_.duration < Time::limit;
  end_ = std::min(changes ? record_.time + std::max(pace_.duration, shortest_piece) : Time::never(),
                  record_.daylight.until);
  is_dormant_ = model_->network.is_plain() && !can_run_flat(system);
}

void Ledger::finish_piece(const System& system, std::vector<Shortage>& shortages) {
  const bool has_light_changed = end_ == record_.daylight.until;
  model_->network.advance(
      record_.stocks, pace_,
      has_light_changed ? std::min(end_ - record_.time, pace_.duration) : pace_.duration,
      shortages);
  record_.time = end_;
  if (has_light_changed) record_.daylight = daylight_from(system, record_.course, end_);
  plan(system);
}

void Ledger::catch_up(const System& system, Time target, VesselId id, std::vector<Event>& events) {
  std::vector<Shortage> shortages;
  while (due() <= target) {
    finish_piece(system, shortages);
    for (const Shortage& shortage : shortages)
      events.push_back(event_of(shortage, record_.time, id, record_.course.body));
    shortages.clear();
  }
}

/// In one steady light, in which charge alone has at most one turn.
void Ledger::skip_to(const System& system, Time time, double light) {
  std::vector<Shortage> unreported;
  model_->network.plan(record_.stocks, charge_in(light), pace_);
  model_->network.advance(record_.stocks, pace_, std::min(time - record_.time, pace_.duration),
                          unreported);
  record_.time = time;
  record_.daylight = daylight_from(system, record_.course, time);
  plan(system);
}

/// One that has lain dormant for many days passes all but the last two in their mean light. A
/// battery that fills or runs flat in those has forgotten the rest.
void Ledger::pass_to(const System& system, Time time) {
  if (!(time > record_.time)) return;
  if (end_ <= time && model_->budget.solar_output > 0) {
    const DayCycle cycle = day_cycle(system, record_.course, record_.time);
    if (time - record_.time > 4 * cycle.period)
      skip_to(system, time - 2 * cycle.period, cycle.mean_light);
  }
  std::vector<Shortage> unreported;
  while (end_ <= time) finish_piece(system, unreported);
  model_->network.advance(record_.stocks, pace_, std::min(time - record_.time, pace_.duration),
                          unreported);
  record_.time = time;
}

void Ledger::divert(const System& system, Course course, Time time) {
  pass_to(system, time);
  record_.course = course;
  if (model_->budget.solar_output > 0)
    record_.daylight = daylight_from(system, course, record_.time);
  plan(system);
}

void Ledger::write(const System& system, Time time, Craft& craft) const {
  Ledger later = *this;
  later.pass_to(system, time);
  model_->network.write(later.record_.stocks, later.pace_, craft);
}

void Ledgers::set(VesselId id, std::optional<Ledger> ledger) {
  if (const auto old = by_vessel_.extract(id)) by_time_.erase({old.mapped().due(), id});
  if (!ledger) return;
  if (ledger->due() != Time::never()) by_time_.emplace(ledger->due(), id);
  by_vessel_.emplace(id, *std::move(ledger));
}

const Ledger* Ledgers::find(VesselId id) const {
  const auto found = by_vessel_.find(id);
  return found == by_vessel_.end() ? nullptr : &found->second;
}

void Ledgers::advance_to(const System& system, Time target, Executor* executor,
                         std::vector<Event>& events) {
  if (!is_due(target)) return;
  struct Job {
    VesselId id;
    Ledger* ledger;
    std::vector<Event> events = {};
  };
  std::vector<Job> jobs;
  for (; !by_time_.empty() && by_time_.begin()->first <= target; by_time_.erase(by_time_.begin()))
    jobs.push_back({by_time_.begin()->second, &by_vessel_.at(by_time_.begin()->second)});
  std::ranges::sort(jobs, {}, &Job::id);
  constexpr std::size_t ledgers_per_job = 32;
  for_each_chunk(executor, jobs.size(), ledgers_per_job, [&](std::size_t first, std::size_t last) {
    for (Job& job : std::span(jobs).subspan(first, last - first))
      job.ledger->catch_up(system, target, job.id, job.events);
  });
  const auto known = std::ssize(events);
  for (const Job& job : jobs) {
    if (job.ledger->due() != Time::never()) by_time_.emplace(job.ledger->due(), job.id);
    events.insert(events.end(), job.events.begin(), job.events.end());
  }
  std::ranges::stable_sort(events.begin() + known, events.end(), {}, &Event::time);
}

}  // namespace periapse
