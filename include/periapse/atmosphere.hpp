#pragma once

#include "periapse/key_curve.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// All zero in a vacuum.
struct Air {
  double pressure = 0;        // Pa
  double temperature = 0;     // K
  double density = 0;         // kg/m3
  double speed_of_sound = 0;  // m/s
};

/// Where and when, as far as the temperature cares.
struct Climate {
  double latitude = 0;    // rad
  double sunlight = 0.5;  // 0 at the coldest hour of the day at that latitude, 1 at the warmest
  double anomaly = 0;     // rad; the planet's true anomaly about the star
  double distance = 0;    // from 0 at the planet's periapsis to 1 at its apoapsis
};

/// Air turns with its body, and there is no wind. A temperature term with no keys is zero.
struct Atmosphere {
  double depth = 0;                   // m above the body's radius; 0 for none
  KeyCurve pressure = {};             // Pa, by altitude in m
  KeyCurve temperature = {};          // K, by altitude
  KeyCurve warming_by_altitude = {};  // multiplies the sum of the next five
  KeyCurve latitude_bias = {};        // K, by unsigned latitude in degrees
  KeyCurve daily_swing = {};          // K, likewise; times the sunlight
  KeyCurve seasonal_bias = {};        // K, by anomaly in degrees
  KeyCurve seasonal_share = {};       // multiplies that, by latitude
  KeyCurve distance_bias = {};        // K, by distance
  double molar_mass = 0.0289644;      // kg/mol
  double adiabatic_index = 1.4;
  bool has_oxygen = false;

  /// In K. It changes slowly, so a caller may keep it for many calls of `air_at`.
  [[nodiscard]] double warming(const Climate& climate) const;
  [[nodiscard]] Air air_at(double altitude, double warming) const;
  [[nodiscard]] Air air_at(double altitude, const Climate& climate = {}) const {
    return air_at(altitude, warming(climate));
  }
};

}  // namespace periapse
