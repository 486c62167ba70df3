// The ground that a `Landscape` describes.
#pragma once

#include <vector>

#include "celestial/ground/craters.hpp"
#include "celestial/ground/noise.hpp"

namespace periapse {

/// height = profile(even waves + roughness x rough waves + craters + landmarks). The profile never
/// falls, so a bound on the sum is one on the height.
class StandIn final : public GroundModel {
 public:
  /// For a body of this radius, in m.
  StandIn(const Landscape& recipe, double radius);

  [[nodiscard]] Elevation at(Vec3 up) const override;
  [[nodiscard]] double ceiling(Vec3 up, double distance) const override;
  [[nodiscard]] double lowest() const override { return scale_ * heights_.front(); }
  [[nodiscard]] double highest() const override { return scale_ * heights_.back(); }

  [[nodiscard]] const CraterField& craters() const { return craters_; }

 private:
  struct Swell {
    Vec3 centre;
    double radius = 0;     // as a chord of the unit sphere
    double height = 0;     // m added to the sum in its middle
    double roughness = 0;  // added there too, so that a mountain is not a smooth mound
  };

  void add_landmarks(const Landscape& recipe);

  [[nodiscard]] Elevation roughness(const Elevation& province) const;
  [[nodiscard]] Elevation sum_at(Vec3 up) const;
  [[nodiscard]] Elevation profile(const Elevation& sum) const;
  /// The sum that the profile takes to `height`.
  [[nodiscard]] double sum_for(double height) const;

  Noise noise_;  // the even waves, the rough waves and the provinces
  std::vector<double> heights_;
  double scale_ = 1;  // of heights, on a body smaller than the recipe's
  double contrast_ = 0;
  CraterField craters_;
  std::vector<Swell> swells_;
};

}  // namespace periapse
