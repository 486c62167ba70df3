// What the page's own panels show of a viewer, as JSON.
#pragma once

#include <string>

#include "viewer.hpp"

namespace periapse::web {

/// What was opened: its warnings, its vessels and its bodies.
std::string contents_of(const viewer::Viewer& viewer);

/// What changes from frame to frame: the view, the clock, the active vessel and its pilot.
std::string status_of(viewer::Viewer& viewer);

}  // namespace periapse::web
