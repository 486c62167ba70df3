#pragma once

#include <vector>

#include "task.hpp"

namespace periapse::learning {

/// Many copies of one task, stepped together. No result depends on the executor.
class Arena {
 public:
  /// The caller's memory for one step, with a row for each world.
  struct Results {
    std::span<float> observations;
    std::span<double> rewards;
    std::span<bool> terminated;
    std::span<bool> truncated;
    std::span<bool> won;
  };

  Arena(const Task& task, std::size_t count, std::shared_ptr<Executor> executor);
  Arena(const Arena& other);
  Arena(Arena&& other) = default;

  [[nodiscard]] const TaskShape& shape() const { return shape_; }
  [[nodiscard]] std::size_t size() const { return slots_.size(); }
  [[nodiscard]] const World& world(std::size_t index) const { return slots_[index].task->world(); }
  [[nodiscard]] bool is_under_way(std::size_t index) const { return slots_[index].is_under_way; }

  /// Each world takes its action, which is clipped; or if it `restarts`, begins from its draws.
  /// One whose episode is not under way must restart.
  void step(std::span<const double> actions, std::span<const bool> restarts,
            std::span<const double> draws, const Results& results);

 private:
  /// A cache line each, so that threads share none.
  struct alignas(64) Slot {
    std::unique_ptr<Task> task;
    double score = 0;
    bool is_under_way = false;
  };

  void report(std::size_t index, bool is_first, const Results& results);

  TaskShape shape_;
  std::vector<Slot> slots_;
  std::shared_ptr<Executor> executor_;
};

}  // namespace periapse::learning
