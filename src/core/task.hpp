// A long computation that can be run a slice at a time.
//
// Its work is counted and never timed, so it pauses at the same places on every machine.
#pragma once

#include <coroutine>
#include <optional>
#include <utility>

namespace periapse {

/// What a task and the tasks that it awaits have in common.
struct TaskSlice {
  double work_left = 0;
  std::coroutine_handle<> next;  // the innermost task
};

/// `co_await Work(40)` counts 40 units, each about a microsecond, and may pause the task there.
class Work {
 public:
  explicit Work(double units) : units_(units) {}

  [[nodiscard]] static bool await_ready() { return false; }
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> task) const {
    task.promise().slice->work_left -= units_;
  }
  static void await_resume() {}

 private:
  double units_;
};

/// A coroutine that does nothing until it is run or awaited. It outlives the call that makes it, so
/// the outermost task takes its arguments by value. GCC 12 destroys a temporary aggregate or lambda
/// twice if it is an argument within a `co_await`: name it first.
template <class Value>
class [[nodiscard]] Task {
 public:
  struct promise_type {  // NOLINT(readability-identifier-naming): the language's name
    TaskSlice own_slice;
    TaskSlice* slice = &own_slice;
    std::coroutine_handle<> caller;
    std::optional<Value> value;

    promise_type() = default;
    Task get_return_object() {
      const auto handle = std::coroutine_handle<promise_type>::from_promise(*this);
      own_slice.next = handle;
      return Task(handle);
    }
    static std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept {
      slice->next = caller;
      return {};
    }
    void return_value(Value result) { value.emplace(std::move(result)); }
    static void unhandled_exception() { throw; }
  };

  Task(Task&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (handle_) handle_.destroy();
  }

  /// Runs until it has counted `work` units. Returns its value once it has ended; call it no more.
  std::optional<Value> run_for(double work) {
    TaskSlice& slice = handle_.promise().own_slice;
    slice.work_left = work;
    // Every pause comes back to this loop, so the stack stays shallow without tail calls.
    while (slice.next && slice.work_left > 0) slice.next.resume();
    return std::move(handle_.promise().value);
  }
  Value finish() && {
    const TaskSlice& slice = handle_.promise().own_slice;
    while (slice.next) slice.next.resume();
    return await_resume();
  }

  [[nodiscard]] static bool await_ready() { return false; }
  template <class Promise>
  void await_suspend(std::coroutine_handle<Promise> caller) {
    promise_type& promise = handle_.promise();
    promise.caller = caller;
    promise.slice = caller.promise().slice;
    promise.slice->next = handle_;
  }
  Value await_resume() {
    // NOLINTNEXTLINE(bugprone-unchecked-optional-access): it has returned
    return std::move(*handle_.promise().value);
  }

 private:
  explicit Task(std::coroutine_handle<promise_type> handle) : handle_(handle) {}

  std::coroutine_handle<promise_type> handle_;
};

}  // namespace periapse
