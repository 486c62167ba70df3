#pragma once

#include "charts/craft_model.hpp"
#include "charts/scene_view.hpp"
#include "periapse/world.hpp"

namespace periapse {

/// As `World::vessel`, but a wreck has turned with its body since the moment of its impact.
VesselStatus status_in_scene(const World& world, VesselId id);

/// A vessel's parts and plumes, ready to be drawn in any view of a scene.
class SceneVessel {
 public:
  SceneVessel(const World& world, VesselId id, const Observer& observer);

  /// Of its centre of mass, from the observer.
  [[nodiscard]] Vec3 position() const { return position_; }
  /// In m from there to its furthest point; 0 for a bare object.
  [[nodiscard]] double reach() const { return reach_; }

  void draw(Canvas& canvas, const SceneView& view) const;

 private:
  struct Jet {
    Vec3 mouth;
    Vec3 span;      // from the mouth to the tip of the plume
    double radius;  // m, at the mouth
    Colour colour;
  };

  void find_jets(const World& world, const VesselStatus& vessel);
  [[nodiscard]] Box outline_in(const SceneView& view) const;
  [[nodiscard]] Vec3 colour_at(const Raster& raster, int x, int y) const;
  [[nodiscard]] Canvas::Image paint(const SceneView& view, const Box& outline) const;

  Vec3 position_;
  Pose pose_;
  double reach_ = 0;
  bool is_wreck_ = false;
  std::vector<CraftModel::Piece> pieces_;
  std::vector<Jet> jets_;
};

}  // namespace periapse
