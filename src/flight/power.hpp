// A flight's resource network, and the reaction wheels that run on its charge.
#pragma once

#include <vector>

#include "flight/flight_state.hpp"
#include "periapse/events.hpp"
#include "resources/network.hpp"

namespace periapse {

/// In units/s: the charge that `Cheats::infinite_electricity` supplies, which no craft can use up.
inline constexpr double boundless_output = 1e5;

class Power {
 public:
  /// `axes` leads from the craft's frame to the vessel's.
  Power(const Craft& craft, const std::vector<bool>& shielded, const Rotation& axes);

  /// Asks the modules again what they give and take.
  void recount(const Craft& craft, const std::vector<bool>& shielded);

  /// Call it when a tank has been locked or freed, and for each step of a network that is busy.
  void rebuild(const Craft& craft, const std::vector<bool>& shielded,
               const std::optional<Footing>& footing);

  /// Whether more than charge flows, or did when it was last rebuilt.
  [[nodiscard]] bool is_busy() const { return budget_.has_recipes || !network_.is_plain(); }

  [[nodiscard]] bool mines_asteroids() const { return network_.mines_asteroids(); }

  /// N m about each of the vessel's axes, with all the charge that they want.
  [[nodiscard]] Vec3 wheel_torque() const { return budget_.wheel_torque; }

  /// Units/s at full input on one axis.
  [[nodiscard]] double wheel_rate() const { return budget_.wheel_load; }

  [[nodiscard]] double stored(const Craft& craft) const { return network_.charge_in(craft); }

  /// Runs the network for `duration`, with the charge that the flight has counted, and starts a new
  /// count. Returns what has run out.
  std::span<const Shortage> settle(FlightState& flight, double duration);

 private:
  PowerBudget budget_;
  ResourceNetwork network_;
  std::vector<Tank*> batteries_;  // of the network; found when it first runs plainly
  Stocks stocks_;                 // these three are kept for their memory
  Pace pace_;
  std::vector<Shortage> shortages_;
};

inline Event event_of(const Shortage& shortage, Time time, VesselId vessel, BodyId body) {
  return {time,
          shortage.is_fatal ? EventKind::crew_died : EventKind::ran_out,
          vessel,
          body,
          {},
          shortage.part,
          shortage.resource};
}

}  // namespace periapse
