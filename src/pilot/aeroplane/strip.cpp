#include "pilot/aeroplane/strip.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "celestial/spin.hpp"

namespace periapse::aeroplane {
namespace {

// In m. The game's runway is about this size.
constexpr double runway_length = 2500;
constexpr double runway_width = 70;
constexpr double aiming_distance = 350;  // from its threshold

constexpr double sea_roughness = 1;  // as a grade

/// The map of a place further along the x of another, with its own x the same way or against it.
LocalMap moved(const LocalMap& map, double distance, double way) {
  const Vec3 origin = map.direction_of({distance, 0, 0});
  return {origin, normalized(map.x_axis - origin * dot(map.x_axis, origin)) * way, map.radius};
}

Vec3 level_toward(Vec3 up, double angle) {
  const auto [sin, cos] = elementary::sin_cos(angle);
  return any_perpendicular(up) * cos + cross(up, any_perpendicular(up)) * sin;
}

}  // namespace

Strip runway_strip(const Body& body, const SurfacePoint& start) {
  const Vec3 up = direction_of(start.latitude, start.longitude);
  return {moved({up, any_perpendicular(up), body.radius}, aiming_distance, 1), start.altitude,
          true};
}

Strip reversed(const Strip& runway) {
  return {moved(runway.map, runway_length - 2 * aiming_distance, -1), runway.elevation, true};
}

double distance_off_runway(Vec3 point) {
  const double from_middle = point.x + aiming_distance - runway_length / 2;
  return length({std::max(0.0, std::abs(from_middle) - runway_length / 2),
                 std::max(0.0, std::abs(point.y) - runway_width / 2), 0});
}

Strip StripSurvey::strip_from(Vec3 start, Vec3 along) const {
  const double height = ground_->at(start).height;
  return {{start, along, body_->radius}, body_->terrain.has_ocean ? std::max(height, 0.0) : height};
}

/// The steepest of its grades, their changes along it, and of any ground that rises into the
/// approach. A grade downhill counts twice, since an aircraft floats over it.
double StripSurvey::roughness(const Strip& strip, double bound) const {
  constexpr int samples = 20;
  constexpr int approach_samples = 10;
  constexpr double approach_grade = 0.025;
  const bool has_sea = body_->terrain.has_ocean;
  double worst = 0;
  double last_grade = 0;
  for (int i = 0; i <= samples && worst < bound; ++i) {
    const Elevation ground = ground_->at(strip.map.direction_of({length_ * i / samples, 0, 0}));
    if (has_sea && ground.height < 0) {
      worst = std::max(worst, strip.elevation == 0 ? sea_roughness : 2 * sea_roughness);
      continue;
    }
    const double grade = dot(ground.gradient, strip.map.x_axis) / body_->radius;
    worst = std::max({worst, length(ground.gradient) / body_->radius, -2 * grade,
                      i > 0 ? 2 * std::abs(grade - last_grade) : 0});
    last_grade = grade;
  }
  for (int i = 1; i <= approach_samples && worst < bound; ++i) {
    const double back = 40.0 * i * (i + 1);
    const double rise = ground_->at(strip.map.direction_of({-back, 0, 0})).height - strip.elevation;
    worst = std::max(worst, 3 * (rise / back - approach_grade * (1 + back / 1000)));
  }
  return worst;
}

std::vector<Strip> StripSurvey::ending_at(Vec3 place, double berth) const {
  constexpr int headings = 48;
  constexpr std::size_t kept = 12;
  const bool is_sea = body_->terrain.has_ocean && ground_->at(place).height < 0;
  const double run = is_sea ? length_ / 5 : length_;
  std::multimap<double, Strip> ranked;
  for (int i = 0; i < headings; ++i) {
    const Vec3 along = level_toward(place, 2 * pi * i / headings);
    const Vec3 end = normalized(place + cross(place, along) * (berth / body_->radius));
    const LocalMap map = moved({end, along, body_->radius}, -run, 1);
    Strip strip = strip_from(map.origin, map.x_axis);
    strip.mark = run;
    ranked.emplace(roughness(strip, infinity), strip);
  }
  std::vector<Strip> strips;
  for (const auto& [cost, strip] : ranked) {
    if (strips.size() < kept) strips.push_back(strip);
  }
  return strips;
}

/// Vogel's spiral spreads the candidates evenly round each place.
Task<Strip> StripSurvey::search(StripSurvey survey, std::vector<Vec3> places, double reach) {
  constexpr double golden_angle = 2.399963229728653;
  constexpr std::size_t candidates = 2000;
  constexpr int headings = 6;
  constexpr double smooth_enough = 0.01;
  constexpr double heading_work = 8;
  Strip best;
  double least = infinity;
  for (std::size_t i = 0; i < candidates && least > smooth_enough; ++i) {
    const Vec3 place = places[i % places.size()];
    const auto turn = static_cast<double>(i);
    const double angle = reach / survey.body_->radius * std::sqrt(turn / candidates);
    const Vec3 start = normalized(place + level_toward(place, golden_angle * turn) * angle);
    for (int heading = 0; heading < headings; ++heading) {
      const Strip strip =
          survey.strip_from(start, level_toward(start, 2 * pi * heading / headings));
      if (const double cost = survey.roughness(strip, least); cost < least) {
        least = cost;
        best = strip;
      }
    }
    co_await Work(headings * heading_work);
  }
  co_return best;
}

}  // namespace periapse::aeroplane
