#include "vessel/toml/part_proofing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace periapse {
namespace {

using Key = TomlTable::Key;
using Names = std::vector<std::string_view>;

constexpr double greatest_offset = 1e6;  // m

Names node_names(const PartType& type) {
  Names names;
  if (type.nodes.empty()) names = {"top", "bottom", surface_node};
  for (const AttachNode& node : type.nodes) names.emplace_back(node.name);
  for (const PartVariant& variant : type.variants) {
    for (const AttachNode& node : variant.nodes) {
      if (std::ranges::count(names, node.name) == 0) names.emplace_back(node.name);
    }
  }
  return names;
}

class Proofreader {
 public:
  Proofreader(const TomlTable& table, PartType& type) : table_(table), type_(type) {}

  Warnings read(const Catalogue& catalogue) && {
    read_nodes();
    read_resources(catalogue);
    read_figures();
    if (type_.wing) read_wing(*type_.wing, catalogue.physics);
    read_signs();
    if (type_.rcs) read_rcs(*type_.rcs);
    if (type_.docking_port) read_direction("docking_port", type_.docking_port->direction);
    return std::move(faults_);
  }

 private:
  void report(Key key, const std::string& cause) {
    faults_.push_back({fmt::format("part {}: {}: {}", quote(type_.name), key, cause), table_.file(),
                       table_.line(key)});
  }

  void require(Key key, bool holds, const std::string& cause) {
    if (!holds && table_.has(key)) report(key, cause);
  }

  void read_name(Key key, std::string& name, std::string_view kind, const Names& names) {
    if (std::ranges::count(names, name) > 0) return;
    const auto found = std::ranges::find_if(
        names, [&](std::string_view known) { return equal_ignoring_case(known, name); });
    if (found != names.end()) {
      name = *found;
      return;
    }
    report(key,
           fmt::format("the {} {} is not one of {}{}", kind, quote(name),
                       printable(fmt::format("{}", fmt::join(names, ", "))), suggest(name, names)));
  }

  void read_nodes() {
    const Names names = node_names(type_);
    const auto read_node = [&](Key key, std::string& name) {
      if (!name.empty() && table_.has(key)) read_name(key, name, "node", names);
    };
    read_node("body_lift_yields_to", type_.body_lift_yields_to);
    if (type_.decoupler && !type_.decoupler->separator)
      read_node("decoupler", type_.decoupler->node);
    if (type_.docking_port) read_node("docking_port", type_.docking_port->node);
    if (type_.wing) read_node("wing", type_.wing->covered_by_node);
    if (!type_.bay) return;
    for (std::string& end : type_.bay->open_ends) read_node("bay", end);
  }

  void read_resources(const Catalogue& catalogue) {
    const auto respell = [&](std::string& name) {
      if (const ResourceType* resource = catalogue.find_resource(name)) name = resource->name;
    };
    for (Engine& engine : type_.engines) {
      for (Propellant& propellant : engine.propellants) respell(propellant.resource);
    }
    if (type_.heat_shield) respell(type_.heat_shield->resource);
    if (!type_.rcs) return;
    for (Propellant& propellant : type_.rcs->propellants) respell(propellant.resource);
  }

  void read_figures() {
    require("crash_tolerance", type_.crash_tolerance >= 0, "it cannot be negative");
    require("angular_drag", type_.angular_drag >= 0, "it cannot be negative");
    require("maximum_temperature", type_.maximum_temperature > 0, "it must be above 0");
    const auto require_near = [&](Key key, Vec3 point) {
      require(key, length(point) <= greatest_offset, "it must lie within 1,000 km");
    };
    require_near("centre_of_mass", type_.centre_of_mass.value_or(Vec3{}));
    require_near("centre_of_pressure", type_.centre_of_pressure);
    require_near("centre_of_lift", type_.centre_of_lift);
    for (const Engine& engine : type_.engines) {
      require("engines", engine.minimum_thrust <= engine.thrust,
              "its minimum_thrust is above its thrust");
    }
  }

  void read_signs() {
    const auto require_positive = [&](Key key, std::initializer_list<double> figures) {
      require(key, std::min(figures) >= 0, "its sizes, rates and strengths cannot be negative");
    };
    if (const auto& wheel = type_.wheel)
      require_positive("wheel",
                       {wheel->radius, wheel->travel, wheel->spring_ratio, wheel->damper_ratio,
                        wheel->brake_torque, wheel->motor_torque, wheel->top_speed});
    if (const auto& bay = type_.bay)
      require_positive("bay", {bay->radius, bay->length, bay->lookup_radius});
    if (const auto& canopy = type_.parachute)
      require_positive("parachute", {canopy->opening_pressure, canopy->opening_altitude,
                                     canopy->half_opening_rate, canopy->opening_rate,
                                     canopy->maximum_temperature});
  }

  /// One that is a unit but for its rounding keeps its bits, so an export flies as its source.
  void read_direction(Key key, Vec3& direction) {
    const double size = length(direction);
    require(key, size > 0, "a direction cannot be [0, 0, 0]");
    if (size > 0 && std::abs(size - 1) > 1e-3) direction = normalized(direction);
  }

  void read_wing(Wing& wing, const Physics& physics) {
    if (!table_.has("wing")) return;
    Names names;
    names.reserve(physics.lifting_surfaces.size());
    for (const LiftCurves& curves : physics.lifting_surfaces) names.emplace_back(curves.name);
    read_name("wing", wing.curves, "set of curves", names);
    read_direction("wing", wing.normal);
    require("wing", wing.lift >= 0, "its lift cannot be negative");
  }

  void read_rcs(Rcs& rcs) {
    require("rcs", rcs.thrust >= 0, "its thrust cannot be negative");
    require("rcs", !rcs.isp.keys.empty() && rcs.isp(0) > 0, "it needs an isp above 0");
    require("rcs", !rcs.propellants.empty(), "it needs propellants");
    require("rcs", !rcs.directions.empty(), "it needs the directions of its nozzles");
    for (Vec3& direction : rcs.directions) read_direction("rcs", direction);
  }

  const TomlTable& table_;
  PartType& type_;
  Warnings faults_;
};

}  // namespace

Warnings proof_part(const TomlTable& table, PartType& type, const Catalogue& catalogue) {
  return Proofreader(table, type).read(catalogue);
}

}  // namespace periapse
