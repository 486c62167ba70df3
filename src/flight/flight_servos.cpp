// A flight while its servos move. The centre of mass goes on as it would have, which keeps the
// momentum, and the hull takes whatever spin keeps the angular momentum.
#include <algorithm>

#include "celestial/spin.hpp"
#include "flight/flight.hpp"
#include "flight/rigid_motion.hpp"

namespace periapse {
namespace {

/// As `midpoint_spin`, for a body whose moving parts have the angular momentum `inner`. `driven`
/// is the whole angular momentum with half the step's impulse. A rotor can make the hull nod faster
/// than it is stepped, so each round solves for the spin in the gyroscopic term too.
Vec3 gyrostat_spin(const Mat3& inertia, Vec3 inner, Vec3 driven, double duration) {
  Vec3 spin = inertia.solve(driven - inner);
  for (int round = 0; round < 8; ++round) {
    const Vec3 half = (inertia * spin + inner) * (duration / 2);
    const Mat3 turning{cross({1, 0, 0}, half), cross({0, 1, 0}, half), cross({0, 0, 1}, half)};
    const Vec3 change = (inertia + turning).solve(driven - inner) - spin;
    spin += change;
    if (dot(change, change) * duration * duration <= 1e-24) break;
  }
  return spin;
}

}  // namespace

bool Flight::needs_drives() const {
  return std::ranges::any_of(stepped_, [this](const auto& stepped) {
    const Part& part = state_.craft.parts[stepped.first];
    const Behaviour& kind = behaviour_of(part, stepped.second);
    return kind.name == Servo::kind_name && kind.needs_step(part, stepped.second);
  });
}

void Flight::refresh_drives() {
  if (needs_drives() == drives_.has_value()) return;
  if (drives_) {
    drives_.reset();
  } else {
    drives_.emplace(state_).weigh(mass_);
  }
  air_model_.reset();
}

Vec3 Flight::surface_velocity(PartIndex part, Vec3 point) const {
  return drives_ ? drives_->twists()[drives_->linkage().body_of(part)].at(point) - drives_->drift()
                 : Vec3{};
}

void Flight::drive_servos(Drives& drives, const Body& body, const Load& load, double duration) {
  propulsion_.for_each_force([&](PartIndex part, Vec3 position, Vec3 force) {
    drives.loads()[drives.linkage().body_of(part)] +=
        {force, cross(position - mass_.centre, force)};
  });
  drives.drive({load, state_.attitude.inverse() * gravity_at(body, state_.state.position),
                power_.stored(state_.craft) > 0, body.atmosphere.has_oxygen && state_.density > 0,
                duration});
}

/// Works out again all that depends on where the parts are.
void Flight::move_servos(Drives& drives, double duration) {
  if (!drives.move(duration)) return;
  ++shape_revision_;
  mass_table_ = MassTable(state_.craft);
  middle_ = state_.craft.parts[state_.craft.parts.size() / 2].pose.position;
  middle_reach_ = reach_of(state_.craft, middle_);
  touchdown_.reset();
  propulsion_.follow_parts();
  if (air_model_) air_model_->heating.forget_shadows();
  if (shielding_.reach() > 0 && shielding_.refresh(state_.craft) > 0) refresh_shape();
  power_.recount(state_.craft, shielded_);
  weigh();
}

/// The state has the step's velocity and position already.
void Flight::turn_with_servos(Drives& drives, const Surroundings& around, const Substep& step,
                              const Load& load) {
  const double duration = step.duration;
  const Vec3 before = mass_.inertia * state_.spin + drives.momentum();
  drive_servos(drives, around.system[state_.body], load, duration);
  const Vec3 inner = drives.momentum();
  const Mat3 inertia = mass_.inertia;
  state_.spin = plant_.inverse_inertia * (before + load.torque * duration - inner);
  const bool is_borne = is_possible(state_) && meet_surface(around, step);
  move_servos(drives, duration);
  if (is_borne) {
    state_.spin = plant_.inverse_inertia * (inertia * state_.spin + inner - drives.momentum());
    return;
  }
  const Vec3 middle =
      gyrostat_spin((inertia + mass_.inertia) * 0.5, (inner + drives.momentum()) / 2,
                    before + load.torque * (duration / 2), duration);
  const Rotation half_turned = step.attitude * cayley(middle * (duration / 2));
  const Vec3 momentum = step.attitude * before + half_turned * load.torque * duration;
  state_.attitude = (step.attitude * cayley(middle * duration)).normalized();
  state_.spin = plant_.inverse_inertia * (state_.attitude.inverse() * momentum - drives.momentum());
}

}  // namespace periapse
