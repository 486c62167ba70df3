#pragma once

#include <atomic>
#include <thread>
#include <vector>

#include "periapse/executor.hpp"

namespace periapse::testing {

/// A host's own executor, which deals jobs out last first. Unlike the system's build of oneTBB,
/// ThreadSanitizer can see through it, so tests named Threads use it.
class ThreadExecutor final : public Executor {
 public:
  explicit ThreadExecutor(std::size_t threads) : threads_(threads) {}

  void run(std::size_t count, const Job& job) override {
    std::atomic<std::size_t> taken = 0;
    std::vector<std::thread> workers(threads_);
    for (std::thread& worker : workers) {
      worker = std::thread([&] {
        for (std::size_t i = taken++; i < count; i = taken++) job(count - 1 - i);
      });
    }
    for (std::thread& worker : workers) worker.join();
  }

 private:
  std::size_t threads_;
};

}  // namespace periapse::testing
