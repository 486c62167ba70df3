#include "periapse/executor.hpp"

#ifndef PERIAPSE_NO_THREADS
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#endif

#include <algorithm>

namespace periapse {
namespace {

class SerialExecutor final : public Executor {
 public:
  void run(std::size_t count, const Job& job) override {
    for (std::size_t index = 0; index < count; ++index) job(index);
  }
};

#ifndef PERIAPSE_NO_THREADS
class PoolExecutor final : public Executor {
 public:
  explicit PoolExecutor(int threads) : arena_(threads) {}

  void run(std::size_t count, const Job& job) override {
    arena_.execute([&] { tbb::parallel_for(std::size_t{0}, count, job); });
  }

 private:
  tbb::task_arena arena_;
};
#endif

}  // namespace

std::shared_ptr<Executor> make_executor([[maybe_unused]] int threads) {
#ifndef PERIAPSE_NO_THREADS
  if (threads != 1) {
    const int cores = tbb::info::default_concurrency();
    return std::make_shared<PoolExecutor>(threads > 0 ? std::min(threads, cores) : cores);
  }
#endif
  return std::make_shared<SerialExecutor>();
}

}  // namespace periapse
