#pragma once

#include <pybind11/pybind11.h>

#include <chrono>
#include <exception>
#include <thread>

namespace periapse_python {

/// Lets other Python threads run for as long as it lives. Touch no Python object meanwhile.
class ReleasedGil {
 public:
  static constexpr std::chrono::duration<double> patience{0.05};  // between looks for a signal

  ReleasedGil() = default;
  ReleasedGil(const ReleasedGil&) = delete;
  ReleasedGil& operator=(const ReleasedGil&) = delete;
  ~ReleasedGil() { acquire(); }

  /// Call it often. Now and then it runs Python's signal handlers, and throws what they raise.
  void allow_interrupt() {
    if (Clock::now() - last_look_ < patience) return;
    acquire();
    const std::exception_ptr raised = PyErr_CheckSignals() != 0
                                          ? std::make_exception_ptr(pybind11::error_already_set())
                                          : nullptr;
    thread_ = PyEval_SaveThread();
    last_look_ = Clock::now();
    if (raised) std::rethrow_exception(raised);
  }

 private:
  using Clock = std::chrono::steady_clock;

  /// Before 3.14, an interpreter that is exiting unwinds any daemon thread that asks for the GIL,
  /// which would abort the process from a destructor. Such a thread waits for the end instead.
  void acquire() {
    try {
      PyEval_RestoreThread(thread_);
    } catch (...) {
      while (true) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }

  PyThreadState* thread_ = PyEval_SaveThread();
  Clock::time_point last_look_ = Clock::now();
};

template <class Work>
auto without_gil(const Work& work) {
  const ReleasedGil released;
  return work();
}

}  // namespace periapse_python
