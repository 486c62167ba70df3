// Gathers results from any threads, and keeps them in the journal.
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

#include "core/parallel.hpp"
#include "periapse/files.hpp"
#include "periapse/maps.hpp"
#include "scenario/sweep/flight.hpp"
#include "scenario/sweep/journal.hpp"
#include "scenario/sweep/table.hpp"

namespace periapse {

struct SweepRunState {
  explicit SweepRunState(Sweep own) : sweep(std::move(own)) {}

  Result<Done> add(CaseResult result) {
    const std::size_t index = result.index;
    if (index >= sweep.size()) return Error{fmt::format("the sweep has no case {}", index)};
    const std::scoped_lock lock(mutex);
    if (results.contains(index)) return Done{};
    return catch_refusal([&] {
      if (journal) journal->append(result);
      results.emplace(index, std::move(result));
      return Done{};
    });
  }

  Sweep sweep;
  bool is_migrated = false;  // so it is not the sweep that the caller holds
  std::mutex mutex;          // for the rest
  std::map<std::size_t, CaseResult> results;
  std::optional<Journal> journal;
};

SweepRun::SweepRun(std::unique_ptr<SweepRunState> state) : state_(std::move(state)) {}
SweepRun::SweepRun(SweepRun&& other) noexcept = default;
SweepRun& SweepRun::operator=(SweepRun&& other) noexcept = default;
SweepRun::~SweepRun() = default;

std::optional<Sweep> sweep_for_old_journal(const Sweep& sweep, const std::string& journal) {
  return is_journal_of_first_release(journal) ? as_in_first_release(sweep) : std::nullopt;
}

Result<SweepRun> SweepRun::open(const Sweep& sweep, const std::string& journal, bool force) {
  return catch_refusal([&] {
    const std::optional<Sweep> old = sweep_for_old_journal(sweep, journal);
    auto state = std::make_unique<SweepRunState>(old.value_or(sweep));
    state->is_migrated = old.has_value();
    if (!journal.empty()) {
      value_or_refuse(check_output(journal, OutputKind::journal, sweep.inputs(), force), journal);
      const std::vector<Trait> traits = value_or_refuse(traits_of(*state->sweep.plan_), journal);
      state->journal.emplace(journal, traits).replay([&](CaseResult result) {
        const std::size_t index = result.index;
        if (index < sweep.size()) state->results.emplace(index, std::move(result));
      });
    }
    return SweepRun(std::move(state));
  });
}

std::vector<std::size_t> SweepRun::remaining() const {
  const std::scoped_lock lock(state_->mutex);
  std::vector<std::size_t> indices;
  const std::size_t count = state_->sweep.size();
  for (std::size_t index = 0; index < count; ++index) {
    if (!state_->results.contains(index)) indices.push_back(index);
  }
  return indices;
}

Result<Done> SweepRun::add(CaseResult result) {
  if (state_->is_migrated) {
    return Error{
        "the journal's cases were flown as release 1.0 flew them; open and fly the sweep that "
        "sweep_for_old_journal gives"};
  }
  return state_->add(std::move(result));
}

Result<Done> SweepRun::fly(Executor& executor, const Watcher& watcher) {
  const std::vector<std::size_t> indices = remaining();
  std::atomic<std::size_t> taken = 0;  // so that cases start in order, however jobs are dealt
  std::atomic<bool> is_stopped = false;
  std::mutex mutex;  // for the two below, and the watcher
  std::size_t flown = 0;
  Result<Done> outcome = Done{};
  const auto report = [&](CaseResult result) {
    const Result<Done> added = state_->add(std::move(result));
    const std::scoped_lock lock(mutex);
    if (!added) outcome = added;
    if (!added || (watcher && !watcher(++flown))) is_stopped = true;
    return !is_stopped;
  };
  // As many as fill the SIMD lanes, unless that would leave cores idle.
  const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
  const std::size_t batch = std::clamp<std::size_t>(indices.size() / (2 * cores), 1, 8);
  executor.run(chunk_count(indices.size(), batch), [&](std::size_t /*job*/) {
    if (is_stopped) return;
    const std::span rest = std::span(indices).subspan(taken.fetch_add(batch));
    fly_together(state_->sweep, rest.first(std::min(batch, rest.size())), report);
  });
  return outcome;
}

SweepTable SweepRun::table() const {
  const std::scoped_lock lock(state_->mutex);
  return tabulate(*state_->sweep.plan_, state_->results);
}

}  // namespace periapse
