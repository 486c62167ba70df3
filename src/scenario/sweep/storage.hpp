// What tells one sweep from another in a journal.
#pragma once

#include "scenario/sweep/plan.hpp"

namespace periapse {

struct Trait {
  std::string_view name;
  std::uint64_t digest = 0;
};

/// All that its results depend on, and not where its files lie.
Result<std::vector<Trait>> traits_of(const SweepPlan& plan);

}  // namespace periapse
