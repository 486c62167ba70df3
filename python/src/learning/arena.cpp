#include "arena.hpp"

#include <array>

namespace periapse::learning {
namespace {

constexpr std::size_t most_actions = 6;

void take_action(Task& task, std::span<const double> action) {
  std::array<double, most_actions> clipped{};
  std::ranges::transform(action, clipped.begin(),
                         [](double number) { return std::clamp(number, -1.0, 1.0); });
  task.act(clipped);
}

}  // namespace

Arena::Arena(const Task& task, std::size_t count, std::shared_ptr<Executor> executor)
    : shape_(task.shape()), slots_(count), executor_(std::move(executor)) {
  for (Slot& slot : slots_) slot.task = task.clone();
}

Arena::Arena(const Arena& other) : shape_(other.shape_), executor_(other.executor_) {
  slots_.reserve(other.size());
  for (const Slot& slot : other.slots_)
    slots_.push_back({slot.task->clone(), slot.score, slot.is_under_way});
}

void Arena::step(std::span<const double> actions, std::span<const bool> restarts,
                 std::span<const double> draws, const Results& results) {
  executor_->run(size(), [&](std::size_t index) {
    Task& task = *slots_[index].task;
    if (restarts[index]) {
      task.begin(draws.subspan(index * shape_.draws, shape_.draws));
    } else {
      take_action(task, actions.subspan(index * shape_.actions, shape_.actions));
    }
    report(index, restarts[index], results);
  });
}

void Arena::report(std::size_t index, bool is_first, const Results& results) {
  Slot& slot = slots_[index];
  const Standing standing = slot.task->observe(
      results.observations.subspan(index * shape_.observations, shape_.observations));
  const bool is_late = slot.task->world().time() >= Time(shape_.time_limit);
  results.rewards[index] = is_first ? 0 : standing.score - slot.score;
  results.terminated[index] = standing.is_over;
  results.truncated[index] = is_late && !standing.is_over;
  results.won[index] = standing.is_won;
  slot.score = standing.score;
  slot.is_under_way = !standing.is_over && !is_late;
}

}  // namespace periapse::learning
