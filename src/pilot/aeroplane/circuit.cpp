// The paths of Dubins, American Journal of Mathematics 79 (1957), that are a turn, a straight and a
// turn. Where they join the centre line is free, and so a glider that is high flies a longer
// downwind leg, or a whole lap.
#include "pilot/aeroplane/circuit.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/elementary.hpp"

namespace periapse::aeroplane {
namespace {

Vec3 left_of(double heading) {
  const auto [sin, cos] = elementary::sin_cos(heading);
  return {-sin, cos, 0};
}

MapPose after_turn(const MapPose& pose, double radius, double arc) {
  const double heading = pose.heading + arc / radius;
  return {pose.point + (left_of(pose.heading) - left_of(heading)) * radius, heading};
}

/// With t along the straight and n to its left, the centres are apart by
/// straight t + (last_radius - first_radius) n.
std::optional<Circuit> join(const MapPose& start, double first_radius, double last_radius,
                            double final) {
  const Vec3 apart =
      Vec3{-final, last_radius, 0} - (start.point + left_of(start.heading) * first_radius);
  const double offset = last_radius - first_radius;
  const double square = dot(apart, apart) - offset * offset;
  if (!(square >= 0)) return std::nullopt;
  const double straight = std::sqrt(square);
  const double heading = elementary::atan2(apart.y, apart.x) - elementary::atan2(offset, straight);
  const auto arc = [](double radius, double turn) {
    return std::abs(radius) * elementary::wrap_positive(radius > 0 ? turn : -turn);
  };
  return Circuit{start,    first_radius, arc(first_radius, heading - start.heading),
                 straight, last_radius,  arc(last_radius, -heading),
                 final};
}

}  // namespace

MapPose Circuit::pose_at(double distance) const {
  if (distance >= length() - final) return {{distance - length(), 0, 0}};
  MapPose pose = after_turn(start, first_radius, std::min(distance, first_turn));
  const Vec3 left = left_of(pose.heading);
  pose.point +=
      Vec3{left.y, -left.x, 0} * std::clamp(distance - first_turn, 0.0, std::abs(straight));
  return after_turn(pose, last_radius, std::max(0.0, distance - first_turn - straight));
}

/// A surplus can be dived away, and a lack is harder to mend.
double CircuitRequest::cost_of(double length, double turning) const {
  return std::max(3 * (length - range), range - length) + turning / 10;
}

double CircuitRequest::cost_of(const Circuit& circuit) const {
  return cost_of(circuit.length(), circuit.first_turn + circuit.last_turn) +
         4 * std::max(0.0, final - circuit.final);
}

Circuit plan_circuit(const CircuitRequest& request) {
  constexpr int joins = 60;
  const double shortest = request.final / 4;
  const double longest = request.final + request.range / 2;
  Circuit best;
  double least = infinity;
  for (int i = 0; i < joins; ++i) {
    const double final = shortest + (longest - shortest) * i / (joins - 1);
    for (const double first : {request.first_radius, -request.first_radius}) {
      for (const double last : {request.last_radius, -request.last_radius}) {
        const std::optional<Circuit> circuit = join(request.start, first, last, final);
        if (!circuit || !(request.cost_of(*circuit) < least)) continue;
        least = request.cost_of(*circuit);
        best = *circuit;
      }
    }
  }
  return best;
}

}  // namespace periapse::aeroplane
