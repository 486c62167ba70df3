#pragma once

#include <optional>

#include "aero/carried_surfaces.hpp"
#include "aero/shielding.hpp"
#include "celestial/air_column.hpp"
#include "flight/drives.hpp"
#include "flight/flaps.hpp"
#include "flight/grid.hpp"
#include "flight/headroom.hpp"
#include "flight/mass_table.hpp"
#include "flight/plant.hpp"
#include "flight/power.hpp"
#include "flight/propulsion.hpp"
#include "flight/touchdown.hpp"
#include "periapse/commands.hpp"
#include "periapse/events.hpp"
#include "thermal/conduction.hpp"
#include "thermal/heating.hpp"

namespace periapse {

struct Forces;

struct Surroundings {
  const System& system;
  std::span<const Relief> reliefs;  // by body
  Grid grid;
  Cheats cheats = {};
};

/// What a step leaves for the world to do.
struct Outcome {
  enum class Next : std::uint8_t { flight, rails, rest, wreck };

  Next next = Next::flight;
  std::vector<Event> events;
  std::vector<PartIndex> broken;
  std::vector<PartIndex> burned;
  bool has_collided = false;  // what broke was hit by another vessel

  [[nodiscard]] bool has_losses() const { return !broken.empty() || !burned.empty(); }
  /// Whether nothing has happened, but for the wish to go on as `wish`.
  [[nodiscard]] bool is_only(Next wish) const {
    return next == wish && events.empty() && !has_losses();
  }
};

/// What other vessels do to one in its coming step.
struct Interaction {
  Velocities change;      // in the body's non-rotating axes
  bool is_borne = false;  // by one that stands on the ground
  Time touching_until{-Time::limit};
  std::vector<PartIndex> broken;
  std::vector<std::pair<PartIndex, double>> scorched;  // with the intensity of the exhaust
};

/// As `radiant_temperature`, at this distance from a body's centre. `sunlight` is what reaches the
/// vessel, and `brightness` what would with no shadow.
double radiant_temperature_at(const Body& body, double radius, double sunlight, double brightness,
                              const Air& air);

/// Under a vessel whose centre of mass is at the body-fixed `place`. `up` and `centre` are in its
/// craft's frame.
Footing footing_at(const Body& body, const Relief& relief, Vec3 place, Vec3 up, Vec3 centre);

/// One vessel in six degrees of freedom.
///
/// Resources, the air's heat and mechanisms move in slow steps, ten a second, whose phase depends
/// only on the vessel's id and the tick. The members other than the state are pure functions of it.
class Flight {
 public:
  explicit Flight(FlightState state);
  Flight(const Flight& other) : Flight(other.state_) {}
  Flight& operator=(const Flight&) = delete;
  ~Flight() = default;

  /// Reads the climate and the sunlight; call it on a new state, before the first step.
  void look_around(const Surroundings& around, Tick tick);

  /// From `tick` to the next. It touches nothing but this vessel.
  void step(const Surroundings& around, Tick tick);
  [[nodiscard]] const Outcome& outcome() const { return outcome_; }

  [[nodiscard]] const FlightState& state() const { return state_; }
  /// With all that has been burned taken from its tanks.
  [[nodiscard]] const FlightState& settled_state();
  [[nodiscard]] Helm& helm() { return state_.helm; }
  /// For a command, which may not add or remove anything, and must then call `refresh`.
  [[nodiscard]] Craft& craft() { return state_.craft; }
  /// Works out again what a change has outdated, short of the structure.
  void refresh(StaleSet stale);
  /// Takes from the tanks what has been burned. Follow it by a `refresh` of the tanks.
  void settle_fuel() { propulsion_.settle(); }
  /// By its own bays and by others'.
  [[nodiscard]] const std::vector<bool>& shielded() const { return shielded_; }
  /// Just before a step.
  void receive(Interaction interaction) { interaction_ = std::move(interaction); }
  /// Just after one: it is not to go on rails or rest yet.
  void stay_in_flight() {
    if (outcome_.next != Outcome::Next::wreck) outcome_.next = Outcome::Next::flight;
  }
  /// Arms each spent docking port for which `is_clear` holds.
  template <class Test>
  void rearm_ports(const Test& is_clear) {
    std::erase_if(spent_ports_, [&](PartIndex port) {
      const bool is_armed = is_clear(port);
      if (is_armed) state_.craft.parts[port].set(DockingPort::kind_name, "is_parting", 0);
      return is_armed;
    });
  }
  /// Whether it has a port to arm, or parts in another's bay, once its neighbours have gone.
  [[nodiscard]] bool remembers_neighbours() const {
    return !spent_ports_.empty() || !state_.stowed.empty();
  }
  /// Tells it which of its parts lie in other vessels' bays.
  void set_stowed(std::vector<bool> stowed);

  /// Whether the controls or the parts, as they are, call for stepping wherever it is.
  [[nodiscard]] bool is_busy() const;

  [[nodiscard]] Instruments instruments(const Surroundings& around, Time time) const;
  [[nodiscard]] ActuatorReadings read_actuators(const Body& body) const;
  /// It builds what it lacks of the models of air and heat, so call it on a copy.
  [[nodiscard]] std::vector<HeatReading> read_heat(const Body& body);
  /// It works the actuators for a step, and spoils the controls, so call it on a copy.
  [[nodiscard]] Forces read_forces(const Surroundings& around);
  /// As the tanks were last settled.
  [[nodiscard]] const MassProperties& mass_properties() const { return mass_; }
  /// It changes whenever a part has moved.
  [[nodiscard]] std::uint64_t shape_revision() const { return shape_revision_; }
  [[nodiscard]] const Shielding& shielding() const { return shielding_; }
  /// From the craft's frame to the body's non-rotating one.
  [[nodiscard]] Pose pose() const;
  /// In m from the centre of mass.
  [[nodiscard]] double reach() const { return reach_; }

  /// That of a point of a part, in the craft's frame, beyond what the hull's own motion gives it.
  [[nodiscard]] Vec3 surface_velocity(PartIndex part, Vec3 point) const;

  // For a pack, which takes a leg of steps for several flights at once; see pack.cpp.

  /// Steps in which it meets nothing, and of which only the last may be followed by upkeep.
  struct ClearLeg {
    int steps = 0;
    double speed_limit = 0;  // m/s over the ground, under which that is proved
    double radius = 0;       // m from the body's centre, as it starts
    bool is_in_air = false;
  };

  /// The air in one step.
  struct Wind {
    Airflow flow;
    Vec3 authority;  // N m of the control surfaces, at a full input
    bool is_from_behind = false;
  };

  /// None if its next step needs more than a pack can do.
  std::optional<ClearLeg> clear_leg(const Surroundings& around, Tick tick, int most_steps);
  [[nodiscard]] bool is_like(const Flight& other) const;
  [[nodiscard]] FlightState& stepped_state() { return state_; }
  [[nodiscard]] Propulsion& propulsion() { return propulsion_; }
  [[nodiscard]] const Plant& plant() const { return plant_; }
  [[nodiscard]] const Power& power() const { return power_; }
  /// As `ambient_of`, but quicker from one step to the next.
  Ambient read_air(const Body& body, double altitude, Vec3 airspeed);
  /// There must be air. Both vectors are through it, in the craft's frame.
  Wind meet_wind(const Ambient& ambient, Vec3 airspeed, Vec3 air_spin);
  /// Moves the control surfaces toward `input`, adds their torque to `commanded`, and returns the
  /// air's load.
  Load feel_wind(const Wind& wind, Vec3 input, Vec3& flap_input, Vec3& commanded, double duration);
  /// Call it once the state is that at the end of the leg that began at `tick`.
  void finish_leg(const Surroundings& around, Tick tick, const ClearLeg& leg);

 private:
  /// A step, or one of the parts that it is cut into, with the state as it starts.
  struct Substep {
    Time time;
    double duration = 0;
    State state;
    Rotation attitude;
  };

  /// What is needed only in air, and is built when that is first met.
  struct AirModel {
    Airframe airframe;
    Flaps flaps;
    Heating heating;
    MassProperties areas;  // the greatest slope of force with speed, in m2, as if it were a mass

    CarriedSurfaces carried;
    std::vector<PartIndex> appendages;  // those that are out in the wind

    AirModel(Craft& craft, const std::vector<bool>& shielded, const std::vector<bool>& is_carried);
    AirModel(const AirModel&) = delete;
    AirModel& operator=(const AirModel&) = delete;
    ~AirModel() = default;
  };

  [[nodiscard]] double mass() const { return mass_.mass - propulsion_.unsettled_mass(); }
  [[nodiscard]] Ambient ambient_in(const Body& body, const Air& air, Vec3 airspeed) const;
  [[nodiscard]] Ambient ambient_of(const Body& body, double altitude, Vec3 airspeed) const;
  [[nodiscard]] double height_above_surface(const Surroundings& around, Time time) const;
  [[nodiscard]] double substeps_wanted(const Body& body, double duration) const;
  /// From `tick` to the first that has a slow step or the conduction of heat.
  [[nodiscard]] int steps_to_upkeep(const Grid& grid, Tick tick) const;
  [[nodiscard]] bool has_settled_attitude(const Body& body) const;

  AirModel& air_model() { return air_model_ ? *air_model_ : build_air_model(); }
  AirModel& build_air_model();
  void refresh_shape();
  void weigh();
  void balance_actuators();
  void follow_centre();

  void clear_outcome();
  void apply_interaction(double duration);
  void integrate(const Surroundings& around, Time time, double duration, double air_share);
  Load control_and_load(const Surroundings& around, const Ambient& ambient, Vec3 airspeed,
                        Vec3 air_spin, double duration);
  void stand_clamped(const Body& body, const Substep& step, const Load& load);
  void finish_step(const Surroundings& around, Tick tick, double radius_before);
  bool meet_surface(const Surroundings& around, const Substep& step);
  void cross_boundaries(const Surroundings& around, Time time, double radius_before);
  void choose_next(const Surroundings& around, Time time, double duration);

  void list_stepped_modules();
  void keep_up(const Surroundings& around, Tick tick);
  void take_slow_step(const Surroundings& around, Time time);
  void step_modules(SlowStep& now, Time time);
  void tear_off(PartIndex appendage, Time time, StaleSet& stale);
  void break_in_wind(double dynamic_pressure, Time time, StaleSet& stale);
  void break_struck_appendages(Time time);
  void run_network(const Surroundings& around, Time time, double duration, bool has_landed);
  void conduct_heat();

  [[nodiscard]] bool needs_drives() const;
  void refresh_drives();
  void drive_servos(Drives& drives, const Body& body, const Load& load, double duration);
  void move_servos(Drives& drives, double duration);
  void turn_with_servos(Drives& drives, const Surroundings& around, const Substep& step,
                        const Load& load);

  FlightState state_;
  Rotation axes_;  // from the craft's frame to the vessel's
  MassTable mass_table_;
  Propulsion propulsion_;
  Shielding shielding_;
  std::vector<bool> shielded_;
  Power power_;
  std::vector<std::pair<PartIndex, ModuleIndex>>
      stepped_;  // those that were active when last listed
  std::vector<PartIndex> spent_ports_;
  std::vector<PartIndex> track_owners_;
  std::uint64_t shape_revision_ = 0;
  Vec3 middle_;  // a fixed point of the craft, and its reach from there
  double middle_reach_;
  double reach_ = 0;
  std::optional<AirColumn> air_column_;
  std::optional<AirModel> air_model_;
  Headroom headroom_;
  std::optional<Touchdown> touchdown_;
  std::optional<Conduction> conduction_;
  std::optional<Drives> drives_;  // only while a servo has something to do

  MassProperties mass_;  // as the tanks are, which is before what is unsettled
  Plant plant_{};

  double steering_ = 0;  // these are of the present step
  Vec3 commanded_torque_;
  Load air_load_;
  std::optional<Interaction> interaction_;
  bool is_borne_ = false;
  Outcome outcome_;
};

}  // namespace periapse
