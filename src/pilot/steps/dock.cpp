// From nearby to capture, by RCS: round a sphere within which the two could touch, to the axis of
// the target's port, and then down that axis.
#include <fmt/format.h>

#include <algorithm>

#include "celestial/spin.hpp"
#include "encounter/mover.hpp"
#include "pilot/berth.hpp"
#include "pilot/step.hpp"
#include "pilot/target.hpp"
#include "pilot/thrusters.hpp"
#include "vessel/part_queries.hpp"

namespace periapse {

void persist(auto& field, Berth& it) {
  field("port", it.port);
  field("other_port", it.other_port);
  field("nose", it.nose);
  field("roof", it.roof);
}

namespace {

enum DockingPhase : std::uint8_t { circling, closing };

constexpr double furthest_start = 2500;        // m
constexpr double docking_patience = 3600;      // s
constexpr double parting_time = 30;            // s for a dropped stage to drift clear
constexpr double margin = 2;                   // m round the sphere
constexpr double most_rcs_acceleration = 0.3;  // m/s2; more would upset a craft with off-centre RCS
constexpr double rcs_braking_share = 0.25;  // of that; the rest is for lag and the target's turning
constexpr double position_gain = 0.3;       // 1/s
constexpr double velocity_gain = 1.5;       // 1/s
constexpr double contact_speed = 0.1;       // m/s
constexpr double widest_turn = 0.5;         // rad from the present attitude
constexpr double fastest_spin = 0.1;        // rad/s, of the target
constexpr double docking_aim = to_radians(3);  // well within what the ports accept

struct DockingMemory {
  int phase = circling;
  std::optional<Berth> berth;
};

void persist(auto& field, DockingMemory& it) {
  field("phase", it.phase);
  field("berth", it.berth);
}

/// A port's face, from its vessel's centre of mass, in the body's non-rotating axes.
struct Face {
  Vec3 arm;
  Vec3 axis;
};

Face face_of(const VesselStatus& vessel, const Part& part) {
  const DockingPort port = port_of(part);
  return {vessel.attitude * (part.pose * port.position - mass_properties(*vessel.craft).centre),
          vessel.attitude * (part.pose.rotation * normalized(port.direction))};
}

/// From a vessel's axes.
Rotation attitude_of(Vec3 nose, Vec3 roof) {
  return Rotation::from_axes({cross(nose, roof), -roof, nose});
}

/// Places are from the target's centre of mass, and courses are velocities as the target sees them.
class Docking {
 public:
  Docking(Cockpit& cockpit, const VesselStatus& target, const Berth& berth,
          const Thrusters& thrusters)
      : cockpit_(cockpit),
        target_(target),
        thrusters_(thrusters),
        port_(*cockpit.vessel.find_part(berth.port)),
        ours_(face_of(cockpit.vessel, port_)),
        theirs_(face_of(target, *target.find_part(berth.other_port))),
        apart_(cockpit.vessel.state - target.state),
        attitude_(attitude_of(cockpit.gauges.nose, cockpit.gauges.roof)),
        turn_(target.attitude * attitude_of(berth.nose, berth.roof) * attitude_.inverse()),
        sphere_(reach_of(cockpit.vessel) + reach_of(target)),
        acceleration_(std::min(thrusters.weakest(), most_rcs_acceleration)),
        gap_(dot(apart_.position + ours_.arm - theirs_.arm, theirs_.axis)),
        aside_(apart_.position + ours_.arm - theirs_.arm - theirs_.axis * gap_) {}

  Progress fly(int& phase) {
    const double spin = length(target_.spin);
    if (spin > fastest_spin || spin * spin * (sphere_ + margin) > acceleration_ / 3)
      return Progress::failed(fmt::format("{} turns too fast to follow, at {:.1f} degrees a second",
                                          target_.name, to_degrees(spin)));
    if (phase == circling && gap_ > 0 && error() < 1 && !is_parting(port_) &&
        length(apart_.position) < sphere_ + 2 * margin) {
      cockpit_.remark(fmt::format("is lined up, {} from the port", format_length(gap_)));
      phase = closing;
    }
    const bool is_closing = phase == closing;
    // Within the sphere, a turn could swing it into the target.
    steer(is_closing || length(apart_.position) > sphere_ ? turn_.turn() : Vec3{});
    follow(is_closing ? course_in() : course_round());
    return {};
  }

 private:
  /// How far it is off the axis or askew, where 1 is as much as it may be.
  [[nodiscard]] double error() const {
    return std::max(length(aside_) / (0.08 + 0.02 * std::max(gap_, 0.0)),
                    length(turn_.turn()) / docking_aim);
  }

  /// From which it can stop within that distance.
  [[nodiscard]] double speed_for(double distance) const {
    return std::min({position_gain * distance, 0.8 + distance / 200,
                     std::sqrt(2 * rcs_braking_share * acceleration_ * distance)});
  }

  [[nodiscard]] Vec3 course_by(Vec3 way) const { return normalized(way) * speed_for(length(way)); }

  /// Where its centre is when its port is on the axis, just outside the sphere.
  [[nodiscard]] Vec3 entry() const {
    const Vec3 docked = theirs_.arm - turn_ * ours_.arm;
    const Vec3 across = docked - theirs_.axis * dot(docked, theirs_.axis);
    const double radius = sphere_ + margin;
    return across + theirs_.axis * std::sqrt(std::max(0.0, radius * radius - dot(across, across)));
  }

  [[nodiscard]] Vec3 course_round() const {
    const double distance = length(apart_.position);
    const double radius = sphere_ + margin;
    const Vec3 out = normalized(apart_.position, theirs_.axis);
    const Vec3 outward = course_by(out * std::max(0.0, radius - distance));
    if (distance < sphere_) return outward;
    const Vec3 way = entry() - apart_.position;
    if (nearest_pass(apart_.position, way, 1) > sphere_ + margin / 2) return course_by(way);
    // Along the tangent to the sphere, and no faster than it can follow the curve.
    const Vec3 side = normalized(way - out * dot(way, out), any_perpendicular(out));
    const double sine = std::min(1.0, radius / distance);
    const double speed =
        std::min(speed_for(length(way)), speed_for(distance - sphere_ + radius / 4));
    return (side * sine - out * std::sqrt(1 - sine * sine)) * speed + outward;
  }

  /// Off the axis it slows, and further off it backs away.
  [[nodiscard]] Vec3 course_in() const {
    const double speed = contact_speed + speed_for(std::max(gap_ - 1, 0.0)) / 3;
    return course_by(-aside_) - theirs_.axis * (speed * std::clamp(2 - error(), -1.0, 1.0));
  }

  /// An aim that is never far off turns it about all its axes at once, whichever way its port
  /// faces.
  void steer(Vec3 turn) {
    const Rotation aim = Rotation::about(normalized(turn) * std::min(length(turn), widest_turn));
    cockpit_.controls.hold = Hold::direction;
    cockpit_.controls.direction = aim * cockpit_.gauges.nose;
    cockpit_.controls.roof = aim * cockpit_.gauges.roof;
  }

  /// Near the target it also goes round with it.
  void follow(Vec3 course) {
    const double nearness = std::min(1.0, (sphere_ + 2 * margin) / length(apart_.position));
    const Vec3 spin = target_.spin * (nearness * nearness);
    const Vec3 wanted = course + cross(spin, apart_.position);
    const Vec3 tide = gravity_at(cockpit_.body, cockpit_.vessel.state.position) -
                      gravity_at(cockpit_.body, target_.state.position);
    const Vec3 push =
        (wanted - apart_.velocity) * velocity_gain + cross(spin, wanted + course) - tide;
    cockpit_.controls.translation = thrusters_.translation_for(
        attitude_.inverse() * normalized(push) * std::min(length(push), most_rcs_acceleration));
  }

  Cockpit& cockpit_;
  const VesselStatus& target_;
  const Thrusters& thrusters_;
  const Part& port_;
  Face ours_;
  Face theirs_;
  State apart_;
  Rotation attitude_;    // from the vessel's axes
  Rotation turn_;        // that is still to be made
  double sphere_;        // m between the centres, beyond which the two cannot touch
  double acceleration_;  // m/s2 that it has in every direction
  double gap_;           // m between the faces, along the axis
  Vec3 aside_;           // from the axis to its own face
};

/// Whether both ports are still there, and the target's is free.
bool is_open(const Berth& berth, const VesselStatus& vessel, const VesselStatus& target) {
  if (vessel.find_part(berth.port) == nullptr || target.craft == nullptr) return false;
  return std::ranges::any_of(free_ports(*target.craft), [&](const PortFace& face) {
    return target.craft->parts[face.part].id == berth.other_port;
  });
}

Progress take_berth(Cockpit& cockpit, DockingMemory& memory, const VesselStatus& target) {
  const double distance = length(cockpit.vessel.state.position - target.state.position);
  if (distance > furthest_start)
    return Progress::failed(fmt::format("{} is {} away, which needs a rendezvous first",
                                        target.name, format_length(distance)));
  const Result<Berth> berth = choose_berth(cockpit, target);
  if (!berth && would_staging_uncover(cockpit.craft(), target)) {
    cockpit.cut_thrust();
    cockpit.commands.emplace_back(FireStage{cockpit.vessel.id});
    return Progress::after(parting_time);
  }
  if (!berth) return Progress::failed(berth.error().message);
  if (cockpit.vessel.find_part(berth->port)->type->is_deployable())
    cockpit.commands.emplace_back(Deploy{cockpit.vessel.id, berth->port});
  memory = {circling, *berth};
  return Progress::after(0);
}

Progress approach(Cockpit& cockpit, DockingMemory& memory, VesselId id) {
  if (std::string fault = target_fault(cockpit.world, cockpit.vessel, id); !fault.empty())
    return Progress::failed(std::move(fault));
  if (cockpit.is_grounded()) return refuse_on_the_ground();
  const VesselStatus target = cockpit.world.vessel(id);
  const Thrusters thrusters(cockpit.craft(), cockpit.gauges.mass);
  if (std::string fault = thrusters.fault(); !fault.empty())
    return Progress::failed(std::move(fault));
  if (cockpit.now - cockpit.memory.since > docking_patience)
    return Progress::failed(fmt::format("it cannot hold its port to that of {}", target.name));
  const std::optional<Berth>& berth = memory.berth;
  if (!berth || !is_open(*berth, cockpit.vessel, target))
    return take_berth(cockpit, memory, target);
  cockpit.controls = {.rcs = true, .keep_flying = true};
  return Docking(cockpit, target, *berth, thrusters).fly(memory.phase);
}

Progress dock_with(Cockpit& cockpit, const MissionStep& step, DockingMemory& memory) {
  const VesselId target = cockpit.world.carrier(step.target);
  const bool has_docked = target == cockpit.vessel.id && !cockpit.craft().docked.empty();
  Progress progress =
      has_docked
          ? Progress::done(fmt::format("has docked, and flies the two as {}", cockpit.vessel.name))
          : approach(cockpit, memory, target);
  // If it is the target that goes on, that keeps its own controls.
  const bool is_own = !has_docked || step.target != target;
  if (progress.kind != Progress::Kind::going && is_own) cockpit.controls = {};
  return progress;
}

}  // namespace

StepType dock_step() { return make_step({"dock", {"target"}}, dock_with); }

}  // namespace periapse
