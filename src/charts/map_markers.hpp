// The points of interest along the chosen vessel's trajectory, and the words for its patches.
#pragma once

#include "charts/canvas.hpp"
#include "charts/map_scene.hpp"

namespace periapse {

struct MapMarker {
  enum class Kind : std::uint8_t { node, impact, crossing, periapsis, apoapsis };

  Kind kind{};
  Vec3 position;
  std::string text;
  Colour colour;
  const MapPatch* patch = nullptr;

  static constexpr double radius = 7;  // px
  void draw(Canvas& canvas, Pixel at) const;
};

/// The most important first.
std::vector<MapMarker> markers_of(const MapScene& scene);

/// "Mun flyby, periapsis 30.0 km"
std::string caption_of(const System& system, const Patch& patch);

}  // namespace periapse
