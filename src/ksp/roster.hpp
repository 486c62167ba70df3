// The kerbals of a save, by name.
#pragma once

#include <map>
#include <string>

#include "io/config_node.hpp"
#include "periapse/resources.hpp"

namespace periapse::ksp {

using Roster = std::map<std::string, CrewMember, std::less<>>;

/// From a save's GAME node.
Roster read_roster(const ConfigNode& game);

}  // namespace periapse::ksp
