#pragma once

#include <array>
#include <functional>
#include <span>

#include "aero/load.hpp"
#include "core/curve_cursor.hpp"
#include "flight/flight_state.hpp"
#include "flight/mixing.hpp"
#include "periapse/actuators.hpp"
#include "vessel/fuel_system.hpp"

namespace periapse {

/// What an engine knows of the outside.
struct Ambient {
  Air air;
  double mach = 0;
  double ram_speed = 0;  // m/s along the nose, never negative
  bool has_oxygen = false;
};

/// A craft's engines and thrusters, and the tanks behind them.
///
/// What they burn is only counted in each step, and taken from the tanks by `settle`. Once a tank
/// could run dry in between, each step settles itself, so a flame-out is exact.
class Propulsion {
 public:
  /// An engine, with the tuning that it has while it is lit.
  struct Jet {
    PartIndex part = 0;
    ModuleIndex place = 0;
    Engine::State* state = nullptr;
    Gimbal::State* gimbal = nullptr;  // null if it has none
    double gimbal_range = 0;          // rad
    double swung_range = 0;           // rad: the limit that `swings` were worked out for
    Vec3 side = {};                   // unit, across its thrust
    double vacuum_speed = 0;          // m/s, of its exhaust
    std::size_t kind = 0;
    std::size_t consumer = 0;
    const Tank* grain = nullptr;  // whose level its thrust curve follows; null if it has none
    double spool_up = 0;          // these three are its `Engine`'s
    double spool_down = 0;
    double charge_output = 0;
    double air_per_kilogram = 0;     // units of IntakeAir
    double charge_per_kilogram = 0;  // units of ElectricCharge
    double least_flow = 0;           // kg/s, before the multiplier
    double most_flow = 0;
    Vec3 position = {};
    Vec3 arm = {};  // from the centre of mass
    Vec3 direction = {};
    bool is_gimballed = false;
    std::array<Vec3, 2> swings = {};  // what a full stroke of each gimbal axis adds to `direction`
    std::array<Vec3, 2> mixes = {};
    Vec3 leverage = {};  // N m on each axis, for each N of thrust

    // The rest are of the present step.
    double setting = 0;  // of its throttle
    double supply = 0;   // the share of its flow that its tanks or its grain allow
    double exhaust_speed = 0;
    double flow_multiplier = 1;
    double flow = 0;  // kg/s
    std::array<double, 2> strokes = {};
    Vec3 force = {};  // N

    [[nodiscard]] bool is_held() const { return is_gimballed && gimbal->is_held; }
    /// The swings are along the part's y and -x, to which turns about -x and -y take its z.
    void show_strokes() const {
      if (!is_gimballed) return;
      gimbal->pitch = -strokes[0] * gimbal->limit;
      gimbal->yaw = -strokes[1] * gimbal->limit;
    }
  };

  struct Nozzle {
    const Rcs* rcs = nullptr;
    const Rcs::State* authority = nullptr;
    PartIndex part = 0;
    std::size_t number = 0;  // among its block's
    std::size_t consumer = 0;
    double vacuum_speed = 0;   // m/s, of its exhaust
    double vacuum_thrust = 0;  // N, at its part's limit
    double full_flow = 0;      // kg/s, likewise
    Vec3 position = {};
    Vec3 arm = {};  // from the centre of mass
    Vec3 direction = {};
    Vec3 push = {};  // `direction`, in the vessel's axes
    Vec3 mix = {};
    Vec3 leverage = {};

    // The rest are of the present step.
    double translation = 0;  // how far that input opens it
    double full_from = 1;    // the opening from which it opens fully
    double available = 0;    // N
    double thrust = 0;       // N
  };

  /// In kg, for the engines and for RCS.
  struct Accounts {
    std::array<double, 2> unsettled{};
    std::array<double, 2> budgets{};  // that each can burn with no tank running dry
  };

  static constexpr std::size_t most_packed_jets = 9;
  static constexpr std::size_t most_packed_nozzles = 40;
  static constexpr std::size_t most_packed_consumers = 32;

  /// It works on `flight`, which must outlive it.
  explicit Propulsion(FlightState& flight);

  /// Call it when an engine has been lit or shut down, or a limit has changed; and then balance it.
  void retune_engines();
  /// Call it when a part has moved, or a reverser has; and then balance it.
  void follow_parts();
  [[nodiscard]] bool has_reversers() const { return has_reversers_; }

  /// Works out how much may burn before a tank runs dry. Call it when an engine has been lit.
  void set_budgets();
  /// Finds out which consumers can still run, and for how long. Call it when the tanks, which were
  /// settled, have been filled or locked.
  void take_stock();
  /// Call both whenever the centre of mass has moved.
  void balance_engines(const Balance& balance);
  void balance_thrusters(const Balance& balance);

  // One step is these two, in order.

  /// Sets each engine's flow. Returns the torque that a full input would give, on each axis.
  Vec3 throttle(const Ambient& ambient, double duration);
  /// Steers by `input`, burns, and returns the load about the centre of mass. If `is_free`, it
  /// draws nothing from the tanks.
  Load burn(Vec3 input, double duration, bool is_free);

  /// Calls `visit` with the part, the place and the force of each thing that the last `burn` fired.
  void for_each_force(const std::function<void(PartIndex, Vec3, Vec3)>& visit) const;

  /// kg that have been burned and not yet taken from the tanks.
  [[nodiscard]] double unsettled_mass() const {
    return accounts_.unsettled[0] + accounts_.unsettled[1];
  }
  /// Whether the last `burn` has changed the tanks.
  [[nodiscard]] bool has_settled() const { return has_settled_; }
  void settle();

  /// Whether anything would burn, with the controls as they are.
  [[nodiscard]] bool is_active() const;

  struct Output {
    Vec3 thrust;      // N, in the craft's frame
    double flow = 0;  // kg/s
  };
  [[nodiscard]] Output at_full_throttle(const Ambient& ambient) const;
  /// For a flight in which every engine has been lit, so that each is asked whether it has fuel;
  /// `as_lit` tells which really are.
  [[nodiscard]] ActuatorReadings read(const Ambient& ambient, const Craft& as_lit);
  /// Gives each of those nozzles the thrust that it had in the last `burn`.
  void note_thrusts(std::span<NozzleReading> nozzles) const;

  // For a pack, which does the work of `throttle` and `burn` itself.

  /// Whether it has few enough actuators, and none that breathes air, has modes or is held.
  [[nodiscard]] bool fits_pack() const;
  /// Whether the same consumers feed as many jets and nozzles.
  [[nodiscard]] bool is_like(const Propulsion& other) const;
  /// Tells each jet and nozzle of the controls, the tanks and the air.
  void meet(const Ambient& ambient);
  [[nodiscard]] std::span<Jet> jets() { return jets_; }
  [[nodiscard]] std::span<const Jet> jets() const { return jets_; }
  /// None while RCS is off.
  [[nodiscard]] std::span<Nozzle> open_nozzles() { return {nozzles_.data(), open_count()}; }
  [[nodiscard]] std::span<const Nozzle> open_nozzles() const {
    return {nozzles_.data(), open_count()};
  }
  [[nodiscard]] std::size_t engine_count() const { return engines_.size(); }
  [[nodiscard]] Accounts& accounts() { return accounts_; }
  [[nodiscard]] const Accounts& accounts() const { return accounts_; }

 private:
  /// What engines of one design have in common.
  struct Kind {
    const Engine* engine = nullptr;
    CurveCursor isp, flow_by_density, flow_by_mach;
    double exhaust_speed = 0;  // this and the next are for the present step
    double flow_multiplier = 1;
    bool is_in_use = false;
  };

  struct Inlet {
    PartIndex part = 0;
    const Intake* intake = nullptr;
    const Intake::State* state = nullptr;

    /// The volume of air that it takes in a second, in the game's own measure.
    [[nodiscard]] double swept(const Ambient& ambient) const;
  };

  /// A consumer's place in the `Accounts`.
  [[nodiscard]] std::size_t account_of(std::size_t consumer) const {
    return consumer < engines_.size() ? 0 : 1;
  }
  [[nodiscard]] std::size_t open_count() const {
    return flight_.helm.controls.rcs ? nozzles_.size() : 0;
  }
  [[nodiscard]] double per_kilogram(const Engine& engine, std::string_view resource) const;
  void add_engine(PartIndex index, ModuleIndex place);
  void add_thrusters(PartIndex index, ModuleIndex place);
  [[nodiscard]] std::size_t kind_of(const Engine& engine);
  [[nodiscard]] double air_supply(const Ambient& ambient) const;
  [[nodiscard]] double throttle_of(const Jet& jet) const;
  [[nodiscard]] double setting_of(const Jet& jet) const;
  void mix_thrusters();
  void set_flows(const Ambient& ambient, double duration);
  [[nodiscard]] bool can_burn(const Jet& jet, const Ambient& ambient) const;
  bool switch_modes(const Ambient& ambient);
  [[nodiscard]] Vec3 translation_for(const Nozzle& nozzle) const;
  /// Takes each consumer's `level` from the tanks.
  void drain();
  void draw_fuel();

  FlightState& flight_;
  std::vector<int> drop_stages_;
  FuelSystem fuel_;
  std::vector<Consumer> consumers_;  // the engines', then the RCS parts'
  std::vector<double> draws_;        // kg by consumer; zero but within `burn`
  std::vector<Kind> kinds_;
  std::vector<Jet> engines_;
  std::vector<Jet> jets_;  // those that are lit
  std::vector<Nozzle> nozzles_;
  std::vector<Inlet> intakes_;
  Balance balance_;
  Accounts accounts_;
  bool are_thrusters_mixed_ = false;
  bool has_met_vacuum_ = false;  // last, with the engines that are lit now
  bool has_settled_ = false;
  bool has_modes_ = false;
  bool has_reversers_ = false;
};

}  // namespace periapse
