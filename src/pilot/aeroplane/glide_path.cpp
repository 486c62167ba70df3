// The Space Shuttle's way down (Moore, NASA TM-104744, 1991): a steep glide that is faster than the
// best, so that a surplus of energy is lost to drag and a lack can be made up, and then a long
// flare that sheds the speed. Here it is integrated backward from the touchdown, with
// d(energy) / d(distance) = drag / lift from the aircraft's own polar.
#include "pilot/aeroplane/glide_path.hpp"

#include <algorithm>
#include <cmath>

namespace periapse::aeroplane {
namespace {

constexpr double flare_time = 60;     // s in which the flare would turn the path by a radian
constexpr double glide_lift = 0.6;    // of the best glide's coefficient
constexpr double glide_pressure = 3;  // at most, times that of the touchdown
constexpr double top_density = 0.15;  // of that at the ground
constexpr std::size_t most_points = 150;

}  // namespace

double touchdown_speed(const Aircraft& aircraft, const Body& body, double elevation) {
  constexpr double margin = 1.15;
  constexpr double gentle_attack = to_radians(6);
  constexpr double fast = 90;  // m/s
  const Air air = body.atmosphere.air_at(elevation);
  const double gravity = body.mu / (body.radius * body.radius);
  return std::max(margin * aircraft.level_speed(air, gravity, aircraft.ground_attack()),
                  std::min(aircraft.level_speed(air, gravity, gentle_attack), fast));
}

GlidePath::GlidePath(const Aircraft& aircraft, const Body& body, double elevation) {
  const double gravity = body.mu / (body.radius * body.radius);
  const double landing_speed = std::min(touchdown_speed(aircraft, body, elevation), 250.0);
  const double ground_density = body.atmosphere.air_at(elevation).density;
  const double most_pressure = glide_pressure * ground_density * landing_speed * landing_speed / 2;
  GlidePoint point{0, elevation, landing_speed, energy_height(body, elevation, landing_speed)};
  while (points_.size() < most_points) {
    points_.push_back(point);
    const Air air = body.atmosphere.air_at(point.altitude);
    if (!(air.density > top_density * ground_density)) break;
    const double pressure = air.density * point.speed * point.speed / 2;
    const PolarCurve curve = aircraft.polar.at(point.speed / air.speed_of_sound);
    const double lift = aircraft.mass * gravity / pressure;
    const double loss = std::clamp(curve.at(curve.attack_for(lift)).drag / lift, 0.03, 0.8);
    // Where it is too slow for the glide, most of the energy goes into speed.
    const double best_lift = std::max(curve.at(curve.best_glide()).lift, 1e-9);
    const double slowness = std::min(lift / (glide_lift * best_lift), most_pressure / pressure);
    const double slope = std::min(loss * std::clamp(1 - 2 * (slowness - 1), 0.3, 1.0),
                                  touchdown_slope + point.distance / (flare_time * landing_speed));
    const double stride = 50 + point.distance / 20;
    point.distance += stride;
    point.altitude += slope * stride;
    point.energy += loss * stride;
    point.speed = std::sqrt(2 * gravity * (point.energy - point.altitude));
  }
}

GlidePoint GlidePath::where(double GlidePoint::* figure, double value) const {
  if (points_.empty()) return {};
  const auto after =
      std::ranges::find_if(points_, [&](const GlidePoint& point) { return point.*figure > value; });
  if (after == points_.begin()) return points_.front();
  if (after == points_.end()) return points_.back();
  const GlidePoint& low = after[-1];
  const GlidePoint& high = *after;
  const double share = (value - low.*figure) / (high.*figure - low.*figure);
  return {std::lerp(low.distance, high.distance, share),
          std::lerp(low.altitude, high.altitude, share), std::lerp(low.speed, high.speed, share),
          std::lerp(low.energy, high.energy, share)};
}

double GlidePath::final_length() const {
  constexpr double final_time = 60;  // s
  return final_time * touchdown().speed;
}

double GlidePath::turn_radius(double gravity) const {
  const double speed = where(&GlidePoint::distance, 2 * final_length()).speed;
  return speed * speed / (turn_load * gravity);
}

}  // namespace periapse::aeroplane
