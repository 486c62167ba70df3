// Pure pursuit (Coulter, CMU-RI-TR-92-01, 1992): it steers on the arc through a point of the track
// that lies a little ahead. Its speed keeps every acceleration to a share of what would tip it,
// slide it or throw it off the ground.
#include "pilot/rover/driver.hpp"

#include <algorithm>
#include <cmath>

#include "pilot/lookout.hpp"

namespace periapse::rover {
namespace {

constexpr double used_share = 0.45;  // of the grade that would tip it or slide it
constexpr double usable_grip = 0.8;
constexpr double crawl = 0.3;  // m/s

class DrivingTick {
 public:
  DrivingTick(Cockpit& cockpit, const Country& country, Driver& driver)
      : cockpit_(cockpit),
        country_(country),
        driver_(driver),
        chassis_(driver.chassis),
        lookout_(cockpit),
        position_(cockpit.vessel.state.position),
        forward_(cockpit.vessel.attitude * chassis_.forward),
        normal_(lookout_.normal_under(position_)),
        point_(country.map.point_of(lookout_.to_fixed(position_))),
        heading_(country.map.track_of(lookout_.to_fixed(position_), lookout_.to_fixed(forward_))),
        speed_(dot(cockpit.gauges.surface_velocity, forward_)),
        gravity_(cockpit.body.mu / (cockpit.radius * cockpit.radius)) {}

  void follow(const Track& track, double speed_limit) {
    cockpit_.controls = {};
    const double lookahead = 4 + 1 / chassis_.curvature / 2 + std::abs(speed_);
    const Vec3 aim = point_along(track, point_, lookahead) - point_;
    double curvature = curvature_to(aim);
    const double bend = curvature_to(point_along(track, point_, 2.5 * lookahead) - point_);
    double wanted = std::min(
        {speed_limit, 0.9 * chassis_.top_speed, speed_over_bumps(), speed_among_obstacles(),
         std::sqrt(2 * most_braking() * length_left(track, point_)),
         std::sqrt(most_cornering() / std::max({std::abs(curvature), std::abs(bend), 1e-9}))});
    if (track.size() >= 2) watch_for_stall(wanted, aim);
    if (driver_.reversing_time > 0) {
      driver_.reversing_time -= driving_interval;
      wanted = -std::min(wanted, 1.5);
      curvature = -std::copysign(chassis_.curvature, curvature);
    }
    steer(curvature);
    keep_speed(wanted);
    keep_upright();
  }

 private:
  /// In 1/m to the right. For what lies behind, it is as tight as it can be.
  [[nodiscard]] double curvature_to(Vec3 offset) const {
    const double aside = cross(offset, heading_).z;
    if (dot(offset, heading_) < 0) return std::copysign(chassis_.curvature, aside);
    return std::clamp(2 * aside / std::max(dot(offset, offset), 1.0), -chassis_.curvature,
                      chassis_.curvature);
  }

  /// In m/s2: a share of what the slope leaves of that grade.
  [[nodiscard]] double spare_of(double grade) const {
    const double limit = std::min(grade, usable_grip);
    return used_share * gravity_ * std::max(limit - length(cockpit_.level(normal_)), limit / 5);
  }
  [[nodiscard]] double most_cornering() const { return spare_of(chassis_.side_grade); }
  [[nodiscard]] double most_braking() const { return std::min(spare_of(chassis_.end_grade), 2.0); }

  /// Over a crest of curvature k, the wheels leave the ground when v² k passes gravity.
  [[nodiscard]] double speed_over_bumps() const {
    constexpr int samples = 6;
    const double spacing =
        std::max(1.5 + 0.25 * std::abs(speed_), speed_ * speed_ / (2 * most_braking() * samples));
    double limit = infinity;
    Vec3 last = normal_;
    for (int i = 0; i < samples; ++i) {
      const Vec3 normal = lookout_.normal_under(position_ + forward_ * (spacing * (i + 1)));
      const double curvature = std::max(length(normal - last) / spacing, 1e-9);
      limit = std::min(limit, std::sqrt(0.4 * gravity_ / curvature + most_braking() * spacing * i));
      last = normal;
    }
    return limit;
  }

  [[nodiscard]] double room_at(Vec3 point) const {
    double room = infinity;
    for (const Obstacle& obstacle : country_.obstacles)
      room = std::min(room, length(obstacle.point - point) - obstacle.radius);
    return room;
  }

  [[nodiscard]] double speed_among_obstacles() const {
    return std::sqrt(most_braking() * (4 + std::max(room_at(point_), 0.0)));
  }

  /// It backs off when it cannot move, and when it has no room to turn forward.
  void watch_for_stall(double wanted, Vec3 aim) {
    constexpr double patience = 8;  // s
    const bool is_stalled = std::abs(speed_) < std::min(wanted, crawl) / 3;
    driver_.stalled_time = is_stalled ? driver_.stalled_time + driving_interval : 0;
    if (speed_ > 0.8 * wanted && speed_ > 1) driver_.stalls = 0;
    if (driver_.stalled_time > patience) {
      driver_.stalled_time = 0;
      driver_.reversing_time = patience / 2;
      ++driver_.stalls;
    }
    const double radius = 1 / chassis_.curvature;
    const bool is_facing_away = dot(aim, heading_) < 0.5 * length(aim);
    const bool is_hemmed_in = room_at(point_ + heading_ * radius) < std::min(room_at(point_), -1.0);
    // What lies inside its turning circle, it would go round for ever.
    const bool is_too_near = 2 * std::abs(cross(aim, heading_).z) * radius > 1.2 * dot(aim, aim) &&
                             length(point_) < 2 * radius;
    if (is_facing_away && (is_hemmed_in || is_too_near))
      driver_.reversing_time = std::max(driver_.reversing_time, 1.0);
  }

  void steer(double curvature) {
    const double tightest = most_cornering() * 1.3 / std::max(speed_ * speed_, 1e-6);
    // The contacts narrow the lock with speed.
    const double full = chassis_.curvature / (1 + speed_ * speed_ / 100);
    cockpit_.controls.wheel_steering =
        std::clamp(std::clamp(curvature, -tightest, tightest) / full, -1.0, 1.0);
  }

  void keep_speed(double wanted) {
    constexpr double response = 0.7;  // s
    constexpr double rolling_resistance = 0.015;
    Controls& controls = cockpit_.controls;
    const double most = spare_of(chassis_.end_grade);
    // Whatever holds it back, it leans on harder the longer it stands.
    const double effort = std::copysign(rolling_resistance + driver_.stalled_time / 20, wanted);
    const double push = std::clamp((wanted - speed_) / response, -1.5 * most, most) +
                        gravity_ * (dot(forward_, cockpit_.up) + (wanted == 0 ? 0 : effort));
    if (chassis_.drive_force > 0) {
      controls.wheel_throttle =
          std::clamp(push * cockpit_.gauges.mass / chassis_.drive_force, -1.0, 1.0);
    } else if (wanted > 0) {
      controls.throttle = std::clamp(cockpit_.throttle_giving(push), 0.0, 1.0);
    }
    // Brakes are all or nothing, so they only help the motors, and let go if its tail lifts.
    const double surplus =
        speed_ * wanted < 0 ? std::abs(speed_) : std::abs(speed_) - std::abs(wanted);
    const bool has_motors = chassis_.drive_force > 0 && cockpit_.gauges.charge > 0;
    const bool is_pitching = std::abs(dot(forward_, normal_)) > 0.1 && std::abs(speed_) > crawl;
    controls.brakes = (surplus > (has_motors ? 1.5 : crawl) && !is_pitching) ||
                      (wanted == 0 && std::abs(speed_) < crawl);
    if (controls.brakes) controls.wheel_throttle = 0;
  }

  /// Reaction wheels would only fight the springs, so they wait until it leans.
  void keep_upright() {
    constexpr double leaning = 0.15;  // rad from the ground
    const Vec3 up = cockpit_.vessel.attitude * chassis_.up;
    if (length(up - normal_) < leaning) return;
    const Rotation righting = Rotation::between(up, normal_);
    cockpit_.controls.hold = Hold::direction;
    cockpit_.controls.direction = righting * cockpit_.gauges.nose;
    cockpit_.controls.roof = righting * cockpit_.gauges.roof;
  }

  Cockpit& cockpit_;
  const Country& country_;
  Driver& driver_;
  const Chassis& chassis_;
  Lookout lookout_;
  Vec3 position_;  // these three are in the body's non-rotating axes
  Vec3 forward_;
  Vec3 normal_;
  Vec3 point_;  // these two are on the map
  Vec3 heading_;
  double speed_;    // m/s forward
  double gravity_;  // m/s2
};

}  // namespace

void Driver::follow(Cockpit& cockpit, const Country& country, const Track& track,
                    double speed_limit) {
  DrivingTick(cockpit, country, *this).follow(track, speed_limit);
}

/// The same Froude number everywhere, so that it rides the same bumps alike: 20 m/s on Kerbin.
double usual_speed(double gravity) { return 6.4 * std::sqrt(gravity); }

}  // namespace periapse::rover
