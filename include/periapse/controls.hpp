// What a pilot moves and reads. A vessel's axes are those of its controlling part: x to its right,
// y toward its belly and z along its nose.
#pragma once

#include <array>
#include <cstdint>

#include "periapse/atmosphere.hpp"
#include "periapse/math.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// Where the attitude control keeps the nose. Later releases may add modes.
enum class Hold : std::uint8_t {
  off,
  attitude,   // as it was when this was chosen, or when `Controls::rotation` was last let go
  direction,  // `Controls::direction`
  node,       // along the burn of the next manoeuvre node
  prograde,
  retrograde,
  normal,
  anti_normal,
  radial_out,
  radial_in,
  surface_prograde,
  surface_retrograde,
};

struct Controls {
  double throttle = 0;  // from 0 to 1; all the others run from -1 to 1
  /// Pitch up, yaw right and roll right. Any that is not zero outranks the hold on that axis.
  Vec3 rotation = {};
  Vec3 translation = {};  // by RCS, in the vessel's axes
  double wheel_throttle = 0;
  double wheel_steering = 0;  // to the right
  bool rcs = false;
  bool brakes = false;
  Hold hold = Hold::off;
  Vec3 direction = {};  // in the body's non-rotating axes
  Vec3 roof = {};       // likewise: what a hold rolls the vessel's back toward; zero for no wish
  bool keep_flying = false;                // step it even when it could go on rails or rest
  Vec3 trim = {};                          // added to `rotation` while the hold is off
  std::array<double, 4> custom_axes = {};  // only tracks follow them
  Vec3 assist = {};                        // likewise added: the input of a host's own autopilot
  bool is_brisk = false;  // the hold turns as hard as the game's SAS, rather than gently

  friend bool operator==(const Controls&, const Controls&) = default;
};

/// Vectors are in the body's non-rotating axes.
struct Instruments {
  double mass = 0;  // kg
  Air air;
  double mach = 0;
  double dynamic_pressure = 0;  // Pa
  Vec3 surface_velocity;        // m/s
  Vec3 felt_acceleration;       // m/s2: all but gravity's
  double height = 0;            // m, of the centre of mass above the ground or the sea
  Vec3 nose;
  Vec3 roof;
  double thrust = 0;             // N
  Vec3 available_thrust;         // N at full throttle, from the lit engines that have fuel
  double available_flow = 0;     // kg/s, likewise
  Vec3 agility;                  // rad/s2 that the controls can give in pitch, yaw and roll
  double delta_v_spent = 0;      // m/s, by engines, in this vessel's life
  double heat = 0;               // the greatest of any part's temperature over its limit
  double charge = 0;             // units of ElectricCharge
  bool is_stepping = false;      // rather than on rails or at rest
  double shock_temperature = 0;  // K that its speed gives the air
  Vec3 inertia = {};             // kg m2 about the axes of pitch, yaw and roll
};

}  // namespace periapse
