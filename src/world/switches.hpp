// Working one thing in one part.
#pragma once

#include "periapse/craft.hpp"

namespace periapse {

/// Returns why it cannot be done, or else nothing.
std::string deploy(Part& part, bool deployed, bool is_shielded);

/// A solid motor stays lit.
void set_ignited(Part& part, bool ignited);

/// What an action works in a part of this type; never `Switch::main`.
Switch target_of(const Action& action, const PartType& type);

/// Does all but let go, which is the vessel's to do. What the part lacks is passed over.
void perform(const Action& action, Part& part, bool is_shielded);

}  // namespace periapse
