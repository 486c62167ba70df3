// The resources of the vessels that are on rails or at rest.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "celestial/sunlight.hpp"
#include "periapse/events.hpp"
#include "periapse/executor.hpp"
#include "resources/network.hpp"

namespace periapse {

/// One vessel's. It moves only from the end of one piece to the end of the next, so where an
/// advance stops changes nothing, and any time between is a straight line from its last entry.
class Ledger {
 public:
  /// All that must be kept; the rest follows from it and the craft.
  struct Record {
    Course course;
    Time time;
    Stocks stocks;
    Daylight daylight;
  };

  /// What stays the same, and is shared by the copies of a world.
  struct Model {
    ResourceNetwork network;
    PowerBudget budget;
  };

  /// None if nothing could ever change.
  static std::optional<Ledger> open(const System& system, const std::shared_ptr<const Model>& model,
                                    const Craft& craft, const Course& course, Time time);

  Ledger(const System& system, std::shared_ptr<const Model> model, Record record);

  [[nodiscard]] const Record& record() const { return record_; }

  [[nodiscard]] bool moves_mass() const { return !model_->network.is_plain(); }

  /// When its piece ends; or never, if it has nothing left to report and can wait to be read.
  [[nodiscard]] Time due() const { return is_dormant_ ? Time::never() : end_; }

  /// Through each piece that is due by `target`.
  void catch_up(const System& system, Time target, VesselId id, std::vector<Event>& events);

  /// From `time` on, it follows another course. It must have caught up.
  void divert(const System& system, Course course, Time time);

  /// Gives the craft that it was opened with its stocks at `time`. It must have caught up.
  void write(const System& system, Time time, Craft& craft) const;

 private:
  [[nodiscard]] ChargeFlow charge_in(double light) const;
  void plan(const System& system);
  void finish_piece(const System& system, std::vector<Shortage>& shortages);
  void pass_to(const System& system, Time time);
  void skip_to(const System& system, Time time, double light);
  [[nodiscard]] bool can_run_flat(const System& system) const;

  std::shared_ptr<const Model> model_;
  Record record_;
  Pace pace_;
  Time end_;
  bool is_dormant_ = false;
};

class Ledgers {
 public:
  /// Replaces any that the vessel has.
  void set(VesselId id, std::optional<Ledger> ledger);

  /// Null if it has none.
  [[nodiscard]] const Ledger* find(VesselId id) const;
  [[nodiscard]] const std::map<VesselId, Ledger>& all() const { return by_vessel_; }

  [[nodiscard]] bool is_due(Time target) const {
    return !by_time_.empty() && by_time_.begin()->first <= target;
  }
  /// Adds what runs out by `target` to `events`, in order of time.
  void advance_to(const System& system, Time target, Executor* executor,
                  std::vector<Event>& events);

 private:
  std::map<VesselId, Ledger> by_vessel_;
  std::set<std::pair<Time, VesselId>> by_time_;
};

}  // namespace periapse
