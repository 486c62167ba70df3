// What a flight report is drawn from, gathered while a player flies.
#pragma once

#include <vector>

#include "periapse/telemetry.hpp"

namespace periapse::viewer {

class FlightLog {
 public:
  FlightLog(const World& world, VesselId vessel) : telemetry_(world, vessel) {}

  /// As `World::frame`, with a stop for each sample. The frame is valid until the next.
  Frame advance(World& world, double duration, double budget);
  /// Whether the last frame changed the set of vessels in ways that `World::changes` has forgotten.
  [[nodiscard]] bool has_hidden_changes() const { return has_hidden_changes_; }

  [[nodiscard]] const Telemetry& telemetry() const { return telemetry_; }
  /// Those of its vessel.
  [[nodiscard]] std::span<const Event> events() const { return own_events_; }

 private:
  void take_in(const World& world, const Frame& leg, Frame& whole);

  Telemetry telemetry_;
  std::vector<Event> own_events_;
  std::vector<Event> frame_events_;
  std::vector<double> controller_times_;
  bool has_hidden_changes_ = false;
};

}  // namespace periapse::viewer
