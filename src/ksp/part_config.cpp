#include "ksp/part_config.hpp"

#include <algorithm>
#include <utility>

#include "io/game_units.hpp"
#include "ksp/game_menus.hpp"

namespace periapse::ksp {
namespace {

/// `node_stack_<name>` or `node_attach` = position, direction and size, and in the ninth place
/// whether it passes fuel.
std::vector<AttachNode> read_nodes(const ConfigNode& source, double scale) {
  std::vector<AttachNode> nodes;
  const std::string_view sealed = source.text("NoCrossFeedNodeKey");
  for (const ConfigValue& value : source.values) {
    constexpr std::string_view stack = "node_stack_";
    const bool on_surface = value.key == "node_attach";
    if (!on_surface && !value.key.starts_with(stack)) continue;
    const std::vector<double> numbers = value.numbers(6);
    // A surface node's x and y point at the host, but its z points away.
    const Vec3 direction = normalized(
        from_game(numbers[3], numbers[4], on_surface ? -numbers[5] : numbers[5]), {0, 0, 1});
    nodes.push_back(
        {std::string(on_surface ? surface_node : value.key.substr(stack.size())),
         from_game(scaled(numbers[0], scale), scaled(numbers[1], scale), scaled(numbers[2], scale)),
         direction, numbers.size() > 6 ? static_cast<int>(std::clamp(numbers[6], 0.0, 100.0)) : 1,
         (numbers.size() <= 8 || numbers[8] != 0) &&
             (sealed.empty() || value.key.find(sealed, stack.size()) == std::string_view::npos)});
  }
  return nodes;
}

/// The base variant goes first, and cubes that are numbered by variant take its name instead.
void read_variants(const ConfigNode& module, double scale, PartType& type) {
  for (const ConfigNode* source : module.children_named("VARIANT")) {
    const ConfigNode* nodes = source->child("NODES");
    type.variants.push_back(
        {std::string(source->text("name")), kilo(source->number("mass", 0)),
         nodes != nullptr ? read_nodes(*nodes, scale) : std::vector<AttachNode>()});
    if (const ConfigNode* extra = source->child("EXTRA_INFO"))
      type.variants.back().inverts_deployment = extra->flag("reverseDeployDirection", false);
  }
  // With no baseVariant, the part as it is modelled is a variant of its own.
  if (module.text("baseVariant").empty()) {
    type.variants.insert(type.variants.begin(),
                         {std::string(module.text("baseName", "Basic")), 0, {}});
  }
  for (DragCube& cube : type.cubes) {
    const double number = parse_number(cube.name).value_or(-1);
    if (number >= 0 && number < static_cast<double>(type.variants.size()))
      cube.name = type.variants[static_cast<std::size_t>(number)].name;
  }
  const auto base =
      std::ranges::find(type.variants, module.text("baseVariant"), &PartVariant::name);
  if (base != type.variants.end()) std::rotate(type.variants.begin(), base, base + 1);
}

void read_air_figures(const ConfigNode& part, PartType& type) {
  const auto offset = [&](std::string_view key) {
    return (part.text(key).empty() ? Vec3{} : read_vector(part.get(key))) -
           type.centre_of_mass.value_or(Vec3{});
  };
  type.has_cube_drag = !equal_ignoring_case(part.text("dragModelType"), "none");
  type.centre_of_pressure = offset("CoPOffset");
  type.centre_of_lift = offset("CoLOffset");
  type.angular_drag = part.number("angularDrag", type.angular_drag);
  type.body_lift = part.number("bodyLiftMultiplier", type.body_lift);
  if (part.flag("bodyLiftOnlyUnattachedLift", false))
    type.body_lift_yields_to = part.text("bodyLiftOnlyAttachName");
}

void read_thermal_figures(const ConfigNode& part, PartType& type) {
  type.maximum_temperature = part.number("maxTemp", type.maximum_temperature);
  if (const double skin = part.number("skinMaxTemp", 0); skin > 0)
    type.maximum_internal_temperature =
        std::clamp(std::exchange(type.maximum_temperature, skin), 0.0, 1e9);
  if (const double modifier = part.number("thermalMassModifier", 1); modifier > 0)
    type.specific_heat = std::min(scaled(type.specific_heat, modifier), 1e9);
  type.conductivity = std::clamp(part.number("heatConductivity", type.conductivity), 0.0, 1e9);
  type.skin_conduction = std::clamp(part.number("skinInternalConductionMult", 1), 0.0, 1e9);
  type.emissivity = std::max(0.0, part.number("emissiveConstant", type.emissivity));
  const double thermal_mass =
      part.number("thermalMassModifier", 1) * part.number("skinMassPerArea", 1);
  if (thermal_mass > 0) type.skin_heat_capacity = scaled(type.skin_heat_capacity, thermal_mass);
}

/// Since version 1.11 the game takes this from a part for each seat, and adds whoever is aboard.
double seat_mass_of(const ConfigNode& part) {
  constexpr double command_seat = 94;  // kg; these two are in Physics.cfg
  constexpr double other_seat = 45;
  if (find_module(part, {"KerbalSeat", "KerbalEVA"}) != nullptr) return 0;
  return find_module(part, {"ModuleCommand"}) != nullptr ? command_seat : other_seat;
}

}  // namespace

std::vector<DragCube> read_cubes(const ConfigNode& node) {
  std::vector<DragCube> cubes;
  for (const ConfigValue* line : node.find_all("cube")) {
    const std::size_t comma = std::min(line->text.find(','), line->text.size());
    const std::vector<double> numbers =
        ConfigValue{line->key, trim(line->text.substr(std::min(comma + 1, line->text.size()))),
                    line->origin}
            .numbers(24);
    DragCube cube{.name = std::string(trim(line->text.substr(0, comma))),
                  .centre = from_game(numbers[18], numbers[19], numbers[20]),
                  .size = from_game(numbers[21], numbers[22], numbers[23])};
    for (std::size_t face = 0; const std::size_t theirs : {0U, 1U, 4U, 5U, 2U, 3U}) {
      cube.area[face] = numbers[3 * theirs];
      cube.coefficient[face] = numbers[3 * theirs + 1];
      cube.depth[face++] = numbers[3 * theirs + 2];
    }
    cubes.push_back(std::move(cube));
  }
  return cubes;
}

PartType read_part_config(const ConfigNode& part, std::vector<DragCube> cubes) {
  const double scale = part.number("scale", 1) * part.number("rescaleFactor", 1.25);
  PartType type;
  type.name = part.get("name").text;
  type.title = part.text("title");
  type.category = part.text("category") == "none" ? "" : part.text("category");
  type.mass = kilo(part.number("mass", 0));
  if (type.mass < 0) part.get("mass").origin.refuse("its mass is negative");
  type.is_physicsless = part.text("PhysicsSignificance") == "1";
  // The game gives a part under a tonne the inertia of a tonne, unless it has no body of its own.
  type.least_inertial_mass = type.is_physicsless ? 0 : kilo(1);
  type.centre_of_mass =
      part.text("CoMOffset").empty() ? Vec3{} : read_vector(part.get("CoMOffset"));
  type.nodes = read_nodes(part, scale);
  // A plate's own nodes are in its model. One stands for them all.
  if (const ConfigNode* plate = find_module(part, {"ModuleDecouple"});
      plate != nullptr && plate->flag("isEnginePlate", false))
    type.nodes.push_back({std::string(engine_node), {}, {0, 0, -1}});
  type.crossfeed = part.flag("fuelCrossFeed", true);
  type.cost = parse_number(part.text("cost")).value_or(0);
  type.crew = part.integer("CrewCapacity", 0);
  type.crash_tolerance = part.number("crashTolerance", type.crash_tolerance);
  if (type.crew > 0 && type.crew <= 1000) type.seat_mass = seat_mass_of(part);
  read_air_figures(part, type);
  read_thermal_figures(part, type);
  for (const ConfigNode* tank : part.children_named("RESOURCE")) {
    type.tanks.push_back({std::string(tank->get("name").text), tank->number("amount", 0),
                          tank->number("maxAmount", 0)});
  }
  if (const ConfigNode* own = part.child("DRAG_CUBE")) type.cubes = read_cubes(*own);
  if (type.cubes.empty()) type.cubes = std::move(cubes);
  if (const ConfigNode* variants = find_module(part, {"ModulePartVariants"}))
    read_variants(*variants, scale, type);
  read_part_modules(part, type);
  read_game_menus(part, type);
  return type;
}

}  // namespace periapse::ksp
