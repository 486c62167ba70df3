#pragma once

#include <functional>
#include <span>

#include "periapse/sweep.hpp"

namespace periapse {

/// Is given each case as it ends. False stops the rest.
using CaseReport = std::function<bool(CaseResult)>;

/// Gives the results of `Sweep::fly`, with the cases' vessels stepped side by side.
void fly_together(const Sweep& sweep, std::span<const std::size_t> indices,
                  const CaseReport& report);

}  // namespace periapse
