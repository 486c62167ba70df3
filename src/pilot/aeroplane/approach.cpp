// The circuit is followed by the L1 law of Park, Deyst and How, AIAA 2004-4900, and the glide path
// by the same pursuit in the vertical. The throttle holds the total energy, as in Lambregts, AIAA
// 83-2239, so a glider and a jet fly by one law.
#include "pilot/aeroplane/approach.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "celestial/spin.hpp"
#include "pilot/lookout.hpp"
#include "pilot/staging.hpp"

namespace periapse::aeroplane {
namespace {

constexpr double track_lookahead = 6;   // s
constexpr double height_lookahead = 4;  // s
constexpr double range_margin = 0.9;    // of the glide's range; turns cost the rest
constexpr double flare_response = 1.2;  // s
constexpr double long_roll = 1200;      // m

/// Where the vessel is on a strip's map.
MapPose pose_on(const Strip& strip, const Cockpit& cockpit) {
  const Rotation to_fixed = to_body_fixed(cockpit.body, cockpit.now);
  const Vec3 position = to_fixed * cockpit.vessel.state.position;
  const Vec3 track = strip.map.track_of(position, to_fixed * cockpit.gauges.surface_velocity);
  return {strip.map.point_of(position), elementary::atan2(track.y, track.x)};
}

CircuitRequest request_for(const Strip& strip, const GlidePath& glide, const Cockpit& cockpit) {
  const double speed = length(cockpit.gauges.surface_velocity);
  const double gravity = gravity_of(cockpit);
  const double energy = energy_height(cockpit.body, cockpit.altitude(), speed);
  return {pose_on(strip, cockpit), std::max(speed * speed / (turn_load * gravity), 1.0),
          glide.turn_radius(gravity), glide.final_length(),
          range_margin * glide.where(&GlidePoint::energy, energy).distance};
}

/// To the end of the game's slider.
void tighten_brakes(Cockpit& cockpit) {
  for (const Part& part : cockpit.craft().parts) {
    if (is_landing_gear(cockpit.craft(), part))
      cockpit.commands.emplace_back(SetField{cockpit.vessel.id, part.id, "wheel", "brake", 2});
  }
}

class ApproachTick {
 public:
  ApproachTick(Cockpit& cockpit, Autopilot& autopilot, Approach& approach)
      : cockpit_(cockpit),
        autopilot_(autopilot),
        approach_(approach),
        aircraft_(autopilot.aircraft),
        glide_(approach.glide),
        gauges_(cockpit.gauges),
        pose_(pose_on(approach.strip, cockpit)),
        speed_(length(gauges_.surface_velocity)),
        altitude_(cockpit.altitude() - aircraft_.gear_height),
        clearance_(gauges_.height - aircraft_.gear_height) {}

  void fly() {
    const MapPose abeam = approach_.circuit.pose_at(approach_.flown);
    const auto [sin, cos] = elementary::sin_cos(abeam.heading);
    approach_.flown += std::max(0.0, dot(pose_.point - abeam.point, {cos, sin, 0}));
    if (!approach_.has_touched) review_circuit();
    look_ahead();
    manage_energy();
    manage_drag();
    const double most_attack = aircraft_.ground_attack() + std::max(0.0, clearance_ - 2) / 60;
    autopilot_.follow(
        cockpit_, {.climb_rate = climb_rate(),
                   .turn = turn(),
                   .response = std::clamp(flare_response + clearance_ / 500, flare_response, 2.5),
                   .hardest_push = 0.7 * gravity_of(cockpit_),
                   .most_bank = to_radians(std::clamp(clearance_ / 2, 3.0, 50.0)),
                   .most_attack = std::min(most_attack, to_radians(20))});
  }

  /// Returns whether it has stopped.
  bool roll_out() {
    if (!std::exchange(approach_.has_touched, true)) {
      cockpit_.remark(fmt::format("touches down at {:.0f} m/s", speed_));
      cockpit_.commands.emplace_back(TriggerGroup{cockpit_.vessel.id, "brakes", true});
      if (speed_ * speed_ > 2 * long_roll * braking_of(aircraft_, gravity_of(cockpit_)))
        tighten_brakes(cockpit_);
    }
    const Lookout lookout(cockpit_);
    const Vec3 goal{pose_.point.x + std::max(3 * speed_, 80.0), 0, 0};
    const Vec3 normal = lookout.normal_under(cockpit_.vessel.state.position);
    const Vec3 toward = lookout.from_fixed(approach_.strip.map.direction_of(goal)) - cockpit_.up;
    const auto on_ground = [&](Vec3 way) { return normalized(way - normal * dot(way, normal)); };
    // A sharp turn would roll it over.
    const Vec3 course = within(on_ground(toward), on_ground(gauges_.surface_velocity),
                               1.5 / std::max(speed_, 10.0));
    cockpit_.controls = {.hold = Hold::direction,
                         .direction = elevated(course, normal, aircraft_.stance),
                         .roof = normal};
    const double room = approach_.strip.mark - pose_.point.x;
    const double gentle = braking_of(aircraft_, gravity_of(cockpit_)) / 2;
    const bool is_nosing_over = dot(gauges_.nose, normal) < aircraft_.stance - to_radians(4);
    cockpit_.controls.brakes = speed_ * speed_ > 2 * gentle * room && !is_nosing_over;
    // Where it would stop short of its mark, it taxis on.
    const double taxi_speed = std::min(std::sqrt(gentle * std::max(room - 20, 0.0)), 15.0);
    if (speed_ < taxi_speed && cockpit_.vessel.situation == Situation::landed)
      cockpit_.controls.throttle =
          std::min(cockpit_.throttle_giving((taxi_speed - speed_) / 3), 1.0);
    return speed_ < 1;
  }

  [[nodiscard]] bool is_rolling() const {
    return cockpit_.is_grounded() || (approach_.has_touched && clearance_ < 2);
  }

 private:
  [[nodiscard]] double to_go() const { return approach_.circuit.length() - approach_.flown; }

  /// In m of energy height, over that of the glide path.
  [[nodiscard]] double surplus() const {
    return energy_height(cockpit_.body, altitude_, speed_) -
           glide_.where(&GlidePoint::distance, to_go()).energy;
  }

  [[nodiscard]] double full_thrust() const {
    // No gauge tells of a propeller's thrust, so a typical one is assumed.
    return has_propeller(cockpit_.craft()) ? gravity_of(cockpit_) / 2 : cockpit_.acceleration();
  }

  /// It keeps its circuit unless another is clearly better, or it has missed this one.
  void review_circuit() {
    constexpr double worthwhile = 1500;  // m
    if (cockpit_.now < approach_.next_plan) return;
    approach_.next_plan = cockpit_.now + 3;
    const CircuitRequest request = request_for(approach_.strip, glide_, cockpit_);
    const double astray = length(approach_.circuit.pose_at(approach_.flown).point - pose_.point);
    // It could not stop its sink in less than a few seconds.
    const bool is_committed = clearance_ + 3 * std::min(cockpit_.climb_rate(), 0.0) < 3;
    const bool has_overshot = to_go() < -800 && full_thrust() > 0 && !is_committed;
    if (to_go() < request.final && !has_overshot) return;
    if (has_overshot) cockpit_.remark("goes round again");
    const Circuit circuit = plan_circuit(request);
    if (has_overshot || astray > request.last_radius / 3 ||
        request.cost_of(circuit) < request.cost_of(to_go(), 0) - worthwhile) {
      approach_.circuit = circuit;
      approach_.flown = 0;
    }
  }

  /// The margin over the ground shrinks to nothing at the touchdown.
  void look_ahead() {
    constexpr int samples = 56;
    constexpr double gentle_climb = 0.12;
    if (cockpit_.now < approach_.next_look) return;
    approach_.next_look = cockpit_.now + std::clamp(clearance_ / 500, 0.2, 2.0);
    const std::shared_ptr<const GroundModel> ground = cockpit_.world.ground(cockpit_.body.id);
    const double floor = cockpit_.body.terrain.has_ocean ? 0 : -infinity;
    approach_.safe_altitude = -infinity;
    for (int i = 0; i < samples; ++i) {
      const double ahead = (50 + 12.0 * i) * i;  // m; the samples thin out with distance
      if (ahead > to_go() - 100) break;
      const Vec3 point = approach_.circuit.pose_at(approach_.flown + ahead).point;
      const double height =
          std::max(ground->at(approach_.strip.map.direction_of(point)).height, floor);
      const double margin = std::min(0.012 * (to_go() - ahead), 250.0);
      approach_.safe_altitude =
          std::max(approach_.safe_altitude,
                   height + margin - gentle_climb * std::max(0.0, ahead - 4 * speed_));
    }
  }

  [[nodiscard]] double turn() const {
    const double reach = track_lookahead * speed_;
    const Vec3 goal = approach_.circuit.pose_at(approach_.flown + reach).point - pose_.point;
    const auto [sin, cos] = elementary::sin_cos(pose_.heading);
    const double off = std::clamp(angle_about({0, 0, 1}, goal, {cos, sin, 0}), -pi / 2, pi / 2);
    return 2 * speed_ * speed_ * elementary::sin_cos(off).sin / std::max(length(goal), 1.0);
  }

  [[nodiscard]] double path_altitude(double distance) const {
    return glide_.where(&GlidePoint::distance, distance).altitude +
           touchdown_slope * std::min(distance, 0.0);
  }

  [[nodiscard]] double climb_along_path() const {
    const double here = path_altitude(to_go());
    const double steady =
        (path_altitude(to_go() - height_lookahead * speed_) - here) / height_lookahead;
    // High up there is time to close on the path gently, and a dive would overshoot it.
    const double height = std::max(here - approach_.strip.elevation, 0.0);
    const double closing_time = height_lookahead + height / 500;
    // With energy to lose, it flies under its path, and so faster, where the drag is greater.
    const double under = std::clamp(surplus() - height / 10, 0.0, height / 3);
    // It climbs only by speed that it can spare, or to its cruise.
    const double energy = energy_height(cockpit_.body, altitude_, speed_);
    const double ceiling = std::max(
        {altitude_, glide_.where(&GlidePoint::energy, energy).altitude, approach_.cruise_altitude});
    return std::min({steady + (here - under - altitude_) / closing_time,
                     (ceiling - altitude_) / closing_time, 0.2 * speed_});
  }

  [[nodiscard]] double climb_rate() const {
    // Past its aim, it follows the ground down, however that slopes.
    if (to_go() < 0 && clearance_ < 50) return flare_rate();
    double rate = climb_along_path();
    // Short of energy, it flies at about its best glide, and only the ground makes it slower.
    const double slowest = 0.9 * glide_.touchdown().speed;
    const double gliding = 0.78 * glide_.where(&GlidePoint::altitude, altitude_).speed;
    rate = std::min(rate, autopilot_.climb_keeping(cockpit_, std::max(gliding, slowest)));
    const double clearing = std::min((approach_.safe_altitude - altitude_) / 2, 0.3 * speed_);
    rate = std::max(rate, std::min(clearing, autopilot_.climb_keeping(cockpit_, slowest)));
    return std::max({rate, -0.6 * speed_, flare_rate()});
  }

  /// In m/s2: half of what its elevators can pull beyond its weight, within reason.
  [[nodiscard]] double flare_pull() const {
    const PolarCurve curve = aircraft_.polar.at(gauges_.mach);
    const double pressure = gauges_.dynamic_pressure;
    const double attack = std::min(aircraft_.trim_limit(curve, pressure), to_radians(20));
    return std::clamp((curve.at(attack).lift * pressure / gauges_.mass - gravity_of(cockpit_)) / 2,
                      0.7, 3.0);
  }

  /// An exponential flare over the ground as it lies, entered at no more than `flare_pull`.
  [[nodiscard]] double flare_rate() const {
    constexpr double touchdown_sink = 1;  // m/s
    constexpr double decay_time = 2.5;    // s
    const Vec3 position = cockpit_.vessel.state.position;
    const Lookout lookout(cockpit_);
    const double ground = cockpit_.altitude() - gauges_.height;
    const double rising =
        (lookout.surface_under(position + gauges_.surface_velocity * flare_response) - ground) /
        flare_response;
    const double soon =
        std::max(0.0, clearance_ + (cockpit_.climb_rate() - rising) * flare_response / 2);
    return rising - touchdown_sink -
           std::min(soon / decay_time, std::sqrt(2 * flare_pull() * soon));
  }

  void manage_energy() {
    constexpr double closing_time = 10;  // s
    const GlidePoint on_path = glide_.where(&GlidePoint::distance, to_go());
    const double altitude =
        std::max(std::min(on_path.altitude, approach_.cruise_altitude), approach_.safe_altitude);
    const double wanted_speed = glide_.where(&GlidePoint::altitude, altitude).speed;
    const double energy = energy_height(cockpit_.body, altitude_, speed_);
    const double lack = energy_height(cockpit_.body, altitude, wanted_speed) - energy;
    // Level flight needs thrust for all its drag, and the glide path none.
    const double drag = cockpit_.controls.throttle * full_thrust() - autopilot_.excess;
    const double push = (altitude == on_path.altitude ? 0 : std::clamp(drag, 0.0, 2.0)) +
                        gravity_of(cockpit_) * lack / (speed_ * closing_time);
    const bool is_landing = approach_.has_touched || to_go() < 3 * speed_;
    cockpit_.controls.throttle =
        is_landing || full_thrust() == 0 ? 0 : std::clamp(push / full_thrust(), 0.0, 1.0);
    cockpit_.controls.brakes = false;
  }

  void manage_drag() {
    const double harmless = approach_.has_airbrakes_out ? 0 : 20 + std::max(to_go(), 0.0) / 50;
    const bool wants_airbrakes = surplus() > harmless;
    if (std::exchange(approach_.has_airbrakes_out, wants_airbrakes) != wants_airbrakes)
      cockpit_.commands.emplace_back(TriggerGroup{cockpit_.vessel.id, "brakes", wants_airbrakes});
    const bool wants_gear = to_go() < 15 * speed_ || clearance_ < 30 ||
                            (to_go() < glide_.final_length() && surplus() > 0);
    if (wants_gear && !std::exchange(approach_.has_gear_down, true))
      cockpit_.commands.emplace_back(TriggerGroup{cockpit_.vessel.id, "gear", true});
  }

  Cockpit& cockpit_;
  Autopilot& autopilot_;
  Approach& approach_;
  const Aircraft& aircraft_;
  const GlidePath& glide_;
  const Instruments& gauges_;
  MapPose pose_;
  double speed_;      // m/s
  double altitude_;   // m, of its wheels
  double clearance_;  // m under them
};

}  // namespace

void Approach::begin(const Cockpit& cockpit, const Aircraft& aircraft, const Strip& chosen) {
  strip = chosen;
  glide = GlidePath(aircraft, cockpit.body, strip.elevation);
  const CircuitRequest request = request_for(strip, glide, cockpit);
  circuit = plan_circuit(request);
  if (strip.is_runway) {
    const CircuitRequest other_way = request_for(reversed(strip), glide, cockpit);
    const Circuit other = plan_circuit(other_way);
    if (other_way.cost_of(other) < request.cost_of(circuit) - request.final) {
      strip = reversed(strip);
      circuit = other;
    }
  }
  flown = 0;
  // A long way is flown high, where the air is thinner.
  constexpr double cruise_grade = 0.02;
  const double highest = (glide.top().altitude - strip.elevation) / 3;
  const double height =
      std::max(cockpit.altitude() - strip.elevation, cruise_grade * circuit.length());
  cruise_altitude = strip.elevation + std::min(std::max(height, 600.0), highest);
}

bool Approach::fly(Cockpit& cockpit, Autopilot& autopilot) {
  ApproachTick tick(cockpit, autopilot, *this);
  if (tick.is_rolling()) return tick.roll_out();
  tick.fly();
  return false;
}

double braking_of(const Aircraft& aircraft, double gravity) {
  constexpr double grip = 0.6;  // of its weight, while its wings still bear some
  constexpr double rolling = 0.03;
  return std::min(aircraft.brake_force / aircraft.mass, grip * gravity) + rolling * gravity;
}

}  // namespace periapse::aeroplane
