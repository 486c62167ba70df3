#pragma once

#include <map>
#include <span>
#include <tuple>

#include "periapse/craft.hpp"

namespace periapse {

/// Something that draws several resources in fixed proportion, and stops if any runs out.
struct Consumer {
  struct Draw {
    std::size_t supply;
    double rate;  // units/s
  };

  std::vector<Draw> draws;
  double level = 1;  // multiplies the rates
  bool is_running = false;
  double delivered = 0;  // see `FuelSystem::deliver`
};

/// Which tanks feed what, for one arrangement of a craft. It must be made anew when joints,
/// crossfeed or priorities change.
///
/// Of the tanks that a consumer can reach, those of the highest priority drain first, each in
/// proportion to what it holds, so that they run dry together.
class FuelSystem {
 public:
  /// Parts whose `drop_stages` entry is `stage` or above count as gone. `craft` must outlive this.
  FuelSystem(Craft& craft, std::span<const int> drop_stages, int stage);

  /// Something of `part` at this flow, in kg/s of the propellants that count for its Isp. What has
  /// no mass, and a jet's air, are not drawn. With nothing to draw on, it never runs.
  Consumer consumer(PartIndex part, std::span<const Propellant> propellants, double mass_flow);
  /// The kg of those in one unit of their ratios; 0 if any is not aboard.
  [[nodiscard]] double mixture_mass(std::span<const Propellant> propellants) const;

  /// Decides which consumers run and how fast each tank drains. Returns the time until that
  /// changes, when the first tank runs dry; infinite if nothing is running.
  double plan(std::span<Consumer> consumers);
  /// Drains at the planned rates, for no longer than the plan holds.
  void drain(double duration);
  /// Drains one second of each consumer's level, and sets that to 0. `delivered` is then the share
  /// of it that the tanks had, and `is_running` tells whether they have more. Stock must have
  /// been taken since anything else changed the tanks.
  void deliver(std::span<Consumer> consumers);
  /// Sets each consumer's `is_running` by what the tanks hold now.
  void take_stock(std::span<Consumer> consumers);
  /// As of the last plan: the kg that are left of the consumer's scarcest resource.
  [[nodiscard]] double reserve(const Consumer& consumer) const;

  /// The unlocked tanks that something of `part` would draw this propellant from.
  ResourceTotal reachable(PartIndex part, const Propellant& propellant);

  /// Whether any part that `stage` drops holds something that a running consumer can still reach.
  [[nodiscard]] bool is_needed(int stage) const;

 private:
  struct Source {
    Tank* tank;
    int drop_stage;
    int priority;
    double rate = 0;  // units/s

    [[nodiscard]] double available() const { return tank->locked ? 0 : tank->amount; }
  };

  /// The sources of one resource for all the consumers with the same reach.
  struct Supply {
    std::vector<std::size_t> sources;
    bool by_priority = true;
    double demand = 0;  // units/s
    double held = 0;    // units
  };

  [[nodiscard]] bool is_present(PartIndex part) const { return drop_stages_[part] < stage_; }
  [[nodiscard]] const Tank* example_of(std::string_view resource) const;
  void find_pools();
  /// The pools whose fuel reaches `pool`, itself included.
  [[nodiscard]] std::vector<PartIndex> upstream_of(PartIndex pool) const;
  std::size_t supply_for(PartIndex part, std::string_view resource, Flow flow);
  /// `plan`, once stock has been taken.
  double share_demand(std::span<const Consumer> consumers);
  void share_out(const Supply& supply);

  Craft& craft_;
  std::span<const int> drop_stages_;
  int stage_;
  std::vector<Source> sources_;
  std::vector<std::size_t> first_source_;             // by part, with one more at the end
  std::map<std::string_view, const Tank*> examples_;  // a tank of each resource aboard
  // A pool is a set of parts that crossfeed joins, known by one of them.
  std::vector<PartIndex> pool_of_;
  std::multimap<PartIndex, PartIndex> members_;
  std::multimap<PartIndex, PartIndex> piped_from_;
  std::map<std::tuple<Flow, PartIndex, std::string_view>, std::size_t> supply_numbers_;
  std::vector<Supply> supplies_;
};

}  // namespace periapse
