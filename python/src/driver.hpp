// Moving a world on without the GIL, and with an ear for Ctrl-C.
#pragma once

#include "periapse/telemetry.hpp"
#include "shared_world.hpp"

namespace periapse_python {

/// The events gather in `Session::unreported`.
class Driver {
 public:
  /// With telemetry, it also stops for each sample.
  Driver(Session& session, ReleasedGil& gil, Telemetry* telemetry = nullptr)
      : session_(session), world_(session.world()), gil_(gil), telemetry_(telemetry) {}

  /// Even no time at all has the events of its one moment.
  void advance_to(Time end) {
    do {
      advance_toward(end);
    } while (world_.time() < end);
  }

  /// To `limit`, or a step past the pilot's last tick: the instant at which `periapse fly` ends.
  void follow_pilot(Time limit) {
    Time end = world_.time();
    while (is_piloted() && world_.time() < limit) {
      // A tick runs as time leaves it. Half a step on, that one has run and the next has not.
      const Time tick = std::min(world_.next_tick(session_.scenario.pilot), limit);
      end = std::min(Time((tick + world_.step()).seconds()), limit);
      advance_toward(std::min(tick + world_.step() / 2, limit));
    }
    advance_to(end);
  }

 private:
  static constexpr double shortest_stride = 1;  // s

  [[nodiscard]] bool is_piloted() const {
    const Pilot* pilot = pilot_of(session_.scenario);
    return pilot != nullptr && pilot->status() == Pilot::Status::flying;
  }

  /// A second may cost anything, so strides adapt to the clock, and a frame's budget cuts short one
  /// that runs into flight. Where an advance stops changes no result.
  void advance_toward(Time end) {
    const Time sample = telemetry_ != nullptr ? telemetry_->next_time() : Time::never();
    const Time stop = std::min(end, sample);
    const double left = stop - world_.time();
    if (left <= shortest_stride) {
      keep(world_.advance_to(stop));
    } else {
      // A frame's length is rounded, so it must end well short of the stop.
      const Frame frame = world_.frame({.elapsed = std::min(stride_, left - shortest_stride / 2),
                                        .budget = ReleasedGil::patience.count()});
      keep(frame.events);
      stride_ =
          std::max(shortest_stride, frame.is_over_budget ? frame.advanced : 2 * frame.advanced);
    }
    if (telemetry_ != nullptr && world_.time() >= sample) telemetry_->observe(world_);
    gil_.allow_interrupt();
  }

  void keep(std::span<const Event> events) {
    session_.unreported.insert(session_.unreported.end(), events.begin(), events.end());
  }

  Session& session_;
  World& world_;
  ReleasedGil& gil_;
  Telemetry* telemetry_;
  double stride_ = shortest_stride;  // s
};

}  // namespace periapse_python
