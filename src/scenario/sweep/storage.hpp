// What tells one sweep from another in a journal.
#pragma once

#include "scenario/sweep/plan.hpp"

namespace periapse {

struct Trait {
  std::string_view name;
  std::uint64_t digest = 0;
  bool is_added = false;  // a journal of release 1.0 lacks it
};

/// All that its results depend on, and not where its files lie.
Result<std::vector<Trait>> traits_of(const SweepPlan& plan);

/// With no landscapes, and with release 1.0's route for a craft's trip. None if that is no change.
std::optional<Sweep> as_in_first_release(const Sweep& sweep);

/// Whether a stored result is a success that release 1.0 claimed for a vessel that is not in orbit.
/// Its steps did not check themselves, so that may be a path into the ground, or a toppled lander.
bool is_unchecked_success(const CaseResult& result, std::string_view bytes);

}  // namespace periapse
