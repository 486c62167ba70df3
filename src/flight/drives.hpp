// The motors of a craft's servos, while any of them has something to do.
//
// The hull and what they carry are one mechanism with a free base. Its mass matrix comes from the
// composite-rigid-body algorithm and its bias from Newton and Euler's (Featherstone, Rigid Body
// Dynamics Algorithms, chapters 5, 6 and 9). Each motor is then a wanted velocity with a bounded
// impulse, as in Box2D, so there is no spring to wobble.
#pragma once

#include <span>
#include <vector>

#include "aero/load.hpp"
#include "flight/flight_state.hpp"
#include "vessel/linkage.hpp"

namespace periapse {

/// Vectors are in the craft's frame, and torques and momenta are about its centre of mass.
class Drives {
 public:
  /// A place where the ground bears a part.
  struct Support {
    PartIndex part;
    Vec3 position;
  };

  /// What a step of the motors depends on, beyond the flight's state.
  struct Circumstances {
    Load total;    // on the whole vessel, but for gravity's and the ground's
    Vec3 gravity;  // m/s2
    bool has_charge = false;
    bool has_oxygen = false;
    double duration = 0;
  };

  /// It works on `flight`, which must outlive it.
  explicit Drives(FlightState& flight);

  /// Call it whenever a part has moved, or the mass has changed.
  void weigh(const MassProperties& whole);

  [[nodiscard]] const Linkage& linkage() const { return linkage_; }
  /// By body, relative to the craft's frame.
  [[nodiscard]] std::span<const Twist> twists() const { return twists_; }
  /// The velocity of the centre of mass within that frame, and the angular momentum about it.
  [[nodiscard]] Vec3 drift() const { return drift_; }
  [[nodiscard]] Vec3 momentum() const { return momentum_; }
  /// The fastest that any body turns, in rad/s.
  [[nodiscard]] double fastest_turn() const;

  /// By body: what acts on each in the coming step. `drive` uses them up.
  [[nodiscard]] std::span<Load> loads() { return loads_; }

  /// Gives the servos their velocities for the coming step.
  void drive(const Circumstances& now);

  /// Shares the vessel's weight evenly among the supports, for the next step's motors to bear.
  void bear(std::span<const Support> supports, Vec3 weight);

  /// Moves the parts by those velocities. Returns whether any has moved.
  bool move(double duration);

  /// After the resources have been shared: marks each motor that cannot move what it should.
  void note_stalls();

  /// Whether the brakes have a rotor to stop.
  [[nodiscard]] bool is_braking() const;

 private:
  struct Motor {
    const Servo* servo = nullptr;
    Servo::State* state = nullptr;
    double armature = 0;  // the inertia of its own gears
    Twist axis = {};      // about the craft's origin
    Load momentum = {};   // of all that it carries, for a unit of velocity
    double supply = 0;    // as it was in the last step

    // These are for one step, in rad or m.
    bool is_starved = false;
    double most_effort = 0;
    double velocity = 0;
    double wanted = 0;
    double slowest = 0;  // its gears and its stops allow no velocity beyond these two
    double fastest = 0;
    double least_impulse = 0;
    double most_impulse = 0;
    double push = 0;    // the impulse of everything but the motor
    double demand = 0;  // the impulse that the wanted velocity takes
  };

  void sum_motion();
  void fill_mass_matrix(Vec3 gravity, bool is_grounded);
  void find_pushes(const Circumstances& now, bool is_grounded);
  void aim(Motor& motor, std::size_t link, const Circumstances& now) const;
  void solve();
  [[nodiscard]] bool is_quiet(bool is_grounded) const;
  [[nodiscard]] double& mass_at(std::size_t row, std::size_t column) {
    return matrix_[row * motors_.size() + column];
  }

  FlightState& flight_;
  Linkage linkage_;
  std::vector<Motor> motors_;  // by link
  MassProperties whole_;
  std::vector<MassProperties> bodies_;
  std::vector<Twist> twists_;
  std::vector<Load> loads_;
  std::vector<double> matrix_;
  Vec3 drift_;
  Vec3 momentum_;
};

}  // namespace periapse
