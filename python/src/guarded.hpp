#pragma once

#include <mutex>
#include <utility>

#include "gil.hpp"

namespace periapse_python {

/// A value that Python threads take turns at. Nobody waits for it while holding the GIL.
///
/// A task must run no Python code, and return nothing that points into the value. The lock is
/// recursive because a signal handler may use the value from within `allow_interrupt`.
template <class Value>
class Guarded {
 public:
  explicit Guarded(Value value) : value_(std::move(value)) {}

  /// For a task that is over at once: it keeps the GIL, unless it has to wait.
  template <class Task>
  auto use(const Task& task) {
    if (const std::unique_lock lock(mutex_, std::try_to_lock); lock) return task(value_);
    return work([&](Value& value, ReleasedGil&) { return task(value); });
  }

  template <class Task>
  auto work(const Task& task) {
    ReleasedGil released;
    std::unique_lock lock(mutex_, std::defer_lock);
    while (!lock.try_lock_for(ReleasedGil::patience)) released.allow_interrupt();
    return task(value_, released);
  }

 private:
  std::recursive_timed_mutex mutex_;
  Value value_;
};

}  // namespace periapse_python
