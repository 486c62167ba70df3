// Vessels as they are now: their parts, doors, plumes and canopies.
#pragma once

#include "scene/models.hpp"

namespace periapse::viewer {

/// An overlay's colours for one vessel. A part whose ink is not opaque is drawn as glass.
struct Repaint {
  VesselId vessel = {};
  std::vector<Ink> inks = {};  // by part
};

/// All that are big enough to see, with their tethers.
void add_vessels(Scene& scene, const World& world, const Models& models, const Repaint& repaint);

}  // namespace periapse::viewer
