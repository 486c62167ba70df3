// All that a vessel makes and uses, short of its engines and thrusters.
//
// Every process has steady rates, so the stocks move in straight lines until one of them fills or
// empties. Time is passed one such piece at a time, which is exact for any length of it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "modules/kind.hpp"

namespace periapse {

/// The ground under a vessel that stands on it, in the craft's frame.
struct Footing {
  Vec3 up;
  double level = 0;  // m along `up`
  double ore = 0;    // its abundance
};

/// `axes` leads from the craft's frame to the vessel's.
PowerBudget power_budget(const Craft& craft, const std::vector<bool>& shielded,
                         const Rotation& axes = {});

/// In units/s: all the charge that no recipe makes or uses.
struct ChargeFlow {
  double output = 0;
  double load = 0;
};

/// All that changes in a network.
struct Stocks {
  std::vector<double> amounts;            // by resource, in units
  std::vector<std::uint8_t> is_reported;  // likewise: it has run out before
  std::vector<double> deprivation;        // by need, in s
  bool is_crew_dead = false;
};

/// How a network runs for one piece of time.
struct Pace {
  /// Where a stock is going.
  struct Trend {
    double rate = 0;         // units/s
    double mark = 0;         // the amount at which something next changes
    double time = infinity;  // s until then
    bool is_held = false;    // what fills it runs only to keep it from falling
  };
  std::vector<double> levels;  // by process, from 0 to 1
  std::vector<Trend> trends;
  double duration = infinity;  // s for which it holds

  /// The share of `ChargeFlow::load` that is served.
  [[nodiscard]] double load_share() const { return levels[0]; }
};

/// A resource that has run out, or the one for want of which the crew has died.
struct Shortage {
  std::string resource;
  PartId part;  // one that has a tank of it, if any has
  bool is_fatal = false;
};

/// It must be made anew when a craft's tanks are locked, or its modules' fields change.
class ResourceNetwork {
 public:
  ResourceNetwork(const Craft& craft, const std::vector<bool>& shielded,
                  const std::optional<Footing>& footing);

  /// Whether nothing but `ChargeFlow` runs in it.
  [[nodiscard]] bool is_plain() const { return processes_.size() == 2; }
  [[nodiscard]] bool mines_asteroids() const {
    return std::ranges::any_of(pools_, &Pool::is_in_asteroids);
  }
  [[nodiscard]] double charge_capacity() const { return pools_[0].capacity; }
  [[nodiscard]] double charge_in(const Craft& craft) const { return amount_in(craft, pools_[0]); }
  [[nodiscard]] bool fits(const Stocks& stocks) const;

  /// The first amount is the charge.
  void read(const Craft& craft, Stocks& stocks) const;
  void write(const Stocks& stocks, const Pace& pace, Craft& craft) const;

  /// Shares out what is scarce: first to the crew, then to the vessel's own loads, and then to
  /// motors and converters.
  void plan(const Stocks& stocks, ChargeFlow charge, Pace& pace) const;

  /// For no longer than the pace holds. What runs out does so at the end.
  void advance(Stocks& stocks, const Pace& pace, double duration,
               std::vector<Shortage>& shortages) const;

  /// The tanks that hold its charge, for `run_plainly`.
  [[nodiscard]] std::vector<Tank*> batteries_of(Craft& craft) const;
  /// The short way for most flights, whose network is plain, with nothing exhausted. Unless the
  /// charge outlasts `duration`, it returns false and changes nothing.
  static bool run_plainly(std::span<Tank* const> batteries, ChargeFlow charge, double duration);

 private:
  struct TankAddress {
    PartIndex part;
    std::size_t tank;
  };

  /// All the unlocked tanks of one resource, or all the ore in asteroids.
  struct Pool {
    std::string resource;
    double capacity = 0;
    std::vector<TankAddress> tanks = {};
    std::vector<double> ceilings = {};  // at which its producers stop
    PartId part = {};
    bool is_in_asteroids = false;  // its "tanks" are then their modules
  };

  struct Term {
    std::size_t pool = 0;
    double rate = 0;            // units/s; negative for an input
    double ceiling = infinity;  // for an output that stops its process
    friend bool operator==(const Term&, const Term&) = default;
  };

  /// Modules with the same terms run as one process.
  struct Process {
    std::vector<Term> terms;
    double worth = 0;
    double count = 1;  // multiplies the rates
    std::vector<std::pair<PartIndex, ModuleIndex>> modules = {};
    std::optional<std::size_t> need = {};
    double endurance = 0;  // s, of a need
    bool is_for_the_living = true;
    bool is_for_the_dead = true;
    double output = 1;  // the share of its modules' outputs' rates that it gives at its full level

    [[nodiscard]] bool is_at_work(const Stocks& stocks) const {
      return stocks.is_crew_dead ? is_for_the_dead : is_for_the_living;
    }
    /// In s, for the crew; infinite unless it is a need that is not met.
    [[nodiscard]] double time_to_live(const Stocks& stocks, double level) const;
  };

  class Planner;

  std::size_t pool_of(const Craft& craft, std::string_view resource);
  std::size_t asteroid_pool(const Craft& craft);
  std::vector<Term> terms_of(const Craft& craft, const Recipe& recipe);
  void add_needs(const Craft& craft);
  void add_modules(const Craft& craft, const std::vector<bool>& shielded,
                   const std::optional<Footing>& footing);
  void add_recipe(const Craft& craft, PartIndex index, ModuleIndex place, Workplace here);
  void add_module(Process process);
  void starve(Stocks& stocks, const Pace& pace, double duration,
              std::vector<Shortage>& shortages) const;
  [[nodiscard]] static double amount_in(const Craft& craft, const Pool& pool);
  static void fill(Craft& craft, const Pool& pool, double before, double amount);

  std::vector<Pool> pools_;         // the charge is first
  std::vector<Process> processes_;  // the load and the output of `ChargeFlow`, and then the needs
  std::size_t need_count_ = 0;
};

}  // namespace periapse
