// Where a frame's time goes.
#pragma once

#include <array>
#include <chrono>
#include <utility>

namespace periapse::viewer {

/// In seconds of wall time, for one frame.
struct Timing {
  double rails = 0;
  double flight = 0;
  double encounters = 0;
  double controllers = 0;
  double scene = 0;
  double orbits = 0;
  double ground = 0;
  double panels = 0;
  double drawing = 0;
};

struct TimingName {
  const char* name;
  double Timing::* seconds;
};

inline constexpr std::array<TimingName, 9> timing_names = {{{"Rails", &Timing::rails},
                                                            {"Flight", &Timing::flight},
                                                            {"Encounters", &Timing::encounters},
                                                            {"Controllers", &Timing::controllers},
                                                            {"Scene", &Timing::scene},
                                                            {"Orbits", &Timing::orbits},
                                                            {"Ground", &Timing::ground},
                                                            {"Panels", &Timing::panels},
                                                            {"OpenGL", &Timing::drawing}}};

class Stopwatch {
 public:
  /// In s since the last lap.
  double lap() {
    const auto before = std::exchange(start_, std::chrono::steady_clock::now());
    return std::chrono::duration<double>(start_ - before).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace periapse::viewer
