// A time axis for a flight that lasts days, and whose interesting parts last minutes.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "periapse/telemetry.hpp"

namespace periapse {

using Samples = std::span<const Telemetry::Sample>;

/// In m/s over the ground; but above an altitude of one radius, where that would say more of the
/// body's turning than of the vessel, orbital.
double telling_speed(const Telemetry::Sample& sample);

/// A stretch of flight, or the wait between two of them.
struct Phase {
  Samples samples;  // the first and last are shared with its neighbours
  bool is_idle = false;
  std::string name = {};  // "Ascent", "Capture", "Coast" and so on
  double left = 0;        // px
  double right = 0;

  [[nodiscard]] Time start() const { return samples.front().time; }
  [[nodiscard]] double duration() const { return samples.back().time - start(); }
  [[nodiscard]] double pixel(Time time) const {
    return duration() > 0 ? std::lerp(left, right, (time - start()) / duration()) : left;
  }
};

/// End to end between two pixels. A wait gets a narrow band, and each stretch of flight a share of
/// the rest that grows as the square root of its duration.
std::vector<Phase> lay_out_phases(Samples samples, double left, double right);

double pixel_at(std::span<const Phase> phases, Time time);

}  // namespace periapse
