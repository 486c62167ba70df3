// Hypersonic flight on wings, from the top of the air to the top of the glide.
#pragma once

#include "pilot/aeroplane/autopilot.hpp"
#include "pilot/aeroplane/glide_path.hpp"
#include "pilot/aeroplane/strip.hpp"

namespace periapse::aeroplane {

/// One number, the braking, sets how soon it comes down. From 0 to 1 it raises the angle of attack
/// from that of a long glide to the greatest, and from 1 to 2 it banks away the lift.
struct EntryStyle {
  double most_attack = to_radians(35);
  double braking = 0.85;  // with which the entry is planned
};

/// It aims beyond its strip by this share of the way, since range is easier to lose than to gain.
inline constexpr double range_reserve = 0.05;

struct Forecast {
  double range = 0;     // rad over the ground, to where it would land; infinite if it does not
  Vec3 landing;         // unit, body-fixed
  double apoapsis = 0;  // m from the centre, with which it first leaves the air; 0 if it stays
};

/// How far a place lies beyond a forecast's landing, and to its left; in rad.
struct Miss {
  double along = 0;
  double across = 0;
};

struct Entry {
  EntryStyle style;
  double end_energy = 0;  // m of energy height, at which the approach takes over
  double end_range = 0;   // m that it should then be from its strip
  double turn_range = 0;  // m more that it flies, if it comes at a right angle to the strip
  double braking = 1;
  double side = 1;           // of its bank: 1 for the right, and -1 for the left
  double heading_error = 0;  // rad by which its goal lies to the right
  double lift_scale = 1;     // of what it feels, to what the polar gives
  double drag_scale = 1;
  Time next_forecast;

  /// Ends it at the top of that glide, with a little energy to spare.
  void lead_to(const GlidePath& glide, const Body& body);

  /// Flies a point mass at a steady braking. The state is in the axes that turn with the body.
  [[nodiscard]] Forecast forecast(const Body& body, const Aircraft& aircraft, State state,
                                  double steady_braking) const;

  /// Corrects its braking and its heading for a strip. Returns the miss that is left, in m.
  double aim_at(const Cockpit& cockpit, const Aircraft& aircraft, const Strip& strip);
  /// Corrects its braking, to leave the air with this apoapsis. Returns false if it cannot leave.
  bool aim_for_orbit(const Cockpit& cockpit, const Aircraft& aircraft, double apoapsis);
  /// Flies one tick.
  void steer(Cockpit& cockpit, Autopilot& autopilot);
};

/// Relative to the ground, in the axes that turn with it.
State fixed_state(const Body& body, const State& state, Time time);
/// `start` is the state from which it was forecast. `along` is within half a turn.
Miss miss_of(const Forecast& forecast, const State& start, Vec3 place);
/// In m from the centre: an apoapsis above this is braked by passes through the air.
double highest_entry_apoapsis(const Body& body);
/// In m from the centre: the apoapsis that the last such pass should leave.
double braked_apoapsis(const Body& body);

void persist(auto& field, EntryStyle& it) {
  field("most_attack", it.most_attack);
  field("braking", it.braking);
}

void persist(auto& field, Entry& it) {
  field("style", it.style);
  field("end_energy", it.end_energy);
  field("end_range", it.end_range);
  field("turn_range", it.turn_range);
  field("braking", it.braking);
  field("side", it.side);
  field("heading_error", it.heading_error);
  field("lift_scale", it.lift_scale);
  field("drag_scale", it.drag_scale);
  field("next_forecast", it.next_forecast);
}

}  // namespace periapse::aeroplane
