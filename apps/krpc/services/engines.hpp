// One engine's figures, for the classes that add them up.
#pragma once

#include "services/views.hpp"

namespace periapse::krpc {

struct EngineFigures : EngineReading {
  bool is_lit = false;
  const Engine* engine = nullptr;
  double limit = 1;

  // These take a pressure in atmospheres, and are for an engine that stands still.
  [[nodiscard]] double isp_at(double pressure) const {
    return std::max(0.0, engine->isp(pressure));
  }
  [[nodiscard]] double full_thrust_at(double pressure) const {
    return engine->thrust * isp_at(pressure) / isp_at(0);
  }
  [[nodiscard]] double available_thrust_at(double pressure) const {
    const double least = engine->minimum_thrust / engine->thrust;
    return has_fuel ? full_thrust_at(pressure) * std::lerp(least, 1.0, limit) : 0;
  }
  [[nodiscard]] double available() const { return has_fuel ? available_thrust : 0; }
};

/// In the order of the parts.
std::vector<EngineFigures> engines_of(const VesselView& vessel);

/// What its thrusters can give along and about the vessel's axes, each way; of one part, or of all.
struct ThrusterReach {
  Bounds force{{}, {}};
  Bounds torque{{}, {}};
};
ThrusterReach thruster_reach(const VesselView& vessel, std::optional<PartIndex> only = {});

}  // namespace periapse::krpc
