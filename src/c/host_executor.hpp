#pragma once

#include "periapse/executor.hpp"
#include "periapse/periapse.h"

namespace periapse::c {

/// Runs jobs by the host's callback. What a job throws is carried round the host's code, and thrown
/// again on the calling thread.
class HostExecutor final : public Executor {
 public:
  explicit HostExecutor(const PeriapseExecutor& host) : host_(host) {}

  void run(std::size_t count, const Job& job) override;

 private:
  PeriapseExecutor host_;
};

}  // namespace periapse::c
