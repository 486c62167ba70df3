// A tree of parts that is one rigid body, but for what its servos move.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "periapse/id.hpp"
#include "periapse/parts.hpp"

namespace [[gnu::visibility("default")]] periapse {

/// A place in `Craft::parts`. It changes when the craft splits or joins; a `PartId` never does.
using PartIndex = std::uint32_t;

/// Puts an action of one of a part's modules in an action group.
struct GroupedAction {
  std::string group;      // in lower case: "gear", "abort", "custom01"
  std::string game_name;  // as its file has it: "ToggleAction"
  ModuleIndex module = 0;
  std::string action = {};  // its `ModuleAction::name`; empty if it means nothing here
};

struct FairingSection {
  double height = 0;  // m above the base of the shell
  double radius = 0;
};

struct Part {
  static constexpr double room_temperature = 290;  // K
  Catalogue::Entry type;
  PartId id = {};        // given by the world, for life
  Pose pose = {};        // in the craft's frame
  std::string tag = {};  // the user's own name for it

  std::optional<PartIndex> parent = {};
  /// The two ends of the joint to the parent. The host's end of a surface joint is empty.
  std::string node = {};
  std::string parent_node = {};
  /// The far end of a strut, or the part that fuel is piped to.
  std::optional<PartIndex> linked_to = {};
  bool pipes_fuel = false;
  std::uint32_t symmetry_group = 0;  // shared by its counterparts; 0 for none

  double dry_mass = 0;  // kg
  std::vector<Tank> tanks = {};
  bool crossfeed = true;
  int flow_priority = 0;  // added to ten times the stage that drops it; the highest drains first
  std::size_t variant = 0;

  int stage = -1;                    // that activates it; the highest goes first, and -1 is none
  std::vector<Module> modules = {};  // one for each of its type's
  std::vector<GroupedAction> actions = {};
  double temperature = room_temperature;  // K, of its skin
  std::vector<FairingSection> shell = {};
  double shell_mass = 0;  // kg of `dry_mass` that go with the shell

  double internal_temperature = room_temperature;  // K
  std::vector<CrewMember> crew = {};               // `dry_mass` includes theirs
  std::vector<FieldTrack> tracks = {};

  /// As it comes from the catalogue: a command part with its seats full, and any other empty.
  static Part of(Catalogue::Entry type);

  [[nodiscard]] double mass() const;
  /// In kg m2, about its centre of mass and in its own frame.
  [[nodiscard]] Mat3 inertia() const;

  /// The kg that its crew add to its type's mass; negative where seats are empty.
  [[nodiscard]] double seating_mass() const;

  template <class Figures>
  [[nodiscard]] typename Figures::State& state(ModuleIndex place) {
    return modules[place].as<typename Figures::State>();
  }
  template <class Figures>
  [[nodiscard]] const typename Figures::State& state(ModuleIndex place) const {
    return modules[place].as<typename Figures::State>();
  }
  /// That of its first module of a kind, or the kind's default if it has none.
  template <class Figures>
  [[nodiscard]] typename Figures::State state() const {
    const auto found = type->places<Figures>();
    return found.empty() ? typename Figures::State{} : state<Figures>(found.front());
  }

  // These sum up its modules, for whoever sees a part as one thing.

  /// Which of its engines is the present mode; if they are not modes, the first that is lit.
  [[nodiscard]] ModuleIndex engine_mode() const;
  /// That engine, which it must have.
  [[nodiscard]] const Engine& engine() const;
  /// That engine's, or the default if it has none.
  [[nodiscard]] Engine::State engine_state() const;
  /// Of its gimbal, its control surface or its reaction wheel.
  [[nodiscard]] Authority steering() const;
  /// Of its doors, leg, panel or canopy, from 0 to 1.
  [[nodiscard]] double deployment() const;
  /// Whether those are out or on their way there, and not the other way.
  [[nodiscard]] bool is_deployed() const;
  /// Whether its mechanism is on its way somewhere.
  [[nodiscard]] bool is_moving() const;

  /// The pose of its shapes.
  [[nodiscard]] Articulation articulation() const;

  // These are for building a craft. In a world, a part is changed by commands.

  /// Puts its doors, leg, panel or canopy there at once.
  void set_deployment(double value);
  /// Sets that field in each of its modules of a kind.
  void set(std::string_view kind, std::string_view field, double value);
};

/// A vessel that is now a subtree of another, and is itself again once it comes free.
struct DockedVessel {
  std::string name;
  PartIndex control = 0;
  int stages_left = 0;
  VesselId id = {};  // null if it docked before the world began
};

struct GroupState {
  std::string group;  // in lower case
  bool is_on = false;
};

struct Craft {
  static constexpr std::size_t part_limit = 100'000;
  static constexpr int stage_limit = 1000;

  std::string name;
  std::vector<Part> parts = {};  // in the order of the input; exactly one has no parent
  PartIndex control = 0;         // in a split, its side stays the same vessel
  int stages_left = 0;           // the next to fire is one less
  std::vector<DockedVessel> docked = {};
  std::shared_ptr<const Physics> physics = Physics::stock();  // never null
  std::vector<GroupState> groups = {};  // the action groups that have been switched

  std::shared_ptr<const LifeSupport> life_support = {};  // null if its crew needs none
  std::vector<double> deprivation = {};                  // s that they have gone without, by need
  std::vector<std::string> exhausted = {};  // the resources that have been reported to run out
};

/// What is wrong with a craft, and with which part.
struct CraftFault {
  PartIndex part = 0;
  std::string cause;
};

/// Every function below takes a craft that has no fault.
std::optional<CraftFault> find_fault(const Craft& craft);

/// The part across the joint at that node of a part, if there is one.
std::optional<PartIndex> neighbour_at(const Craft& craft, PartIndex index, std::string_view node);

/// As it was last switched. Until then, whether all the legs, lamps or the like that it moves are
/// on.
bool is_group_on(const Craft& craft, std::string_view group);

/// Whether the part's variant has that one of its block's `directions`.
bool has_nozzle(const Part& part, const Rcs& block, std::size_t nozzle);

/// In the craft's frame. Each part's resources lie where its own mass does.
MassProperties mass_properties(const Part& part);
/// With each physicsless part as a point at the centre of the part that bears it.
MassProperties mass_properties(const Craft& craft);

/// In the order in which the parts first hold them.
std::vector<ResourceTotal> resource_totals(const Craft& craft);

/// The tanks that an engine or a thruster in that part could draw a propellant from.
ResourceTotal reachable_total(Craft craft, PartIndex part, const Propellant& propellant);

/// Turns life support on, and gives each cabin its stores of whatever it has no tank for.
void add_life_support(Craft& craft, const Catalogue& catalogue);

/// For each part, the stage that parts it from the controlling part, or -1.
std::vector<int> drop_stages(const Craft& craft);

/// For each part, whether it stays on the ground at launch: a clamp, and what only a clamp holds.
std::vector<bool> grounded_parts(const Craft& craft);
/// Of the parts that do not stay on the ground.
MassProperties flying_mass_properties(const Craft& craft);

struct StagePerformance {
  double delta_v = 0;    // m/s
  double thrust = 0;     // N, as the stage starts
  double burn_time = 0;  // s, at full throttle
};

struct StageReport {
  int stage = 0;
  double start_mass = 0;  // kg
  double end_mass = 0;    // kg, in vacuum
  StagePerformance vacuum;
  /// Standing still in one atmosphere with oxygen: its rockets, or in a craft with none, its jets.
  StagePerformance sea_level;
  StagePerformance jets = {};  // at sea level too, and with all the fuel to themselves
};

/// Burns through the stages in the order that they fire, with the fuel-flow model of flight.
std::vector<StageReport> analyse_stages(const Craft& craft);

}  // namespace periapse
