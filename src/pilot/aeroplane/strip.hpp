// Ground to land on: the runway, or a stretch of open country.
#pragma once

#include <memory>
#include <vector>

#include "core/task.hpp"
#include "periapse/system.hpp"
#include "pilot/local_map.hpp"

namespace periapse::aeroplane {

struct Strip {
  LocalMap map;          // from the place to touch down, with x the way to land
  double elevation = 0;  // m, there
  bool is_runway = false;
  double mark = 0;  // m along it at which to stop; 0 for as soon as it can
};

/// From the point where aircraft start, eastward.
Strip runway_strip(const Body& body, const SurfacePoint& start);
/// The same runway, from its other end.
Strip reversed(const Strip& runway);
/// In m from a point of its map to the paving; 0 on it.
double distance_off_runway(Vec3 point);

/// Judges ground for an aircraft that needs `length` m from its aim to a stop.
class StripSurvey {
 public:
  StripSurvey(const Body& body, std::shared_ptr<const GroundModel> ground, double length)
      : body_(&body), ground_(std::move(ground)), length_(length) {}

  /// The few smoothest that end at a place, or `berth` m to one side of it, from the best down.
  /// Places are unit vectors.
  [[nodiscard]] std::vector<Strip> ending_at(Vec3 place, double berth) const;
  /// The smoothest that starts within `reach` m of any of the places. The sea is the last resort.
  [[nodiscard]] static Task<Strip> search(StripSurvey survey, std::vector<Vec3> places,
                                          double reach);

 private:
  [[nodiscard]] Strip strip_from(Vec3 start, Vec3 along) const;
  /// As a grade. It stops counting once that passes `bound`.
  [[nodiscard]] double roughness(const Strip& strip, double bound) const;

  const Body* body_;
  std::shared_ptr<const GroundModel> ground_;
  double length_;
};

void persist(auto& field, Strip& it) {
  field("map", it.map);
  field("elevation", it.elevation);
  field("is_runway", it.is_runway);
  field("mark", it.mark);
}

}  // namespace periapse::aeroplane
