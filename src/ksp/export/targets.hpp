#pragma once

#include <map>
#include <string>

#include "io/config_draft.hpp"
#include "periapse/system.hpp"

namespace periapse::ksp {

/// From the `pid` of each vessel that is gone to that of the one it has docked with, or to nothing.
using Successors = std::map<std::string, std::string, std::less<>>;

/// Points a VESSEL's target at the vessel that carries it now, or drops one that is no more.
void follow_target(Draft& vessel, const Successors& successors);

void target_body(Draft& vessel, const Body& body);
void target_vessel(Draft& vessel, std::string_view pid);

}  // namespace periapse::ksp
