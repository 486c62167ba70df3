#include "flight/touchdown.hpp"

#include <algorithm>

#include "modules/kind.hpp"

namespace periapse {
namespace {

constexpr double skin = 0.03;  // m within which a point is offered to the solver
constexpr double hull_friction = 0.7;
constexpr double foot_friction = 1;
constexpr double tyre_friction = 0.9;
constexpr double rolling_resistance = 0.015;
constexpr double free_travel = 0.8;       // of a wheel's, before it meets its bump stop
constexpr double skidding_speed = 0.5;    // m/s across a tyre
constexpr double full_lock_arm = 0.5;     // m ahead of the centre of mass, or behind it
constexpr double contact_width = 0.01;    // m: the arm with which its weight resists turning
constexpr double scraping_share = 0.15;   // of the sliding speed, that counts toward a crash
constexpr double wrecking_speed = 100;    // m/s that nothing survives
constexpr double splash_tolerance = 1.5;  // times a part's crash tolerance
constexpr double bobbing_decay = 2;       // 1/s, for a vessel that floats

/// In m. A vessel that is sunk further rises no faster than would make it hop 10 cm.
double deepest_push(const Arrival& arrival) {
  const double gravity = arrival.body.mu / (arrival.body.radius * arrival.body.radius);
  return std::sqrt(2 * gravity * 0.1) * arrival.duration;
}

Vec3 velocity_at(const Velocities& velocities, Vec3 arm) {
  return velocities.linear + cross(velocities.angular, arm);
}

/// On point contacts alone, a ball would roll and a lone wheel would spin for ever.
Vec3 resisted_spin(const Arrival& arrival, Vec3 spin) {
  if (arrival.flight.aloft_time > 0) return spin;
  const Vec3 position = arrival.flight.state.position;
  const double weight = arrival.mass.mass * arrival.body.mu / dot(position, position);
  const double momentum = length(arrival.mass.inertia * spin);
  const double lost = contact_width * weight * arrival.duration;
  return momentum > lost ? spin * (1 - lost / momentum) : Vec3{};
}

/// The game tunes each spring to the vessel's mass. Ours also leave travel in hand at one g.
Contact with_spring(Contact contact, const Wheel& wheel, const Wheel::State& state, double mass) {
  if (wheel.travel <= 0) return contact;
  const double frequency_squared =
      std::max(wheel.spring_ratio, 2.5 * standard_gravity / wheel.travel);
  contact.stiffness = mass * frequency_squared * state.spring;
  contact.damping =
      mass * std::sqrt(frequency_squared) * std::clamp(wheel.damper_ratio, 1.0, 2.0) * state.damper;
  return contact;
}

/// The unit vector along the ground in which a wheel rolls forward, as it is steered.
Vec3 rolling_direction(const Arrival& arrival, const Part& part, const Wheel& wheel,
                       const Wheel::State& state, const Contact& touch) {
  const Craft& craft = arrival.flight.craft;
  const Vec3 normal = touch.normal;
  const Vec3 velocity = velocity_at(arrival.velocities, touch.position);
  // Under a nose that points up, the wheels must still agree: on the belly, or else the right.
  const Vec3 ahead = craft.parts[craft.control].pose.rotation * Vec3{0.01, 0.1, 1};
  Vec3 forward =
      normalized(cross(normal, part.pose.rotation * Vec3{1, 0, 0}), any_perpendicular(normal));
  if (dot(forward, ahead) < 0) forward = -forward;
  // The lock narrows with speed, and wheels behind the centre turn the other way. Those abreast
  // of it stay straight, or they would jam the rest.
  const double range =
      state.steers && !state.is_damaged ? wheel.steering_range * state.steering : 0;
  const double lock =
      (state.is_steering_inverted ? -range : range) / (1 + dot(velocity, velocity) / 100);
  const double angle = -arrival.steering * lock *
                       std::clamp(dot(touch.position, forward) / full_lock_arm, -1.0, 1.0);
  return Rotation::about(normal * angle) * forward;
}

/// The share of its load with which a wheel resists or drives its rolling, and the speed it seeks.
std::pair<double, double> drive_of(const Wheel& wheel, const Wheel::State& state,
                                   const FlightState& flight, double load) {
  const Controls& controls = flight.helm.controls;
  const double grip = tyre_friction * state.friction;
  const auto share = [&](double torque) { return torque / (std::max(wheel.radius, 0.01) * load); };
  if (state.is_damaged) return {grip, 0};
  if (controls.brakes)
    return {std::min(grip, rolling_resistance + share(wheel.brake_torque * state.brake)), 0};
  const double throttle =
      state.is_motor_inverted ? -controls.wheel_throttle : controls.wheel_throttle;
  const double motor = wheel.motor_torque * state.motor * std::abs(throttle) * flight.power.share;
  if (motor == 0 || !state.is_driven) return {rolling_resistance, 0};
  return {std::min(grip, share(motor)), std::copysign(wheel.top_speed, throttle)};
}

/// A tyre's friction along its rolling and across it. In a skid the two share one grip, as on the
/// friction circle: the first takes no more than its share of the slip, and the second the rest.
std::pair<double, double> grips_of(double grip, double resistance, double slip_along,
                                   double slip_across) {
  if (std::abs(slip_across) < skidding_speed) return {resistance, grip};
  const double share = std::abs(slip_along) / length({slip_along, slip_across, 0});
  const double along = std::min(resistance, grip * share);
  return {along, std::sqrt(grip * grip - along * along)};
}

}  // namespace

double Arrival::tolerance_of(PartIndex part) const {
  return is_unbreakable ? infinity : impact_tolerance(flight.craft.parts[part]);
}

Touchdown::Touchdown(const Craft& craft)
    : footprint_(craft), probe_(footprint_.patches.size() + 1), floats_(floats_of(craft)) {
  for (const Part& part : craft.parts) toughest_ = std::max(toughest_, part.type->crash_tolerance);
}

bool Touchdown::is_wrecked_by(const Arrival& arrival, double speed) const {
  return !arrival.is_unbreakable && speed > std::min(toughest_, wrecking_speed);
}

double Touchdown::meet_hull(const Arrival& arrival, const Footprint::Patch& patch,
                            const Slope& slope) {
  const double tolerance = arrival.tolerance_of(patch.part);
  const double deepest = deepest_push(arrival);
  const std::size_t known = hull_contacts_.size();
  double hit = 0;
  for (const Knob& knob : footprint_.knobs_of(patch)) {
    const double gap = slope.height + dot(knob.centre - slope.origin, slope.normal) - knob.radius;
    const Vec3 arm = knob.centre - slope.normal * knob.radius - arrival.mass.centre;
    const Vec3 own = arrival.surface_velocity(patch.part, arm);
    const Vec3 velocity = velocity_at(arrival.velocities, arm) + own;
    const double sinking = -dot(velocity, slope.normal);
    const double gap_after = gap - sinking * arrival.duration;
    if (gap_after > skin && gap > skin) continue;
    if (gap_after < 0 && sinking > 0)
      hit = std::max(hit, sinking + scraping_share * length(velocity + slope.normal * sinking));
    hull_contacts_.push_back({.position = arm,
                              .normal = slope.normal,
                              .gap = std::max(gap, -deepest),
                              .friction = hull_friction,
                              .surface_velocity = own});
    if (arrival.drives != nullptr && gap < skin) supports_.push_back({patch.part, knob.centre});
  }
  hardest_hit_ = std::max(hardest_hit_, hit);
  if (hit <= tolerance) return 0;
  hull_contacts_.resize(known);
  return std::max(tolerance, 1e-9);
}

double Touchdown::meet_wheel(const Arrival& arrival, const Footprint::Patch& patch,
                             const Slope& slope) {
  const Part& part = arrival.flight.craft.parts[patch.part];
  const Wheel& wheel = part.type->figures<Wheel>();
  const double gap = slope.height - patch.bounds.radius;
  const Vec3 arm = patch.bounds.centre - slope.normal * slope.height - arrival.mass.centre;
  const Wheel::State state = part.state<Wheel>();
  const Vec3 own = arrival.surface_velocity(patch.part, arm);
  const Vec3 velocity = velocity_at(arrival.velocities, arm) + own;
  const double sinking = -dot(velocity, slope.normal);
  if (gap - sinking * arrival.duration < 0) {
    hardest_hit_ = std::max(hardest_hit_, sinking);
    const double tolerance = arrival.tolerance_of(patch.part);
    if (sinking > tolerance) return std::max(tolerance, 1e-9);
  }
  // The end of its travel. A blow on another foot may drive this one down faster than it moves.
  const bool is_tyre_alone = !wheel.is_leg && wheel.travel <= 0;
  if (!is_tyre_alone && gap + wheel.travel < skin + 3 * length(velocity) * arrival.duration) {
    contacts_.push_back({.position = arm,
                         .normal = slope.normal,
                         .gap = std::max(gap + wheel.travel, -deepest_push(arrival)),
                         .friction = wheel.is_leg ? foot_friction * state.friction : 0,
                         .surface_velocity = own});
  }
  if (gap > 0 && wheel.travel > 0) return 0;
  if (arrival.drives != nullptr) supports_.push_back({patch.part, arm + arrival.mass.centre});

  const double mass = arrival.mass.mass / static_cast<double>(footprint_.sprung_count);
  const Contact touch{.position = arm,
                      .normal = slope.normal,
                      .gap = std::max(gap, -wheel.travel - deepest_push(arrival)),
                      .friction = foot_friction * state.friction,
                      .surface_velocity = own};
  if (wheel.is_leg) {
    contacts_.push_back(with_spring(touch, wheel, state, mass));
    return 0;
  }
  // A tyre is two contacts that share its load: one that grips sideways, and one that rolls.
  const Vec3 forward = rolling_direction(arrival, part, wheel, state, touch);
  const Vec3 centre = arrival.pose * arrival.mass.centre;
  const auto [resistance, speed] =
      drive_of(wheel, state, arrival.flight, mass * arrival.body.mu / dot(centre, centre));
  const Vec3 sideways = cross(slope.normal, forward);
  const auto grips = grips_of(tyre_friction * state.friction, resistance,
                              dot(velocity, forward) - speed, dot(velocity, sideways));
  const auto add_tyre = [&, drive_speed = speed](Contact half) {
    half.track = sideways;
    half.friction = 2 * grips.second;
    contacts_.push_back(half);
    half.track = forward;
    half.friction = 2 * grips.first;
    half.drive_speed = drive_speed;
    contacts_.push_back(half);
  };
  add_tyre(with_spring(touch, wheel, state, mass / 2));
  // The end of the travel has no grip, so a rubber stop takes what a soft spring cannot.
  Contact stop = with_spring(touch, wheel, {.spring = 8, .damper = 3}, mass / 2);
  stop.gap += free_travel * wheel.travel;
  if (wheel.travel > 0 && stop.gap < 0) add_tyre(stop);
  return 0;
}

void Touchdown::thin_out(Vec3 normal) {
  constexpr std::size_t directions = 8;
  if (hull_contacts_.size() <= directions + 1) {
    contacts_.insert(contacts_.end(), hull_contacts_.begin(), hull_contacts_.end());
    return;
  }
  const Vec3 east = any_perpendicular(normal);
  const Vec3 north = cross(normal, east);
  constexpr double depth_weight = 30;  // m of spread that a metre of depth is worth
  std::array<const Contact*, directions + 1> kept{};
  std::array<double, directions + 1> best{};
  for (const Contact& contact : hull_contacts_) {
    const double x = dot(contact.position, east);
    const double y = dot(contact.position, north);
    const double depth = -depth_weight * contact.gap;
    const std::array spreads = {0.0, -y, y, -x, -x - y, y - x, x, x - y, x + y};
    for (std::size_t i = 0; i < kept.size(); ++i) {
      if (kept[i] != nullptr && spreads[i] + depth <= best[i]) continue;
      best[i] = spreads[i] + depth;
      kept[i] = &contact;
    }
  }
  for (std::size_t i = 0; i < kept.size(); ++i) {
    if (std::ranges::count(std::span(kept).first(i), kept[i]) == 0) contacts_.push_back(*kept[i]);
  }
}

void Touchdown::react_to_ground(const Arrival& arrival, Reaction& reaction,
                                std::vector<PartIndex>& broken) {
  contacts_.clear();
  hull_contacts_.clear();
  supports_.clear();
  hardest_hit_ = 0;
  const double servo_turn = arrival.drives != nullptr ? arrival.drives->fastest_turn() : 0;
  double absorbed = 0;  // m2/s2
  Vec3 normal;
  // One bound spares most of the patches a sample of the ground.
  const double top =
      arrival.body.radius + probe_.ceiling(arrival.pose * arrival.mass.centre, arrival.reach);
  const Mat3 to_fixed = arrival.pose.rotation.matrix();
  const Mat3 to_craft = to_fixed.transposed();
  const double turn_rate = length(arrival.velocities.angular) + servo_turn;
  for (std::size_t slot = 0; slot < footprint_.patches.size(); ++slot) {
    const Footprint::Patch& patch = footprint_.patches[slot];
    const Vec3 centre = arrival.pose.position + to_fixed * patch.bounds.centre;
    const double radius = length(centre);
    const Vec3 arm = patch.bounds.centre - arrival.mass.centre;
    const Vec3 velocity =
        velocity_at(arrival.velocities, arm) + arrival.surface_velocity(patch.part, arm);
    const double swing = turn_rate * patch.bounds.radius;
    const auto can_touch = [&](double height, double sinking) {
      return height - patch.bounds.radius <= skin + (sinking + swing) * arrival.duration;
    };
    if (!can_touch(radius - top, length(velocity))) continue;
    const GroundProbe::Tangent& ground = probe_.tangent_under(centre, slot);
    const Slope slope{to_craft * ground.normal, patch.bounds.centre,
                      dot(centre - ground.point, ground.normal)};
    if (!can_touch(slope.height, std::max(0.0, -dot(velocity, slope.normal)))) continue;
    normal = slope.normal;
    const double tolerance =
        patch.is_sprung ? meet_wheel(arrival, patch, slope) : meet_hull(arrival, patch, slope);
    if (tolerance > 0) broken.push_back(patch.part);
    absorbed = std::max(absorbed, tolerance * tolerance);
  }
  if (is_wrecked_by(arrival, hardest_hit_)) {
    reaction.is_wrecked = true;
    return;
  }
  // What is crushed takes the energy of a landing that it would just have survived.
  const double sinking = -dot(reaction.velocities.linear, normal);
  if (absorbed > 0 && sinking > 0) {
    reaction.velocities.linear +=
        normal * (sinking - std::sqrt(std::max(0.0, sinking * sinking - absorbed)));
    reaction.touch = Touch::ground;
  }
  thin_out(normal);
  if (contacts_.empty()) return;
  reaction.velocities.angular = resisted_spin(arrival, reaction.velocities.angular);
  ContactBody body{arrival.mass.mass, arrival.mass.inertia, {}, reaction.velocities};
  if (!solve_ground_contacts(contacts_, body, arrival.duration))
    solve_contacts(contacts_, {&body, 1}, arrival.duration);
  if (body.velocities.linear != reaction.velocities.linear) reaction.touch = Touch::ground;
  reaction.velocities = body.velocities;
}

void Touchdown::react_to_sea(const Arrival& arrival, Reaction& reaction,
                             std::vector<PartIndex>& broken) const {
  const Vec3 centre = arrival.pose * arrival.mass.centre;
  const Vec3 up = arrival.pose.rotation.inverse() * normalized(centre);
  const double altitude = length(centre) - arrival.body.radius;
  Velocities& velocities = reaction.velocities;
  const double sea_density = arrival.body.terrain.sea_density;
  double displaced = 0;  // kg
  double waterline = 0;  // kg/m
  double wet_area = 0;   // m2
  Vec3 moment;
  for (const Float& piece : floats_) {
    const Vec3 arm = piece.centre - arrival.mass.centre;
    const double under = piece.under(altitude + dot(arm, up));
    if (under <= 0) continue;
    const double sinking = -dot(velocity_at(velocities, arm), up) / splash_tolerance;
    if (sinking > arrival.tolerance_of(piece.part)) broken.push_back(piece.part);
    reaction.is_wrecked = reaction.is_wrecked || is_wrecked_by(arrival, sinking);
    displaced += sea_density * piece.volume * under;
    moment += arm * (sea_density * piece.volume * under);
    waterline += under < 1 ? sea_density * piece.volume / piece.size : 0;
    wet_area += piece.volume * under / piece.size;
  }
  if (displaced == 0 || reaction.is_wrecked) return;
  reaction.touch = Touch::water;
  // Damping and stiffness are implicit, so that even a part as light as a balloon is stable.
  const double step = arrival.duration;
  const double gravity = arrival.body.mu / dot(centre, centre);
  const double drag = sea_density * wet_area * length(velocities.linear) / 4;
  const double rate =
      (bobbing_decay * displaced + drag + gravity * waterline * step) / arrival.mass.mass;
  const double kept = 1 / (1 + rate * step);
  velocities.linear =
      (velocities.linear + up * (gravity * step * displaced / arrival.mass.mass)) * kept;
  velocities.angular =
      (velocities.angular + arrival.mass.inertia.solve(cross(moment, up)) * (gravity * step)) *
      kept;
}

Reaction Touchdown::react(const Arrival& arrival, std::vector<PartIndex>& broken) {
  Reaction reaction{.velocities = arrival.velocities};
  probe_.aim(arrival.body, arrival.relief);
  if (arrival.body.terrain.has_ocean &&
      probe_.tangent_under(arrival.pose * arrival.mass.centre, footprint_.patches.size()).height <
          0)
    react_to_sea(arrival, reaction, broken);
  const bool is_wet = reaction.touch == Touch::water;
  if (!reaction.is_wrecked) react_to_ground(arrival, reaction, broken);
  if (is_wet) reaction.touch = Touch::water;
  return reaction;
}

}  // namespace periapse
