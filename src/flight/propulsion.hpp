#pragma once

#include <functional>
#include <span>

#include "aero/load.hpp"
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
  [[nodiscard]] double unsettled_mass() const { return unsettled_[0] + unsettled_[1]; }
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

 private:
  /// What engines of one design have in common.
  struct Kind {
    const Engine* engine = nullptr;
    double air_per_kilogram = 0;     // units of IntakeAir
    double charge_per_kilogram = 0;  // units of ElectricCharge
    double exhaust_speed = 0;        // this and the next are for the present step
    double flow_multiplier = 1;
    bool is_in_use = false;
  };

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
    double least_flow = 0;  // kg/s, before the multiplier
    double most_flow = 0;
    Vec3 position = {};
    Vec3 direction = {};
    const Tank* grain = nullptr;  // whose level its thrust curve follows; null if it has none
    bool is_gimballed = false;
    std::array<Vec3, 2> swings = {};  // what a full stroke of each gimbal axis adds to `direction`
    std::array<Vec3, 2> mixes = {};
    Vec3 leverage = {};  // N m on each axis, for each N of thrust
    double flow = 0;     // kg/s, in the present step
    Vec3 force = {};     // N, likewise
  };

  struct Nozzle {
    const Rcs* rcs = nullptr;
    const Rcs::State* authority = nullptr;
    PartIndex part = 0;
    std::size_t number = 0;  // among its block's
    std::size_t consumer = 0;
    double vacuum_thrust = 0;  // N, at its part's limit
    Vec3 position = {};
    Vec3 direction = {};
    Vec3 push = {};  // `direction`, in the vessel's axes
    Vec3 mix = {};
    Vec3 leverage = {};
    double thrust = 0;  // N: the most it can give after `throttle`, and what it gives after `burn`
  };

  struct Inlet {
    PartIndex part = 0;
    const Intake* intake = nullptr;
    const Intake::State* state = nullptr;

    /// The volume of air that it takes in a second, in the game's own measure.
    [[nodiscard]] double swept(const Ambient& ambient) const;
  };

  /// A consumer's place in `unsettled_` and `budgets_`.
  [[nodiscard]] std::size_t account_of(std::size_t consumer) const {
    return consumer < engines_.size() ? 0 : 1;
  }
  void add_engine(PartIndex index, ModuleIndex place);
  void add_thrusters(PartIndex index, ModuleIndex place);
  [[nodiscard]] std::size_t kind_of(const Engine& engine);
  [[nodiscard]] double air_supply(const Ambient& ambient) const;
  [[nodiscard]] double throttle_of(const Jet& jet) const;
  [[nodiscard]] double setting_of(const Jet& jet) const;
  void set_flows(const Ambient& ambient, double duration);
  [[nodiscard]] bool can_burn(const Jet& jet, const Ambient& ambient) const;
  bool switch_modes(const Ambient& ambient);
  [[nodiscard]] Vec3 translation_for(const Nozzle& nozzle) const;
  void open_nozzles(Vec3 input, double duration);
  /// Takes each consumer's `level` from the tanks.
  void drain();
  void draw_fuel();
  [[nodiscard]] Load load_of(Vec3 input);

  FlightState& flight_;
  std::vector<int> drop_stages_;
  FuelSystem fuel_;
  std::vector<Consumer> consumers_;  // the engines', then the RCS parts'
  std::vector<double> draws_;        // kg in the present step, by consumer
  std::vector<Kind> kinds_;
  std::vector<Jet> engines_;
  std::vector<Jet> jets_;  // those that are lit
  std::vector<Nozzle> nozzles_;
  std::vector<Inlet> intakes_;
  Balance balance_;                    // of the engines
  std::array<double, 2> unsettled_{};  // kg, by the engines and by RCS
  std::array<double, 2> budgets_{};    // kg that each can burn with no tank running dry
  bool has_settled_ = false;
  bool has_modes_ = false;
  bool has_reversers_ = false;
};

}  // namespace periapse
