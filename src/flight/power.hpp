// Electric charge, and the reaction wheels that run on it. The whole vessel is one battery.
#pragma once

#include "flight/flight_state.hpp"
#include "modules/kind.hpp"
#include "periapse/system.hpp"

namespace periapse {

/// At a place, as a share of the home world's; 0 in the shadow of `body`.
double sunlight_at(const System& system, const Body& body, Vec3 position, Time time);
/// The same over a long time: on a circle of this radius, or on the ground.
double mean_sunlight(const System& system, const Body& body, double radius, Time time);

class Power {
 public:
  /// `axes` leads from the craft's frame to the vessel's.
  Power(const Craft& craft, const std::vector<bool>& shielded, const Rotation& axes);
  /// Asks the modules again what they give and take.
  void recount(const Craft& craft, const std::vector<bool>& shielded);

  /// N m about each of the vessel's axes, with all the charge that they want.
  [[nodiscard]] Vec3 wheel_torque() const { return budget_.wheel_torque; }
  /// Units/s at full input on one axis.
  [[nodiscard]] double wheel_rate() const { return budget_.wheel_load; }
  [[nodiscard]] bool has_panels() const { return budget_.solar_output > 0; }
  [[nodiscard]] double stored(const Craft& craft) const;

  /// Books `duration` of the steady sources and loads with what `state` has counted, and starts a
  /// new count.
  void settle(Craft& craft, PowerState& state, double sunlight, double duration) const;

 private:
  struct Battery {
    PartIndex part;
    std::size_t tank;
  };

  std::vector<Battery> batteries_;
  PowerBudget budget_;
};

}  // namespace periapse
