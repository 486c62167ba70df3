#include "c/host_executor.hpp"

#include <atomic>
#include <exception>

namespace periapse::c {
namespace {

struct Batch {
  const Executor::Job* job;
  std::atomic<bool> has_failed = false;
  std::exception_ptr first_failure = {};
};

void run_job(void* context, std::size_t index) noexcept {
  Batch& batch = *static_cast<Batch*>(context);
  try {
    (*batch.job)(index);
  } catch (...) {
    if (!batch.has_failed.exchange(true)) batch.first_failure = std::current_exception();
  }
}

}  // namespace

void HostExecutor::run(std::size_t count, const Job& job) {
  Batch batch{&job};
  host_.run(host_.context, count, run_job, &batch);
  if (batch.first_failure) std::rethrow_exception(batch.first_failure);
}

}  // namespace periapse::c
