#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>

#include "periapse/executor.hpp"

namespace periapse {

constexpr std::size_t chunk_count(std::size_t count, std::size_t grain) {
  return (count + grain - 1) / grain;
}

/// Calls `work(first, last)` on consecutive chunks of `grain` items. The chunks do not depend on
/// the executor, which may be null, and nothing is allocated.
template <class Work>
void for_each_chunk(Executor* executor, std::size_t count, std::size_t grain, const Work& work) {
  const std::size_t chunks = chunk_count(count, grain);
  const auto job = [&](std::size_t chunk) {
    work(chunk * grain, std::min(count, (chunk + 1) * grain));
  };
  if (executor != nullptr && chunks > 1) {
    executor->run(chunks, std::cref(job));
  } else {
    for (std::size_t chunk = 0; chunk < chunks; ++chunk) job(chunk);
  }
}

}  // namespace periapse
