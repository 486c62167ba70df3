#pragma once

#include "input.hpp"
#include "json.hpp"

namespace periapse::cli {

/// Changes the chosen vessel's nodes as the options ask.
void apply_plan(Scenario& scenario, const PlanOptions& options);

/// The bodies that `--via` names.
std::vector<BodyId> find_assists(const System& system, const std::vector<std::string>& names);

void write_node(Json& json, const Node& node);

/// Whether the options ask for any new node.
bool asks_for_nodes(const PlanOptions& options);

}  // namespace periapse::cli
