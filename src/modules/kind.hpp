// All that one kind of module declares. Each kind is a file in kinds/, and a line in registry.cpp.
#pragma once

#include <functional>
#include <span>
#include <type_traits>
#include <variant>

#include "io/game_units.hpp"
#include "io/saved_key.hpp"
#include "periapse/craft.hpp"
#include "schema/fields.hpp"

namespace periapse {

/// One fixed figure: its key in our files, where it is, and what a file may give for it.
struct Figure {
  enum class Rule : std::uint8_t { any, not_negative, direction, node, resource, lift_curves };

  std::string_view key;
  std::variant<double*, int*, bool*, std::string*, Vec3*, KeyCurve*, EngineKind*, Degrees<double>,
               std::vector<std::string>*, std::vector<Vec3>*, std::vector<Propellant>*, ServoKind*,
               std::vector<ResourceRate>*>
      place;
  Rule rule = Rule::any;
  bool is_added = false;  // format 1 has its kind, but not this key
};

inline Figure added(Figure figure) {
  figure.is_added = true;
  return figure;
}
using FigureList = std::vector<Figure>;
using Rule = Figure::Rule;
using Access = ModuleField::Access;

/// What a vessel's modules give and take while their fields stay as they are. Charge is in units/s.
/// These rates also settle the time that a vessel spends on rails or at rest.
struct PowerBudget {
  Rotation axes;  // from the craft's frame to the vessel's
  double load = 0;
  double output = 0;
  double solar_output = 0;   // in the home world's sunlight
  Vec3 wheel_torque = {};    // N m about each of the vessel's axes
  double wheel_load = 0;     // at full input on one axis
  bool has_recipes = false;  // a converter or a drill is on
};

/// Several kinds of staleness at once.
class StaleSet {
 public:
  StaleSet(Stale stale = Stale::nothing) { add(stale); }
  void add(Stale stale) { bits_ |= 1U << static_cast<unsigned>(stale); }
  [[nodiscard]] bool is_empty() const { return bits_ == StaleSet().bits_; }
  [[nodiscard]] bool has(Stale stale) const {
    return (bits_ >> static_cast<unsigned>(stale) & 1U) != 0;
  }

 private:
  unsigned bits_ = 0;
};

/// What a module knows of the outside in a slow step, and what it does to its vessel.
struct SlowStep {
  Craft& craft;
  double duration = 0;           // s
  double pressure = 0;           // Pa
  double height = 0;             // m above the ground
  double sink_rate = 0;          // m/s
  double shock_temperature = 0;  // K
  double gravity = 0;            // m/s2
  double felt_acceleration = 0;  // m/s2
  bool has_landed = false;
  bool is_shielded = false;

  StaleSet stale = {};
  Vec3 impulse = {};        // N s on the module's part, in the craft's frame
  bool has_broken = false;  // the module, though its part stays
};

/// What a module's work depends on, beyond its own part.
struct Workplace {
  int engineer_stars = -1;   // of the best that is alive aboard; -1 for none
  double cooling = 0;        // the share of its part's heat that the radiators take
  double height = infinity;  // m of its part above the ground that its vessel stands on
  double ore = 0;            // the abundance there
  double asteroid_ore = 0;   // that of the vessel's asteroids
};

/// What a module would make and use, if it lacked nothing.
struct Recipe {
  std::span<const ResourceRate> inputs;
  std::span<const ResourceRate> outputs = {};
  double pace = 1;   // multiplies them all
  double yield = 1;  // multiplies the outputs again
  double fill = 1;   // the share of its outputs' tanks at which it stops
  bool mines_asteroids = false;
};

using Config = const ksp::ConfigNode&;

/// A hook that is null does nothing.
struct Behaviour : ModuleKind {
  std::string_view list_key = {};  // in our files, if a part may have several: "engines"
  ModuleType blank_type = {};
  Module blank = {};

  /// The game's modules that this kind is read from, and others whose state and actions it takes.
  /// A name that ends in * stands for all that start so.
  std::vector<std::string_view> game_modules = {};
  std::vector<std::string_view> game_helpers = {};
  /// As `game_name_of`, where that is not the first of `game_modules`.
  std::string_view (*game_name)(const PartType&, ModuleIndex) = nullptr;

  std::function<FigureList(ModuleType&)> list_figures = {};
  /// From its MODULE and its PART in a config. With no figures, the part has no such module.
  std::function<std::any(Config, Config)> read_config = {};
  /// From its MODULE in a save or a craft file, beyond the fields that have a `game_name`.
  void (*read_saved)(Config, Part&, ModuleIndex) = nullptr;
  /// The inverse of `read_saved`. An export changes the keys whose text the run has changed.
  ksp::SavedKeys (*write_saved)(Config, const Part&, ModuleIndex) = nullptr;
  /// For a kind that no file names: whether a type has one.
  bool (*is_implied)(const PartType&) = nullptr;
  /// Why the figures cannot be flown, and why they are probably a slip; null if they are sound.
  const char* (*fault)(const PartType&, ModuleIndex) = nullptr;
  const char* (*doubt)(const PartType&, ModuleIndex) = nullptr;

  /// As it comes from the catalogue.
  void (*start)(Part&, ModuleIndex) = nullptr;
  /// The action that its part's stage performs, and the one that a craft of ours puts in a group.
  std::string_view staged_action = {};
  std::string_view main_action = {};
  /// The group that works the field of `main_action` with no need to say so.
  std::string_view (*built_in_group)(const Part&, ModuleIndex) = nullptr;

  /// The last argument is whether the part is shielded.
  void (*add_power)(const Part&, ModuleIndex, PowerBudget&, bool) = nullptr;
  /// Its part in the resource network, if it has one now; then the share of that which it got, and
  /// the share of its outputs' rates that this comes to.
  std::optional<Recipe> (*recipe)(const Part&, ModuleIndex, const Workplace&) = nullptr;
  void (*note_level)(Part&, ModuleIndex, double, double) = nullptr;

  /// Whether `step`, which needs this, has anything to do; and whether that keeps its vessel off
  /// the rails.
  bool (*needs_step)(const Part&, ModuleIndex) = nullptr;
  bool (*is_busy)(const Part&, ModuleIndex) = nullptr;
  /// Ten times a second, in flight.
  void (*step)(Part&, ModuleIndex, SlowStep&) = nullptr;
  bool is_stepped_when_read = false;  // on rails and at rest, with no duration

  [[nodiscard]] std::string_view key() const { return list_key.empty() ? name : list_key; }
  /// Whether it takes the state and the actions of that module of the game.
  [[nodiscard]] bool answers_to(std::string_view game_module) const;
  [[nodiscard]] bool is_read_from(std::string_view game_module) const;
};

/// Each kind's file defines this for its own struct of figures.
template <class Figures>
Behaviour declare();

/// The start of every declaration.
template <class Figures>
Behaviour make_kind(FigureList (*list)(Figures&) = nullptr,
                    std::optional<Figures> (*read)(Config module, Config part) = nullptr) {
  Behaviour kind{{Figures::kind_name}};
  kind.blank_type.figures = Figures{};
  if constexpr (requires { typename Figures::State; }) {
    using Own = typename Figures::State;
    static_assert(sizeof(Own) <= sizeof(Module::bytes) && std::is_trivially_copyable_v<Own>);
    kind.blank.as<Own>() = {};
  }
  kind.list_figures = [list](ModuleType& type) {
    return list != nullptr ? list(std::any_cast<Figures&>(type.figures)) : FigureList{};
  };
  kind.read_config = [read](Config module, Config part) {
    const std::optional<Figures> figures = read != nullptr ? read(module, part) : Figures{};
    return figures ? std::any(*figures) : std::any();
  };
  return kind;
}

/// Completes a field that is a member of a kind's `State`.
template <auto Member>
ModuleField state_field(ModuleField field) {
  return [&]<class Own, class Value>(Value Own::* /*member*/) {
    field.is_flag = std::is_same_v<Value, bool>;
    field.get = [](const Part& part, ModuleIndex place) {
      return static_cast<double>(part.modules[place].as<Own>().*Member);
    };
    field.store = [](Part& part, ModuleIndex place, double value) {
      part.modules[place].as<Own>().*Member = static_cast<Value>(value);
    };
    if (field.set == nullptr) field.set = field.store;
    return field;
  }(Member);
}

/// A field whose values run further than from 0 to 1.
inline ModuleField ranged(double least, double most, ModuleField field) {
  field.least = least;
  field.most = most;
  return field;
}

/// In the order in which a type holds them.
std::span<const Behaviour> module_kinds();
/// By our name in any letter case, or by the game's; null if there is none.
const Behaviour* find_kind(std::string_view name);

inline const Behaviour& behaviour_of(const ModuleType& module) {
  return static_cast<const Behaviour&>(*module.kind);
}
inline const Behaviour& behaviour_of(const Part& part, ModuleIndex place) {
  return behaviour_of(part.type->modules[place]);
}

/// Replaces a type's modules of one kind.
void set_modules(PartType& type, const Behaviour& kind, std::vector<ModuleType> modules);
/// Gives a type those modules that follow from its other modules, its shapes and its cubes.
void imply_modules(PartType& type);

/// Gives a part the modules of its type, as they come from the catalogue.
void start_modules(Part& part);
/// The value that an action would give its field now.
double value_of(const ModuleAction& action, const Part& part, ModuleIndex place);
/// Whether any of its modules keeps its vessel off the rails.
bool has_busy_module(const Part& part);
/// The share of the light that a solar panel catches.
double panel_exposure(const Part& part);
/// Whether it is a panel or the like that is out, and so can be torn off while its part stays.
bool is_exposed_appendage(const Part& part);
/// The m/s of a blow that breaks it, or tears that off.
double impact_tolerance(const Part& part);
/// Whether it is on, out and whole.
bool is_cooling(const Part& part);

/// The share of its range at which a control surface stands while the controls are neutral.
double deployed_deflection(const Part& part);

/// The least and the greatest position that it may take.
std::pair<double, double> stops_of(const Servo& servo, const Servo::State& state);

/// Whether it has somewhere to go, or is a rotor whose motor turns it.
bool is_driven(const Servo& servo, const Servo::State& state);

/// Null if they are sound.
const char* fault_in_rates(std::span<const ResourceRate> rates);

/// The action of a part that a craft of ours means when it names only the group.
GroupedAction main_action_of(const PartType& type, std::string group);

}  // namespace periapse
