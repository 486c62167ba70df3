// The loop of `Session::run`, turned inside out, so that a caller can drive several at once.
#pragma once

#include "periapse/session.hpp"

namespace periapse {

class Runner {
 public:
  /// The session, and the plan's telemetry, must outlive it.
  Runner(Session& session, const Run& plan);

  /// The time toward which the world must advance next; none once the run has ended.
  std::optional<Time> next_stop();
  /// Call it after each advance.
  void arrive(std::span<const Event> events);
  /// Calls those two, and `advancer` between them, until the run has ended.
  void drive(const Session::Advancer& advancer);
  Voyage finish();

 private:
  enum class Phase : std::uint8_t { mission, starting, closing, ended };

  std::optional<Time> next_goal();
  void debrief(Voyage& voyage) const;

  Session& session_;
  Run plan_;
  ControllerId seat_;
  const Pilot* flier_;
  VesselId flown_;  // at the start
  Time start_;
  Time end_;
  Time sample_;  // when the telemetry is next due
  Phase phase_ = Phase::starting;
};

}  // namespace periapse
