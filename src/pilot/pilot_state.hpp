// All that a pilot remembers.
#pragma once

#include <any>

#include "periapse/pilot.hpp"

namespace periapse {

/// How a vessel's engines push.
struct ThrustLine {
  Vec3 axis{0, 0, 1};        // unit, in the vessel's axes
  double most_throttle = 1;  // at which it can hold its aim; 0 if that is too little to be of use

  [[nodiscard]] bool is_forward() const { return axis.z > 0.5; }
};

/// A manoeuvre node as it is being flown.
struct Burn {
  enum class Steering : std::uint8_t {
    inertial,
    tangential,       // it turns as gravity turns the path
    fixed_periapsis,  // it brakes, and moves only the apoapsis
  };

  std::string purpose;  // for remarks: "the transfer to Mun"
  BodyId body;
  Time start;
  Vec3 change;                        // m/s that are still to be gained, in non-rotating axes
  Vec3 aim;                           // unit
  std::optional<double> energy = {};  // J/kg about `body`, at which a long burn ends
  BodyId last_body = {};              // null until it has begun
  State last = {};
  Time last_time = {};
  Time last_thrust = {};
  double tolerance = infinity;  // m/s, for a burn whose result no later check will judge
  Steering steering = Steering::inertial;
  ThrustLine line = {};
  Time next_look = {};                // at which `line` is found again
  double spare = infinity;            // m/s that may yet go astray before it gives up
  std::optional<Vec3> coasting = {};  // its velocity at `start`, had RCS not turned it
};

/// What the present step keeps between ticks. It starts afresh with each step.
struct StepMemory {
  Time since = {};  // the start of the step
  std::optional<Burn> burn = {};
  std::any own = {};  // the struct that its kind declares
};

/// When the stages were last looked at, and what was seen.
struct StagingMemory {
  Time earliest;  // for the next stage
  Time next_look;
  double flow = 0;            // kg/s available then
  double end_mass = 0;        // kg at which the present stage will be spent
  bool is_exhausted = false;  // no later stage has any delta-v
};

struct PilotState {
  VesselId vessel;
  Mission mission;
  Pilot::Status status = Pilot::Status::flying;
  std::vector<Pilot::Remark> remarks = {};
  std::optional<Time> start = {};
  std::size_t step = 0;
  StepMemory memory = {};
  StagingMemory staging = {};
  bool is_rehearsing = false;  // so it starts no rehearsal of its own; never stored
};

}  // namespace periapse
