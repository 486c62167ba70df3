// What a vessel's wheels can do, as it stands on them.
#pragma once

#include "periapse/craft.hpp"
#include "periapse/result.hpp"

namespace periapse::rover {

struct Chassis {
  Vec3 forward;            // in the craft's frame: the way that a positive throttle drives it
  Vec3 up;                 // likewise
  double drive_force = 0;  // N at full throttle
  double top_speed = 0;    // m/s
  double curvature = 0;    // 1/m of its track, at full lock and a crawl
  double side_grade = 0;   // the slope, as a tangent, on which it would roll over
  double end_grade = 0;    // and on which it would pitch over
  double reach = 0;        // m from its centre of mass

  /// As a tangent: the steepest slope that it is safe on, and can climb.
  [[nodiscard]] double steepest_grade(double weight) const;
};

bool is_road_wheel(const Part& part);

/// `normal` is that of the ground, in the craft's frame. The error says why it cannot drive.
Result<Chassis> survey_chassis(const Craft& craft, Vec3 normal);

/// The lowest part that is no wheel, if that touches the ground; or else null. The centre of mass
/// is `height` m from the ground, along its `normal`.
const Part* grounded_hull(const Craft& craft, Vec3 normal, double height);

void persist(auto& field, Chassis& it) {
  field("forward", it.forward);
  field("up", it.up);
  field("drive_force", it.drive_force);
  field("top_speed", it.top_speed);
  field("curvature", it.curvature);
  field("side_grade", it.side_grade);
  field("end_grade", it.end_grade);
  field("reach", it.reach);
}

}  // namespace periapse::rover
