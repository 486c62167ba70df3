// What a vessel's engines, thrusters, wheels, control surfaces and solar panels are giving.
#pragma once

#include <vector>

#include "periapse/craft.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// One engine of a part, in the air that the vessel is in, whether or not it is lit.
struct EngineReading {
  PartIndex part = 0;
  bool has_fuel = false;
  double thrust = 0;            // N
  double available_thrust = 0;  // N at full throttle and its thrust limit, if it had fuel
  double full_thrust = 0;       // N, likewise but with no limit
  double isp = 0;               // s
  bool is_lit = false;
};

struct PanelReading {
  PartIndex part = 0;
  double exposure = 0;       // from 0, in shadow or stowed, to 1, facing the sun
  double charge_output = 0;  // units/s
};

/// Torques are in N m for a full input of pitch, yaw or roll.
struct ActuatorReadings {
  std::vector<EngineReading> engines;        // in the order of the parts; of modes, the chosen one
  std::vector<PartIndex> fuelled_thrusters;  // the RCS parts that can reach propellant
  Vec3 wheel_torque;
  Vec3 thruster_torque;
  Vec3 gimbal_torque;
  Vec3 surface_torque;
};

}  // namespace periapse
