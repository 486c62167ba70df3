#pragma once

#include <optional>

#include "periapse/system.hpp"
#include "rails/arc_bounds.hpp"

namespace periapse {

/// The search for one path's entry into one child body's sphere of influence.
///
/// The path can meet the sphere only while it is at the child's distances from the parent, which
/// is at most two windows of time in each revolution. Inside them, conservative advancement takes
/// steps that provably hold no crossing.
class Approach {
 public:
  /// None if geometry alone rules out a meeting after `from`.
  static std::optional<Approach> begin(const Conic& path, const Body& parent, const Body& child,
                                       Time from);

  /// No entry lies before this; once `has_arrived`, it is the time of the entry.
  [[nodiscard]] Time clear_until() const { return clear_until_; }
  [[nodiscard]] bool has_arrived() const { return has_arrived_; }
  [[nodiscard]] BodyId body() const { return child_->id; }

  void step(const Conic& path);

 private:
  Approach() = default;

  /// Moves to the first window that is still open after `time`.
  void open_window(const Conic& path, Time time);

  const Body* child_ = nullptr;
  Legs legs_;
  double near_ = 0;  // the outbound window, in s after periapsis; the inbound one mirrors it
  double far_ = 0;
  double acceleration_ = 0;  // a bound on the relative acceleration within the windows, m/s2
  double range_rate_ = 0;    // a bound on the rate of closing, m/s
  double margin_ = 0;        // m
  Time window_end_;
  Time clear_until_;
  bool has_arrived_ = false;
};

}  // namespace periapse
