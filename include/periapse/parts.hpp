// Kinds of part, and the catalogue of them: the immutable model that vessels share.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <ranges>
#include <string>
#include <string_view>

#include "periapse/drag_cube.hpp"
#include "periapse/module.hpp"
#include "periapse/modules.hpp"
#include "periapse/physics.hpp"
#include "periapse/resources.hpp"
#include "periapse/result.hpp"
#include "periapse/robotics.hpp"

namespace [[gnu::visibility("default")]] periapse {

inline constexpr double fuel_specific_heat = 2010;  // J/(K kg), of the game's LiquidFuel

struct ResourceType {
  std::string name;
  double unit_mass = 0;  // kg
  Flow flow = Flow::none;
  double specific_heat = fuel_specific_heat;  // J/(K kg)
};

/// One resource in one part.
struct Tank {
  std::string resource;
  double amount = 0;  // units
  double capacity = 0;
  double unit_mass = 0;  // kg; from the catalogue
  Flow flow = Flow::none;
  bool locked = false;
  double specific_heat = fuel_specific_heat;  // J/(K kg); from the catalogue
};

/// The name of the node by which a part sticks to another's skin.
inline constexpr std::string_view surface_node = "surface";

struct AttachNode {
  std::string name;
  Vec3 position;
  Vec3 direction{0, 0, 1};  // toward the neighbour
  int size = 1;             // 0 to 4 for 0.625, 1.25, 2.5, 3.75 and 5 m
  bool crossfeed = true;
};

struct PartVariant {
  std::string name;
  double extra_mass = 0;            // kg
  std::vector<AttachNode> nodes;    // those that it moves
  bool inverts_deployment = false;  // of its control surface, as a blade of the other hand does
};

/// The words that a part's config puts on the buttons of one of its `game_modules`.
struct MenuLabels {
  int module = 0;
  std::string start;
  std::string stop;
  std::string toggle;
  std::string title;  // of a converter
};

struct PartType {
  std::string name;  // as in craft files, with dots for the underscores of a config
  std::string title;
  std::string category;
  bool retired = false;
  bool known = true;  // false for the placeholder of a part that no catalogue has

  double mass = 0;                     // kg, dry
  std::optional<Vec3> centre_of_mass;  // by default, the centroid of its shapes
  std::vector<Component> shapes;
  std::vector<AttachNode> nodes;  // with the surface node, if it has one
  bool crossfeed = true;
  bool engines_are_modes = false;  // one runs at a time
  bool has_cube_drag = true;       // without, it still covers its neighbours
  int crew = 0;
  double crash_tolerance = 9;         // m/s
  double maximum_temperature = 2000;  // K, of its skin
  double emissivity = 0.4;
  double skin_heat_capacity = 800;          // J/(K m2)
  double maximum_internal_temperature = 0;  // K; 0 for that of its skin
  double specific_heat = 800;               // J/(K kg)
  double conductivity = 0.12;               // in the game's own measure
  double skin_conduction = 1;               // multiplies that between its skin and its inside
  double seat_mass = 0;  // kg of `mass` for each seat, that stand for its occupant
  std::vector<Tank> tanks;
  std::vector<PartVariant> variants;  // the first is the default

  std::vector<DragCube> cubes;  // with none, they are baked from the shapes
  Vec3 centre_of_pressure;      // where its drag acts, from its centre of mass
  Vec3 centre_of_lift;          // likewise
  double angular_drag = 2;
  double body_lift = 1;             // a multiplier
  std::string body_lift_yields_to;  // a node: a neighbour there that is lifting takes it away

  std::vector<ModuleType> modules;  // those of one kind are together

  /// Of one kilogram, spread as the shapes are. `Catalogue::compile` sets it.
  MassProperties unit_mass_properties;
  double reach = 0;  // m from its origin, in any pose; likewise
  double sensor_reach = 0;
  /// Stand in for missing `cubes`: one for each end of its deployment. `compile` sets them too.
  std::vector<DragCube> baked_cubes;

  double least_inertial_mass = 0;  // kg; a lighter part is as hard to turn as if it weighed this
  bool is_physicsless = false;     // its mass is a point at the centre of its parent's

  // Scripts that were written for the game ask for these. They change no flight.
  double cost = 0;
  std::vector<std::string> game_modules;  // all that its config names, modelled or not
  std::vector<MenuLabels> menu_labels;

  /// Null if there is none. A variant's own node outranks the part's.
  [[nodiscard]] const AttachNode* node(std::string_view node_name, std::size_t variant = 0) const;

  /// The places of its modules of one kind.
  [[nodiscard]] std::ranges::iota_view<ModuleIndex, ModuleIndex> places_of(
      std::string_view kind) const;
  template <class Figures>
  [[nodiscard]] auto places() const {
    return places_of(Figures::kind_name);
  }
  template <class Figures>
  [[nodiscard]] bool has() const {
    return !places<Figures>().empty();
  }
  template <class Figures>
  [[nodiscard]] const Figures& at(ModuleIndex place) const {
    return std::any_cast<const Figures&>(modules[place].figures);
  }
  template <class Figures>
  [[nodiscard]] Figures& at(ModuleIndex place) {
    return std::any_cast<Figures&>(modules[place].figures);
  }
  /// Those of its first module of a kind, or the kind's defaults if it has none.
  template <class Figures>
  [[nodiscard]] const Figures& figures() const {
    static const Figures defaults{};
    const auto found = places<Figures>();
    return found.empty() ? defaults : at<Figures>(found.front());
  }

  /// Whether a stage does anything to it.
  [[nodiscard]] bool is_stageable() const;
  [[nodiscard]] bool is_deployable() const { return has<Mechanism>() || has<Parachute>(); }
};

/// Part types and resources by name. Copies share their parts, so it is cheap to extend one.
class Catalogue {
 public:
  using Entry = std::shared_ptr<const PartType>;

  /// Checks a type, and fills in what follows from its shapes and from this catalogue's resources.
  [[nodiscard]] Result<Entry> compile(PartType type) const;

  // Each replaces any of the same name.
  void add(const Entry& type);
  void add(const ResourceType& resource) { resources_[resource.name] = resource; }
  /// Compiles `type`, but puts off baking its cubes until it is found.
  Result<Done> add(PartType type);
  /// `make` runs at most once, when the part is first asked for, and must not fail.
  void add_lazily(std::string_view name, std::function<Entry()> make);
  void add_translation(std::string tag, std::string text) {
    translations_[std::move(tag)] = std::move(text);
  }

  /// Null if unknown. Underscores match dots, and an exact letter case is preferred.
  [[nodiscard]] Entry find(std::string_view name) const;
  /// As `find`, for a listing: its `baked_cubes` may be missing, so it is not fit to fly.
  [[nodiscard]] Entry peek(std::string_view name) const;
  [[nodiscard]] const ResourceType* find_resource(std::string_view name) const;
  /// The text for a tag such as "#autoLOC_501232", or else `text` itself.
  [[nodiscard]] std::string_view translate(std::string_view text) const;

  /// In order of name.
  [[nodiscard]] std::vector<std::string_view> names() const;
  [[nodiscard]] std::vector<ResourceType> resources() const;

  Physics physics;
  LifeSupport life_support;
  std::string source;  // the absolute path that it was loaded from, if any

 private:
  struct Slot;

  [[nodiscard]] Result<Entry> compile_unbaked(PartType type) const;
  static Entry baked(const Entry& type);

  std::map<std::string, std::shared_ptr<Slot>, std::less<>> parts_;
  std::map<std::string, ResourceType, std::less<>> resources_;
  std::map<std::string, std::string, std::less<>> translations_;
};

}  // namespace periapse
