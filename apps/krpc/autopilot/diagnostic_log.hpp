#pragma once

#include <string>

#include "autopilot/aim.hpp"
#include "autopilot/laws.hpp"

namespace periapse::krpc {

/// CSV with a row for each run of a law: the columns of kRPC's log that a rigid vessel has.
struct DiagnosticLog {
  static constexpr int row_limit = 3000;  // at which it switches itself off

  bool is_on = false;
  int rows = 0;
  std::string text = {};

  void add(double time, const Bearing& aim, const Sensed& sensed, const LawMemory& memory,
           Vec3 input);
};

}  // namespace periapse::krpc
