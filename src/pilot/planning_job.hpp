// Planning that is spread over a pilot's ticks, so that none of them holds up a frame.
#pragma once

#include <cmath>
#include <limits>
#include <memory>
#include <mutex>

#include "core/task.hpp"
#include "pilot/cockpit.hpp"

namespace periapse {

/// Keep one in a step's memory. The answer, and the tick at which it comes, depend on the task
/// alone. So copies of a pilot share the work, and a snapshot finishes it and stores those two.
template <class Answer>
class PlanningJob {
 public:
  /// In s. Wait this long between calls of `poll`: one step, at the usual 50 a second.
  static constexpr double interval = 0.019;

  /// The units of `Work` that it does in that time.
  static double work_within(const World& world, double seconds) {
    return seconds / (std::ceil(interval / world.step()) * world.step()) * slice;
  }

  [[nodiscard]] bool is_running() const { return work_ != nullptr; }

  /// The task may refer to the world's system and its bodies, but to nothing else of the cockpit.
  void start(const Cockpit& cockpit, Task<Answer> task) {
    work_ = std::make_shared<SharedWork>();
    work_->system = cockpit.shared_system();
    work_->task.emplace(std::move(task));
    polls_ = 0;
  }

  /// Does one slice of the work. With the answer, the job stops running.
  std::optional<Answer> poll() {
    std::optional<Answer> answer = work_->answer_after(++polls_);
    if (answer) work_.reset();
    return answer;
  }

  template <class Field>
  friend void persist(Field& field, PlanningJob& it) {
    std::optional<Answer> answer;
    int polls_left = 0;
    if (!Field::is_reader && it.work_) {
      answer = it.work_->answer_after(std::numeric_limits<int>::max());
      polls_left = it.work_->slices - it.polls_;
    }
    field("answer", answer);
    field("polls_left", polls_left);
    if (Field::is_reader && answer) {
      it.work_ = std::make_shared<SharedWork>();
      it.work_->answer = std::move(answer);
      it.work_->slices = polls_left;
    }
  }

 private:
  static constexpr double slice = 2000;  // units of `Work`

  struct SharedWork {
    std::mutex mutex;
    std::shared_ptr<const System> system;
    std::optional<Task<Answer>> task;
    std::optional<Answer> answer;
    int slices = 0;  // that have been run

    std::optional<Answer> answer_after(int polls) {
      const std::scoped_lock lock(mutex);
      for (; task && slices < polls; ++slices) {
        answer = task->run_for(slice);
        if (answer) task.reset();
      }
      return slices <= polls ? answer : std::nullopt;
    }
  };

  std::shared_ptr<SharedWork> work_;
  int polls_ = 0;
};

}  // namespace periapse
