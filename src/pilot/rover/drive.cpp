#include "pilot/rover/drive.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "celestial/spin.hpp"
#include "pilot/lookout.hpp"
#include "pilot/place.hpp"
#include "pilot/staging.hpp"
#include "world/visitors.hpp"

namespace periapse::rover {
namespace {

constexpr double arrival_tolerance = 4;  // m
constexpr double passing_room = 3;       // m between it and another vessel
constexpr double low_charge = 0.05;      // of what its batteries hold
constexpr double ample_charge = 0.9;
constexpr int most_stalls = 5;

double battery_capacity(const Craft& craft) {
  double capacity = 0;
  for (const Part& part : craft.parts) {
    for (const Tank& tank : part.tanks)
      capacity += tank.resource == "ElectricCharge" && !tank.locked ? tank.capacity : 0;
  }
  return capacity;
}

class Drive {
 public:
  Drive(Cockpit& cockpit, const MissionStep& step, DriveMemory& memory)
      : cockpit_(cockpit),
        step_(step),
        memory_(memory),
        chassis_(memory.driver.chassis),
        lookout_(cockpit),
        gravity_(cockpit.body.mu / (cockpit.radius * cockpit.radius)),
        point_(memory.map.point_of(lookout_.to_fixed(cockpit.vessel.state.position))) {}

  Progress fly() {
    switch (memory_.phase) {
      case unpacking:
        return unpack();
      case surveying:
        return survey();
      case driving:
        return drive();
      case charging:
        return charge();
      default:
        return park();
    }
  }

 private:
  void enter(DrivePhase phase) {
    memory_.phase = phase;
    memory_.since = memory_.last_gain = cockpit_.now;
  }

  [[nodiscard]] std::string goal_name() const { return describe_place(cockpit_.world, step_.at); }

  [[nodiscard]] std::string way_left() const {
    return fmt::format("{} from {}", format_length(length(point_)), goal_name());
  }

  [[nodiscard]] bool is_still() const { return length(cockpit_.gauges.surface_velocity) < 0.1; }

  Progress give_up(std::string cause) {
    cockpit_.controls = {.brakes = true};
    return Progress::failed(std::move(cause));
  }

  [[nodiscard]] Country survey_country() const {
    const Body& body = cockpit_.body;
    Country country{memory_.map,
                    cockpit_.world.ground(body.id),
                    body.terrain.has_ocean,
                    chassis_.steepest_grade(cockpit_.gauges.mass * gravity_),
                    {},
                    std::max(arrival_tolerance, memory_.route.gap + arrival_tolerance / 2)};
    for (const Visitor& other :
         visitors_of(WorldAccess::state(cockpit_.world), body, cockpit_.vessel.id)) {
      if (other.touch == Touch::nothing) continue;
      const Obstacle obstacle{memory_.map.point_of(other.position),
                              other.reach + chassis_.reach + passing_room};
      // Beside whatever stands on its goal is as near as it can come.
      if (length(obstacle.point) < obstacle.radius + arrival_tolerance) {
        country.arrival_radius = std::max(
            country.arrival_radius, obstacle.radius - length(obstacle.point) + arrival_tolerance);
      }
      if (length(obstacle.point - point_) < 2000) country.obstacles.push_back(obstacle);
    }
    return country;
  }

  /// The game needs some wheels inverted to make them agree, and ours agree by themselves.
  Progress unpack() {
    const VesselId id = cockpit_.vessel.id;
    if (std::ranges::none_of(cockpit_.craft().parts, is_road_wheel))
      return Progress::failed("it has no wheels");
    for (const Part& part : cockpit_.craft().parts) {
      if (!is_road_wheel(part)) continue;
      if (part.type->figures<Wheel>().retracts && !part.is_deployed())
        cockpit_.commands.emplace_back(Deploy{id, part.id});
      for (const char* field : {"is_motor_inverted", "is_steering_inverted"})
        cockpit_.commands.emplace_back(SetField{id, part.id, "wheel", field, 0});
    }
    cockpit_.commands.emplace_back(TriggerGroup{id, "solar", true});
    cockpit_.controls = {.brakes = true};
    enter(surveying);
    return Progress::after(3);
  }

  Progress survey() {
    const Body& body = cockpit_.body;
    if (cockpit_.vessel.situation == Situation::splashed) return give_up("it is afloat");
    if (!cockpit_.is_grounded() || !is_still()) {
      if (cockpit_.gauges.height < 50 && cockpit_.now - memory_.since < 60) return {};
      if (!cockpit_.is_grounded()) return give_up("it must land before it can drive");
    }
    const Result<SurfacePoint> goal = locate(cockpit_.world, body.id, step_.at);
    if (!goal) return give_up(goal.error().message);
    if (body.terrain.has_ocean && cockpit_.world.ground_height(body.id, *goal) < 0)
      return give_up(goal_name() + " lies in the sea");
    const Vec3 normal = lookout_.normal_under(cockpit_.vessel.state.position);
    const Result<Chassis> chassis =
        survey_chassis(cockpit_.craft(), cockpit_.vessel.attitude.inverse() * normal);
    if (!chassis) return give_up(chassis.error().message);
    memory_.driver.chassis = *chassis;
    // With its x along the way, the grids hold the straight line.
    const Vec3 origin = direction_of(goal->latitude, goal->longitude);
    const Vec3 side = cross(lookout_.to_fixed(cockpit_.up), origin);
    memory_.map = {origin, normalized(cross(side, origin), any_perpendicular(origin)), body.radius};
    enter(driving);
    return Progress::after(0);
  }

  [[nodiscard]] std::string describe_stall() const {
    const Vec3 normal = lookout_.normal_under(cockpit_.vessel.state.position);
    const Part* part = grounded_hull(cockpit_.craft(), cockpit_.vessel.attitude.inverse() * normal,
                                     cockpit_.gauges.height * dot(normal, cockpit_.up));
    if (part == nullptr) return "it is stuck";
    return fmt::format("it is stuck: it rests on its {} rather than on its wheels",
                       part->type->title);
  }

  /// Why it cannot go on; empty if it can.
  std::string find_trouble() {
    constexpr double patience = 3000;  // m at its usual speed, with no gain
    if (cockpit_.vessel.situation == Situation::splashed) return "it has run into water";
    if (dot(cockpit_.vessel.attitude * chassis_.up, cockpit_.up) < 0.2 && is_still())
      return "it has overturned";
    if (chassis_.drive_force == 0 && !keep_staged(cockpit_))
      return "it has no motors, and no engine with fuel";
    if (chassis_.drive_force > 0 && cockpit_.gauges.charge <= 0 && !memory_.can_charge &&
        is_still())
      return "it is out of charge";
    const auto& tracks = memory_.route.tracks;
    const double left = tracks.empty() ? infinity : length_left(tracks.back(), point_);
    if (left < memory_.nearest - 10) {
      memory_.nearest = left;
      memory_.last_gain = cockpit_.now;
    }
    const double speed = std::min(step_.speed.value_or(infinity), usual_speed(gravity_) / 4);
    const double allowed = (patience + length(point_) / 10) / speed;
    if (memory_.driver.stalls > most_stalls || cockpit_.now - memory_.last_gain > allowed)
      return describe_stall();
    return {};
  }

  /// Keeps enough of a track ahead that it need not slow for its end.
  void review_route(const Country& country) {
    constexpr double least_track = 130;  // m
    if (memory_.planning.is_running()) {
      if (std::optional<Route> route = memory_.planning.poll()) memory_.route = *std::move(route);
      return;
    }
    if (!memory_.route.obstruction.empty()) return;
    if (!memory_.route.tracks.empty()) {
      Track& track = memory_.route.tracks.front();
      trim_track(track, point_);
      const double left = length_left(track, point_);
      const bool is_whole = !track.empty() && length(track.back()) <= country.arrival_radius;
      const bool is_astray = length(point_along(track, point_, 0) - point_) > 25;
      const bool is_due = cockpit_.now - memory_.since > 2;
      if (!is_due || (!is_astray && left > (is_whole ? 0 : least_track))) return;
    }
    memory_.since = cockpit_.now;
    memory_.planning.start(cockpit_, extend_route(country, memory_.route, point_));
  }

  Progress drive() {
    if (const std::string trouble = find_trouble(); !trouble.empty())
      return give_up(fmt::format("{}, {}", trouble, way_left()));
    const Country country = survey_country();
    if (length(point_) < country.arrival_radius + 1) {
      enter(parking);
      return Progress::after(0);
    }
    review_route(country);
    const Route& route = memory_.route;
    const bool is_low = memory_.can_charge && chassis_.drive_force > 0 &&
                        cockpit_.gauges.charge <= low_charge * battery_capacity(cockpit_.craft());
    const bool stops = is_low || route.tracks.empty() || !route.obstruction.empty();
    memory_.driver.follow(cockpit_, country, stops ? Track{} : route.tracks.front(),
                          step_.speed.value_or(usual_speed(gravity_)));
    if (is_still() && !route.obstruction.empty())
      return give_up(fmt::format("{} to {}", route.obstruction, goal_name()));
    if (is_still() && is_low) {
      cockpit_.remark("stops to charge, " + way_left());
      memory_.last_charge = cockpit_.gauges.charge;
      enter(charging);
    }
    return Progress::after(driving_interval);
  }

  /// It waits for as long as its charge grows, and with solar panels, through a night.
  Progress charge() {
    const auto is_solar = [](const Part& part) { return part.type->figures<Generator>().is_solar; };
    const double day = std::abs(cockpit_.body.rotation_period);
    const double patience = std::ranges::any_of(cockpit_.craft().parts, is_solar) ? day + 120 : 120;
    const double capacity = battery_capacity(cockpit_.craft());
    const double charge = cockpit_.gauges.charge;
    cockpit_.controls = {.brakes = true};
    if (charge > memory_.last_charge + capacity / 100) memory_.last_gain = cockpit_.now;
    if (charge < memory_.last_charge || memory_.last_gain == cockpit_.now)
      memory_.last_charge = charge;
    const double waited = cockpit_.now - memory_.last_gain;
    if (charge < ample_charge * capacity && waited < patience)
      return Progress::after(std::clamp(waited / 10, 10.0, 600.0));
    memory_.can_charge = charge > 2 * low_charge * capacity;
    enter(driving);
    return Progress::after(0);
  }

  Progress park() {
    memory_.driver.follow(cockpit_, survey_country(), {}, 0);
    if (!is_still() && cockpit_.now - memory_.since < 120) return Progress::after(driving_interval);
    if (!is_still()) return give_up("it does not come to rest, " + way_left());
    cockpit_.controls = {.brakes = true};
    return Progress::done("has parked " + way_left());
  }

  Cockpit& cockpit_;
  const MissionStep& step_;
  DriveMemory& memory_;
  const Chassis& chassis_;
  Lookout lookout_;
  double gravity_;  // m/s2
  Vec3 point_;      // on the map
};

}  // namespace

Progress drive(Cockpit& cockpit, const MissionStep& step, DriveMemory& memory) {
  return Drive(cockpit, step, memory).fly();
}

}  // namespace periapse::rover
