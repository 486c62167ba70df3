#pragma once

#include <map>
#include <set>

#include "periapse/id.hpp"
#include "periapse/time.hpp"

namespace periapse {

/// When each vessel with parts that is not flying must next be looked at.
class Alarms {
 public:
  struct Alarm {
    Time time;
    bool is_call = false;  // it must fly then, wherever it is
  };

  /// Replaces any that the vessel has.
  void set(VesselId id, const Alarm& alarm) {
    if (const auto old = by_vessel_.extract(id)) by_time_.erase({old.mapped().time, id});
    if (alarm.time == Time::never()) return;
    by_vessel_.emplace(id, alarm);
    by_time_.emplace(alarm.time, id);
  }
  void cancel(VesselId id) { set(id, {Time::never()}); }

  [[nodiscard]] Time next_time() const {
    return by_time_.empty() ? Time::never() : by_time_.begin()->first;
  }
  /// There must be one.
  [[nodiscard]] VesselId next_vessel() const { return by_time_.begin()->second; }
  [[nodiscard]] bool is_called(VesselId id) const {
    const auto found = by_vessel_.find(id);
    return found != by_vessel_.end() && found->second.is_call;
  }
  [[nodiscard]] const std::map<VesselId, Alarm>& all() const { return by_vessel_; }

 private:
  std::map<VesselId, Alarm> by_vessel_;
  std::set<std::pair<Time, VesselId>> by_time_;
};

}  // namespace periapse
