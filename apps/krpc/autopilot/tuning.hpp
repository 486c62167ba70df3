// What a script can set of kRPC's autopilot, beside its aim. A `Vec3` has pitch, yaw and roll.
#pragma once

#include <cstdint>
#include <optional>

#include "periapse/math.hpp"

namespace periapse::krpc {

/// kRPC rewrote its autopilot for 0.6.
enum class Law : std::uint8_t {
  by_axis,       // of 0.5
  great_circle,  // from 0.6
};

struct Tuning {
  bool is_automatic = true;  // the gains are set from the next two
  Vec3 overshoot = {0.01, 0.01, 0.01};
  std::optional<Vec3> time_to_peak = {};  // s; each law has its own default

  // Of `Law::by_axis`.
  Vec3 stopping_time = {0.5, 0.5, 0.5};  // s
  Vec3 deceleration_time = {5, 5, 5};    // s
  Vec3 attenuation_angle = {1, 1, 1};    // degrees
  double roll_threshold = 5;             // degrees

  // Of `Law::great_circle`.
  Vec3 top_spin = {1, 1, 1};        // rad/s
  double pointing_attenuation = 1;  // degrees, as are the next three
  double roll_attenuation = 1;
  double roll_start = 20;
  double roll_engage = 15;
  double soft_start_time = 0.5;  // s
  double smoothing_time = 0;     // s

  // A wait ends within both of these.
  std::optional<double> stopping_angle = {};  // degrees; each law has its own default
  double stopping_spin = 0.05;                // rad/s

  [[nodiscard]] Vec3 time_to_peak_in(Law law) const {
    return time_to_peak.value_or(Vec3{1, 1, 1} * (law == Law::by_axis ? 3 : 1));
  }
  [[nodiscard]] double stopping_angle_in(Law law) const {
    return stopping_angle.value_or(law == Law::by_axis ? 0.75 : 1);
  }
};

}  // namespace periapse::krpc
