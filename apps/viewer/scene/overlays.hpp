// What the engine makes of a vessel, drawn over it.
#pragma once

#include "scene/vessels.hpp"

namespace periapse::viewer {

struct Overlays {
  bool drag = false;
  bool faces = false;
  bool shielded = false;
  bool regions = false;
  bool vertices = false;
  bool timing = false;
  bool keys = false;
};

struct OverlayName {
  const char* name;
  const char* title;
  bool Overlays::* is_on;
};

inline constexpr std::array<OverlayName, 7> overlay_names = {{
    {"drag", "Drag on each part", &Overlays::drag},
    {"faces", "Exposed faces", &Overlays::faces},
    {"shielded", "Shielded parts", &Overlays::shielded},
    {"regions", "Regions and contacts", &Overlays::regions},
    {"vertices", "Tessellation vertices", &Overlays::vertices},
    {"timing", "Frame time by system", &Overlays::timing},
    {"keys", "Keys", &Overlays::keys},
}};

/// The figures for the legends.
struct Findings {
  struct Drag {
    std::string part;
    double force = 0;  // N
  };

  Repaint repaint;
  double total_drag = 0;     // N
  std::vector<Drag> worst;   // the few parts with the most
  double exposed_share = 0;  // of the area of all faces
  std::size_t shielded = 0;
  std::size_t contacts = 0;
};

inline constexpr Colour shielded_colour{84, 214, 140};
inline constexpr Colour sensor_colour{80, 200, 255};
inline constexpr Colour exhaust_colour{255, 150, 60};
inline constexpr Colour trigger_colour{200, 130, 255};
inline constexpr Colour contact_colour{255, 70, 110};

Findings add_overlays(Scene& scene, const World& world, const Models& models, VesselId id,
                      const Overlays& overlays);

}  // namespace periapse::viewer
