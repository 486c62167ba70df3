#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace [[gnu::visibility("default")]] periapse {

/// Where parallel work runs. A game implements this on its own job system; results never depend on
/// how the jobs are scheduled.
class Executor {
 public:
  using Job = std::function<void(std::size_t index)>;

  virtual ~Executor() = default;

  /// Calls `job` once for each index below `count`, in any order and on any threads, and returns
  /// when all have finished.
  virtual void run(std::size_t count, const Job& job) = 0;
};

/// A pool of at most `threads` threads; 0 means one for each core, and 1 starts none.
std::shared_ptr<Executor> make_executor(int threads = 0);

}  // namespace periapse
