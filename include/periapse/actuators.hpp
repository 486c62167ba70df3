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

/// One nozzle of a block of thrusters. Its vectors are in the vessel's axes.
struct NozzleReading {
  PartIndex part = 0;
  std::size_t number = 0;  // among its block's `directions`
  Vec3 arm;                // m from the centre of mass
  Vec3 direction;          // of its thrust
  Vec3 mix;                // how far a full input of pitch, yaw or roll opens it
  double full_thrust = 0;  // N at its limit; 0 with no fuel, or with RCS off
  double thrust = 0;       // N, in the last step
};

struct IntakeReading {
  PartIndex part = 0;
  double flow = 0;  // units/s of IntakeAir
};

struct FlapReading {
  PartIndex part = 0;
  Vec3 torque;  // its share of `ActuatorReadings::surface_torque`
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
  std::vector<NozzleReading> nozzles;  // these three are in the order of the parts
  std::vector<IntakeReading> intakes;
  std::vector<FlapReading> flaps;
};

}  // namespace periapse
