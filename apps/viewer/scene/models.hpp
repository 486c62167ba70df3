// The meshes of a world's vessels. The world knows nothing of them: they are built and dropped on
// its changes, and the parts of one type share theirs.
#pragma once

#include "scene/scene.hpp"

namespace periapse::viewer {

struct Surface {
  Mesh mesh;
  Look look;
};

struct PartModel {
  Catalogue::Entry type;
  std::vector<Surface> surfaces;  // in the order of `for_each_shape`
  Bounds bounds;
};

/// What is drawn of a part beyond its type's shapes: a fairing's shell, an engine's shroud, or the
/// run of a strut.
struct Fitting {
  PartIndex part = 0;
  Pose pose;  // in the part's frame
  Surface surface;
  Vec3 scale = {1, 1, 1};
};

struct VesselModel {
  std::vector<std::shared_ptr<const PartModel>> parts;  // beside the craft's
  std::vector<Fitting> fittings;
  Vec3 middle;        // in the craft's frame
  double radius = 0;  // m round that
};

/// Shapes of unit size, for whatever is stretched to fit.
struct StockMeshes {
  Mesh rod;     // radius 1 and height 1, about its middle
  Mesh block;   // likewise, with sides of 1
  Mesh ball;    // radius 1
  Mesh canopy;  // a dome whose rim has radius 1 at z = 0
  Mesh plume;   // an open tube of radius 1, from z = 0 to -1

  Mesh stone;  // radius 1, in a few facets
  Mesh tree;   // a cone as large as the rod

  StockMeshes();
};

class Models {
 public:
  /// Starts afresh.
  void rebuild(const World& world);
  /// Call it after every advance.
  void follow(const World& world);

  /// Those with parts that are neither destroyed nor docked.
  [[nodiscard]] const std::map<VesselId, VesselModel>& vessels() const { return vessels_; }
  [[nodiscard]] const VesselModel* find(VesselId id) const;
  [[nodiscard]] std::size_t part_type_count() const { return types_.size(); }
  [[nodiscard]] const StockMeshes& stock() const { return stock_; }

 private:
  void refresh(const World& world, VesselId id);
  void forget_unused_types();
  std::shared_ptr<const PartModel> model_of(const Catalogue::Entry& type);

  StockMeshes stock_;
  std::map<VesselId, VesselModel> vessels_;
  std::map<const PartType*, std::shared_ptr<const PartModel>> types_;
};

/// Of a `StockMeshes::rod` that runs between two points.
Pose pose_between(Vec3 from, Vec3 to);

}  // namespace periapse::viewer
