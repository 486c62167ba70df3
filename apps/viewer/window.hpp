#pragma once

#include "viewer.hpp"

namespace periapse::viewer {

/// Opens a window on the viewer, and returns once that is closed.
void run_window(Viewer& viewer, Size size);

}  // namespace periapse::viewer
