#include "thermal/conduction.hpp"

#include <algorithm>

#include "aero/occlusion.hpp"
#include "aero/part_cube.hpp"
#include "core/elementary.hpp"
#include "modules/kind.hpp"
#include "thermal/skin.hpp"
#include "vessel/part_queries.hpp"

namespace periapse {
namespace {

// The figures of the game's Physics.cfg.
constexpr double solar_flux = 1360;      // W/m2, at the home world
constexpr double space_temperature = 4;  // K
constexpr double sea_level_dimming = 0.15;
constexpr double conduction_factor = 120e3;  // W/(m2 K), times a part's conductivity
constexpr double skin_to_inside = 0.005;     // these three multiply that
constexpr double skin_to_skin = 0.003;
constexpr double through_a_wall = 0.01;
constexpr double skin_relaxation = 0.003;  // 1/s
constexpr double inside_relaxation = 0.001;

constexpr double cooling_threshold = 400;  // K, below which a radiator leaves a part alone
constexpr double hottest_radiator = 0.75;  // of its limit

/// Backward Euler for two bodies alone: it keeps their energy, and never overshoots.
void exchange(double& first, double first_capacity, double& second, double second_capacity,
              double conductance_time) {
  const double flow =
      (first - second) * conductance_time /
      (first_capacity * second_capacity + conductance_time * (first_capacity + second_capacity));
  first -= flow * second_capacity;
  second += flow * first_capacity;
}

/// In m2. A stack joint is the smaller of the two ends, and a surface joint a tenth of a face.
double contact_area(const Part& part, const DragCube& cube, const DragCube& other) {
  const auto least_face = [](const DragCube& own) { return std::ranges::min(own.area); };
  const bool is_stacked = part.node != surface_node && part.parent_node != surface_node;
  return std::min(least_face(cube), least_face(other)) * (is_stacked ? 1 : 0.1);
}

/// In J/K.
double stores_capacity(const Part& part) {
  double capacity = 0;
  for (const Tank& tank : part.tanks) capacity += tank.specific_heat * tank.amount * tank.unit_mass;
  return capacity;
}

/// In W.
double engine_heat(const Part& part, ModuleIndex place) {
  const Engine::State& state = part.state<Engine>(place);
  if (state.spool == 0) return 0;
  const auto& engine = part.type->at<Engine>(place);
  return engine.heat * engine.thrust * state.spool * state.thrust_limit;
}

}  // namespace

double heat_of(const Craft& craft) {
  double heat = 0;
  for (const Part& part : craft.parts)
    heat = std::max({heat, part.temperature / part.type->maximum_temperature,
                     part.internal_temperature / internal_limit(*part.type)});
  return heat;
}

/// A convex body shows the sun a quarter of its area, on average over its attitudes.
double radiant_temperature(double sunlight, double glow, double air_temperature, double density) {
  constexpr double grey_sphere = solar_flux / (4 * stefan_boltzmann);  // K4
  const double depth = std::min(density, 1.0);
  const double sky = std::lerp(fourth_power(space_temperature) + glow * grey_sphere,
                               fourth_power(air_temperature), depth);
  return std::sqrt(std::sqrt(sky + sunlight * grey_sphere * (1 - sea_level_dimming * depth)));
}

void relax(Craft& craft, double goal, double duration) {
  const double skin_left = elementary::exp(std::max(-skin_relaxation * duration, -100.0));
  const double inside_left = elementary::exp(std::max(-inside_relaxation * duration, -100.0));
  for (Part& part : craft.parts) {
    part.temperature = goal + (part.temperature - goal) * skin_left;
    part.internal_temperature = goal + (part.internal_temperature - goal) * inside_left;
  }
}

Conduction::Conduction(const Craft& craft, const std::vector<bool>& shielded) {
  std::vector<DragCube> cubes = cubes_of(craft);
  std::vector<DragCube> exposed = cubes;
  occlude(craft, exposed);
  nodes_.reserve(craft.parts.size());
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    const PartType& type = *part.type;
    if (type.has<Parachute>()) cubes[i] = exposed[i] = cube_at(part, 0, false);
    const double area = wetted_area(cubes[i].area);
    const double skin = skin_capacity(type, cubes[i], exposed[i]);
    const double whole = type.specific_heat * std::max(part.dry_mass, 1.0);
    nodes_.push_back(
        {skin, std::max(whole - skin, whole / 2),
         conduction_factor * skin_to_inside * type.conductivity * type.skin_conduction * area,
         shielded[i] ? 0 : type.emissivity * stefan_boltzmann * area});
    for (const ModuleIndex place : type.places<Engine>()) engines_.emplace_back(i, place);
    if (type.has<Radiator>() && !shielded[i]) radiators_.push_back(i);
  }
  for (PartIndex i = 0; i < craft.parts.size(); ++i) {
    const Part& part = craft.parts[i];
    if (!part.parent) continue;
    const PartIndex parent = *part.parent;
    const double conductance =
        conduction_factor * contact_area(part, cubes[i], cubes[parent]) *
        std::min(part.type->conductivity, craft.parts[parent].type->conductivity) *
        (shielded[i] == shielded[parent] ? 1 : through_a_wall);
    bridges_.push_back({i, parent, conductance, conductance * skin_to_skin});
  }
}

void Conduction::run_engines(Craft& craft, double duration) const {
  for (const auto& [index, place] : engines_) {
    Part& part = craft.parts[index];
    part.internal_temperature += engine_heat(part, place) * duration / nodes_[index].capacity;
  }
}

/// It takes from each part that it reaches the same share of that part's excess heat.
void Conduction::run_radiator(Craft& craft, PartIndex index, double duration) const {
  Part& radiator = craft.parts[index];
  const auto excess_of = [&](PartIndex i) {  // J
    const double excess = craft.parts[i].internal_temperature - cooling_threshold;
    return excess > 0 && !craft.parts[i].type->has<Radiator>() && is_cooled_by(craft, i, radiator)
               ? excess * nodes_[i].capacity
               : 0;
  };
  double excess = 0;
  for (PartIndex i = 0; i < nodes_.size(); ++i) excess += excess_of(i);
  if (excess == 0 || !is_cooling(radiator)) return;
  const double room =
      (hottest_radiator * internal_limit(*radiator.type) - radiator.internal_temperature) *
      nodes_[index].capacity;
  const double taken = std::max(
      0.0, std::min({radiator.type->figures<Radiator>().cooling * duration, excess, room}));
  for (PartIndex i = 0; i < nodes_.size(); ++i)
    craft.parts[i].internal_temperature -= excess_of(i) * (taken / excess) / nodes_[i].capacity;
  radiator.internal_temperature += taken / nodes_[index].capacity;
}

void Conduction::step(Craft& craft, std::optional<double> radiant, double duration,
                      std::vector<PartIndex>& burned) {
  for (PartIndex i = 0; i < nodes_.size(); ++i) {
    Node& node = nodes_[i];
    Part& part = craft.parts[i];
    node.capacity = node.dry_capacity + stores_capacity(part);
    if (radiant) {
      // One Newton step of backward Euler.
      const double slope =
          4 * node.radiance * part.temperature * part.temperature * part.temperature;
      part.temperature += node.radiance *
                          (fourth_power(*radiant) - fourth_power(part.temperature)) * duration /
                          (node.skin_capacity + slope * duration);
    }
    exchange(part.temperature, node.skin_capacity, part.internal_temperature, node.capacity,
             node.conductance * duration);
    if (part.temperature > part.type->maximum_temperature ||
        part.internal_temperature > internal_limit(*part.type))
      burned.push_back(i);
  }
  run_engines(craft, duration);
  if (std::ranges::any_of(craft.parts, [](const Part& part) {
        return part.internal_temperature > cooling_threshold;
      })) {
    for (const PartIndex radiator : radiators_) run_radiator(craft, radiator, duration);
  }
  for (const auto& [index, parent, inside, skin] : bridges_) {
    Part& first = craft.parts[index];
    Part& second = craft.parts[parent];
    exchange(first.internal_temperature, nodes_[index].capacity, second.internal_temperature,
             nodes_[parent].capacity, inside * duration);
    exchange(first.temperature, nodes_[index].skin_capacity, second.temperature,
             nodes_[parent].skin_capacity, skin * duration);
  }
}

std::vector<HeatReading> Conduction::read(const Craft& craft, std::optional<double> radiant) const {
  std::vector<HeatReading> readings(nodes_.size());
  for (PartIndex i = 0; i < nodes_.size(); ++i) {
    const Node& node = nodes_[i];
    const Part& part = craft.parts[i];
    const double glow = radiant ? fourth_power(*radiant) - fourth_power(part.temperature) : 0;
    readings[i] = {
        .capacity = node.dry_capacity + stores_capacity(part),
        .stores_capacity = stores_capacity(part),
        .skin_capacity = node.skin_capacity,
        .radiation = node.radiance * glow,
        .skin_to_inside = node.conductance * (part.temperature - part.internal_temperature)};
  }
  for (const auto& [index, place] : engines_)
    readings[index].internal += engine_heat(craft.parts[index], place);
  for (const auto& [index, parent, inside, skin] : bridges_) {
    const Part& first = craft.parts[index];
    const Part& second = craft.parts[parent];
    const double flow = inside * (first.internal_temperature - second.internal_temperature) +
                        skin * (first.temperature - second.temperature);
    readings[index].conduction -= flow;
    readings[parent].conduction += flow;
  }
  return readings;
}

}  // namespace periapse
