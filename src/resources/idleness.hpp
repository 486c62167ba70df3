#pragma once

#include <set>
#include <string>

#include "periapse/craft.hpp"

namespace periapse {

/// A sentence for each reason why a converter or a drill that is on could never work as it is
/// built.
std::set<std::string> causes_of_idleness(const Craft& craft);

}  // namespace periapse
