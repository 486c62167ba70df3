// What a map shows and from where, before anything is drawn. The origin is the focus.
#pragma once

#include <functional>

#include "charts/carried_path.hpp"
#include "periapse/charts.hpp"

namespace periapse {

/// A patch of the chosen vessel's trajectory.
struct MapPatch {
  Patch patch;
  Vec3 centre;
  bool is_ghost = false;   // drawn about where the body will be at the encounter, not where it is
  std::size_t number = 0;  // in the trajectory; the patches on both sides of a trim share one
  std::optional<Node> node = {};           // that ends it
  std::optional<Vec3> node_position = {};  // if not on this patch as drawn
  BodyId next_body = {};
  std::optional<CarriedPath> carried = {};  // for an encounter, so that it joins its neighbours

  /// Whether its node is too small to show in the path, as those between assists are.
  [[nodiscard]] bool ends_in_trim() const { return node && node->delta_v() < 0.5; }
  [[nodiscard]] ConicArc arc() const { return {patch.orbit.conic, centre, patch.start, patch.end}; }
  [[nodiscard]] Vec3 position_at(Time time) const {
    return carried ? carried->position_at(time)
                   : centre + patch.orbit.conic.state_at(time).position;
  }
};

/// Whose line an arc is.
struct MapTrack {
  std::variant<BodyId, VesselId> owner;
  BodyId body;       // that it goes round
  double reach = 0;  // m from that body, at most
  Vec3 centre = {};
  const MapPatch* patch = nullptr;  // for the chosen vessel
};

struct MapScene {
  const World& world;
  VesselId vessel = {};  // the chosen one; may be null
  BodyId frame = {};     // the body that the view is about
  Camera camera = {};
  std::vector<Vec3> centres = {};  // of the bodies, by index
  std::vector<MapPatch> patches = {};

  static Result<MapScene> create(const World& world, const MapOptions& options);

  [[nodiscard]] Vec3 centre_of(BodyId body) const { return centres[body.index()]; }
  [[nodiscard]] Vec3 position_of(const VesselStatus& status) const;

  /// The size on the screen of something `metres` across at `position`.
  [[nodiscard]] double pixels(double metres, Vec3 position) const;

  using RunVisitor = std::function<void(const MapTrack&, std::span<const LineVertex>)>;

  /// Visits each visible run of the bodies' orbits, of the present patches of at most
  /// `most_vessels` other vessels, and of the chosen vessel's patches.
  Result<Done> trace(const LineOptions& options, std::size_t most_vessels, Executor* executor,
                     const RunVisitor& visit) const;
};

/// Aims the camera of a scene whose options give no eye. With no focus either, it looks at the
/// middle of the trajectory instead of at the origin.
void frame_automatically(MapScene& scene, const MapOptions& options);

}  // namespace periapse
