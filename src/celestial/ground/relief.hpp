// The solid surface of a body: its own ground, with level sites set into it, and pulled to the
// vessels that were put on it.
#pragma once

#include <memory>
#include <span>

#include "periapse/system.hpp"

namespace periapse {

class LevelledGround;
class PulledGround;
class StandIn;

struct GroundSample {
  double height = 0;  // m above the radius
  Vec3 normal;        // unit, body-fixed
};

/// A continuous surface. Copies share their data, and none refers to the body.
class Relief {
 public:
  explicit Relief(const BodyProperties& body);

  /// Sites lie under pulls, so they must all be added first.
  void add(const LevelGround& site) { add(std::span(&site, 1)); }
  void add(std::span<const LevelGround> level);
  /// Draws the ground smoothly to a disc that is tilted to a body-fixed normal.
  void pull(const LevelGround& site, Vec3 normal);

  /// The ground straight above or below a point.
  [[nodiscard]] GroundSample at(Vec3 body_fixed_position) const;
  /// No ground is higher than this within `distance` m of a point, along the body's sphere.
  [[nodiscard]] double ceiling(Vec3 body_fixed_position, double distance) const;
  /// No height is above this, which is at least 0.
  [[nodiscard]] double highest() const { return highest_; }
  /// Whether it is the sphere, but for its level sites.
  [[nodiscard]] bool is_smooth() const { return is_smooth_; }
  [[nodiscard]] bool is_in_large_crater(Vec3 up) const;

  /// Another object whenever the surface has changed.
  [[nodiscard]] const std::shared_ptr<const GroundModel>& model() const { return model_; }

 private:
  void set_model(std::shared_ptr<const GroundModel> model);

  double radius_ = 1;  // m
  double highest_ = 0;
  bool has_ocean_ = false;
  bool is_smooth_ = true;
  std::shared_ptr<const GroundModel> model_;  // the topmost of these layers
  std::shared_ptr<const StandIn> stand_in_;
  std::shared_ptr<const LevelledGround> levelled_;
  std::shared_ptr<const PulledGround> pulled_;
};

}  // namespace periapse
