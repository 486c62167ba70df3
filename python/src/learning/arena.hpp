#pragma once

#include <vector>

#include "task.hpp"

namespace periapse::learning {

/// Many worlds of one task, stepped together. No result depends on the executor. A world's
/// `index` must be under `size`.
class Arena {
 public:
  /// The caller's memory for what is read. `values` has the task's rows, then the score and then
  /// the action, each with a column for each world. `flags` has the task's rows that are not zero,
  /// then whether a limit is passed and whether time is up. `observations` has a row for each
  /// world.
  struct Sheet {
    std::span<double> values;
    std::span<bool> flags;
    std::span<float> observations;
  };

  Arena(Task task, World start, std::size_t count, std::shared_ptr<Executor> executor);

  [[nodiscard]] const Task& task() const { return task_; }
  [[nodiscard]] std::size_t size() const { return is_new_.size(); }
  [[nodiscard]] Episode& episode(std::size_t index) { return episodes_[index]; }

  /// Starts an episode, from `world` or else the task's own. The draws, from -1 to 1, are for the
  /// agent's starts and then the target's. The world sits out the next `step`.
  void begin(std::size_t index, std::span<const double> draws, std::optional<World> world);
  /// Each world takes its row of each set of actions, which are clipped in place, and is read.
  void step(std::span<double> actions, std::span<double> target_actions, const Sheet& sheet);
  /// In each chosen world, the agent's controls are let go until it rests, for at most `duration`.
  /// Those are read again, but for the action.
  void settle(std::span<const bool> chosen, double duration, const Sheet& sheet);
  /// Reads every world as it is, and lets none sit out the next `step`.
  void read(const Sheet& sheet);

 private:
  void command(World& world, const Bearing& vessel, const Mapping<Orders>& mapping,
               std::span<const double> action) const;
  void take_in(Episode& episode, std::span<const Event> events) const;
  void advance(std::span<Episode* const> episodes) const;
  void step_some(std::size_t first, std::size_t last, std::span<const double> actions,
                 std::span<const double> target_actions, const Sheet& sheet);
  void read_some(std::size_t first, std::size_t last, const Sheet& sheet);
  void weigh_up(std::size_t first, std::size_t last, const Sheet& sheet) const;

  Task task_;
  World start_;
  std::vector<Episode> episodes_;
  std::vector<char> is_new_;  // not bits, which threads could not write apart
  bool is_backward_ = false;
  std::shared_ptr<Executor> executor_;
};

}  // namespace periapse::learning
