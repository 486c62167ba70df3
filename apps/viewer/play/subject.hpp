#pragma once

#include <string>

#include "periapse/console.hpp"
#include "periapse/world.hpp"

namespace periapse::viewer {

/// Something to look at or aim for.
using Subject = Target;

// For these two, the subject must be a body or a vessel.
Observer observer_at(const World& world, const Subject& subject);
/// From the focus.
Vec3 position_of(const World& world, const Subject& subject, const Observer& focus);
/// Made fit to show.
std::string name_of(const World& world, const Subject& subject);

}  // namespace periapse::viewer
