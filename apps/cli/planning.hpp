#pragma once

#include "input.hpp"

namespace periapse::cli {

/// Changes the chosen vessel's nodes as the options ask.
void apply_plan(Scenario& scenario, const PlanOptions& options);

/// Whether the options ask for any new node.
bool asks_for_nodes(const PlanOptions& options);

}  // namespace periapse::cli
