#pragma once

#include <chrono>
#include <string>

#include "periapse/units.hpp"

namespace periapse::cli {

/// A bar on standard error, if that is a terminal, once the work has taken long enough to notice.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  [[nodiscard]] bool is_visible() const { return on_terminal_; }
  /// Since it was made.
  [[nodiscard]] double seconds() const;
  void show(double fraction);
  /// For work whose end is not known.
  void show(Time time, const Calendar& calendar);

 private:
  [[nodiscard]] bool is_due() const { return on_terminal_ && seconds() >= next_drawing_; }
  void draw(const std::string& line);

  std::chrono::steady_clock::time_point start_;
  double next_drawing_ = 0.3;  // s
  bool on_terminal_;
  bool drawn_ = false;
};

}  // namespace periapse::cli
