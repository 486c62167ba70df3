// All that must be kept of a flying vessel. Everything else in this module is rebuilt from it.
#pragma once

#include <vector>

#include "core/vectors.hpp"
#include "periapse/controls.hpp"
#include "periapse/craft.hpp"
#include "periapse/time.hpp"

namespace periapse {

/// What a vessel with parts carries on rails, in flight and at rest alike.
struct Helm {
  Controls controls;
  Rotation held;                      // the attitude that `Hold::attitude` keeps
  double delta_v_spent = 0;           // m/s
  bool has_flown = false;             // since it last rested
  Time tender_until{-Time::limit};    // it has just split
  Time touching_until{-Time::limit};  // it has just touched another vessel
  double drag_owed = 0;               // m/s, for skimming the air before its last command
  Vec3 force = {};                    // these two are as `SetLoad` left them
  Vec3 torque = {};

  [[nodiscard]] bool is_pushed() const { return force != Vec3{} || torque != Vec3{}; }
};

inline bool is_possible_load(Vec3 force, Vec3 torque) {
  constexpr double greatest = 1e15;  // N and N m
  return sum_of_sizes(force) + sum_of_sizes(torque) <= greatest;
}

enum class Touch : std::uint8_t { nothing, ground, water };

/// Electric charge since the last slow step.
struct PowerState {
  double wanted = 0;  // units
  double made = 0;
  double share = 1;  // of what is wanted, that can be had
};

struct FlightState {
  VesselId id;
  BodyId body;
  Craft craft;
  Helm helm;
  State state;               // of the centre of mass
  Rotation attitude;         // from the craft's frame
  Vec3 spin;                 // rad/s, in the craft's frame
  bool is_anchored = false;  // by a clamp

  Vec3 acceleration = {};  // m/s2, in the last step
  Vec3 venting = {};   // m/s2 that modules add to it by impulses, as a mean over the last slow step
  double thrust = 0;   // N, in the last step
  double density = 0;  // kg/m3, likewise
  Vec3 authority = {};    // N m about the vessel's axes, likewise
  Vec3 disturbance = {};  // N m that the controls did not cause, smoothed
  Vec3 flap_input = {};   // follows the rotation input, as fast as the surfaces can move
  std::vector<double> burned =
      {};  // kg not yet taken from the tanks: by engine, lit or not, then by RCS
  PowerState power = {};
  double slow_time = 0;           // s since the last slow step
  double warming = 0;             // K; see `Atmosphere::warming`
  double sunlight = 0;            // as a share of the home world's
  std::vector<bool> stowed = {};  // by part: in another vessel's bay; empty if none is

  Touch touch = Touch::nothing;
  double aloft_time = 0;          // s without touching
  double still_time = 0;          // s touching, and all but motionless
  double idle_time = 0;           // s touching, and slow
  double radiant = 250;           // K; see `radiant_temperature`
  double heat_time = 0;           // s since heat was last conducted
  Vec3 ground_acceleration = {};  // m/s2 over the ground in the last step, if that bore it
};

/// Whether trim would spin it up as it coasts. Past a brisk spin it is left to the rails, or a
/// wheel with a solar panel would have it stepped for ever.
inline bool is_trimmed_to_turn(const FlightState& flight) {
  constexpr double brisk_spin = 1;  // rad/s
  const Controls& controls = flight.helm.controls;
  return controls.trim != Vec3{} && controls.hold == Hold::off && flight.touch == Touch::nothing &&
         length(flight.spin) < brisk_spin;
}

inline constexpr double impossible_speed = 1e9;  // m/s and rad/s

/// Absurd figures in a file can drive it past any speed, and then past any number.
inline bool is_possible(const FlightState& flight) {
  return sum_of_sizes(flight.state.velocity) + sum_of_sizes(flight.spin) < impossible_speed;
}

/// The state is that of the centre of mass, so it must follow when that moves within the craft.
/// `shift` is in the craft's frame.
inline void shift_centre(FlightState& flight, Vec3 shift) {
  flight.state =
      flight.state + State{flight.attitude * shift, flight.attitude * cross(flight.spin, shift)};
}

}  // namespace periapse
