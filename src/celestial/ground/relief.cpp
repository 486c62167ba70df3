#include "celestial/ground/relief.hpp"

#include <algorithm>
#include <utility>

#include "celestial/ground/height_field.hpp"
#include "celestial/ground/levelled_ground.hpp"
#include "celestial/ground/pulled_ground.hpp"
#include "celestial/ground/stand_in.hpp"
#include "celestial/spin.hpp"

namespace periapse {
namespace {

class SmoothGround final : public GroundModel {
 public:
  [[nodiscard]] Elevation at(Vec3 /*up*/) const override { return {}; }
  [[nodiscard]] double ceiling(Vec3 /*up*/, double /*distance*/) const override { return 0; }
  [[nodiscard]] double lowest() const override { return 0; }
  [[nodiscard]] double highest() const override { return 0; }
};

}  // namespace

Relief::Relief(const BodyProperties& body)
    : radius_(body.radius), has_ocean_(body.terrain.has_ocean) {
  const Terrain& terrain = body.terrain;
  is_smooth_ = !terrain.is_solid || (!terrain.model && !terrain.map && !terrain.landscape);
  if (is_smooth_) {
    set_model(std::make_shared<SmoothGround>());
  } else if (terrain.model) {
    set_model(terrain.model);
  } else if (terrain.map) {
    set_model(std::make_shared<HeightField>(terrain.map));
  } else {
    stand_in_ = std::make_shared<StandIn>(*terrain.landscape, radius_);
    set_model(stand_in_);
    if (radius_ >= terrain.landscape->radius) add(terrain.landscape->level);
  }
  add(terrain.level);
}

void Relief::set_model(std::shared_ptr<const GroundModel> model) {
  model_ = std::move(model);
  highest_ = std::max(0.0, model_->highest());
}

void Relief::add(std::span<const LevelGround> level) {
  if (level.empty()) return;
  const auto levelled = levelled_ ? std::make_shared<LevelledGround>(*levelled_)
                                  : std::make_shared<LevelledGround>(model_, radius_);
  levelled->add(level);
  levelled_ = levelled;
  set_model(levelled);
}

void Relief::pull(const LevelGround& site, Vec3 normal) {
  const auto pulled = pulled_ ? std::make_shared<PulledGround>(*pulled_)
                              : std::make_shared<PulledGround>(model_, radius_, has_ocean_);
  const Vec3 up = direction_of(site.latitude, site.longitude);
  const Vec3 gradient = (up - normal / dot(normal, up)) * (radius_ + site.altitude);
  pulled->add(up, {site.altitude, gradient}, site.radius,
              levelled_ ? levelled_->room_at(up) : infinity);
  pulled_ = pulled;
  set_model(pulled);
}

GroundSample Relief::at(Vec3 body_fixed_position) const {
  const Vec3 up = normalized(body_fixed_position, {0, 0, 1});
  const Elevation ground = model_->at(up);
  if (ground.gradient == Vec3{}) return {ground.height, up};
  return {ground.height, normalized(up * (radius_ + ground.height) - ground.gradient)};
}

double Relief::ceiling(Vec3 body_fixed_position, double distance) const {
  return model_->ceiling(normalized(body_fixed_position, {0, 0, 1}), distance / radius_);
}

bool Relief::is_in_large_crater(Vec3 up) const {
  return stand_in_ && stand_in_->craters().is_in_large_crater(up);
}

}  // namespace periapse
