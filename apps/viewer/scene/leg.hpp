// The active vessel's trajectory, placed on the map.
#pragma once

#include "scene/scene.hpp"

namespace periapse::viewer {

/// One patch. A pass by a body that lies ahead is carried along with that body, so that it joins
/// the patches before and after it.
class Leg final : public Curve {
 public:
  /// `centre` is that of the carrier's parent, if there is a carrier.
  Leg(const Patch& patch, Vec3 centre, const Body* carrier)
      : patch_(patch), centre_(centre), carrier_(carrier) {}

  [[nodiscard]] const Patch& patch() const { return patch_; }
  [[nodiscard]] bool is_carried() const { return carrier_ != nullptr; }
  /// Of its body, and of the vessel, from the focus.
  [[nodiscard]] Vec3 centre_at(Time time) const;
  [[nodiscard]] Vec3 position_at(Time time) const;

  [[nodiscard]] Vec3 point(double parameter) const override;
  [[nodiscard]] double stray(double from, double to) const override;

 private:
  [[nodiscard]] Time time_at(double parameter) const {
    return patch_.start + (patch_.end - patch_.start) * parameter;
  }

  Patch patch_;
  Vec3 centre_;
  const Body* carrier_;
};

/// One for each patch.
std::vector<Leg> place_legs(const World& world, const Trajectory& trajectory,
                            const Observer& focus);

struct LegPoint {
  std::size_t leg = 0;
  Time time;
  double miss = infinity;  // px
};

/// The point of the legs that is nearest to a pixel, among those that no body hides.
LegPoint nearest_point(const Scene& scene, std::span<const Leg> legs, Pixel pixel);

}  // namespace periapse::viewer
