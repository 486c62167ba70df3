// A control surface's settings, as the game's sliders have them.
#pragma once

#include "services/views.hpp"

namespace periapse::krpc {

/// In percent of its range, up to 150.
double authority_limiter(const PartView& it);
void set_authority_limiter(const PartView& it, double percent);

/// In degrees, either way.
double deploy_limit(const PartType& type);

}  // namespace periapse::krpc
