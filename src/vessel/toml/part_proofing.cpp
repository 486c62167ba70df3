#include "vessel/toml/part_proofing.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/suggestion.hpp"
#include "modules/kind.hpp"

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
  Proofreader(const TomlTable& table, PartType& type, const Catalogue& catalogue)
      : table_(table), type_(type), catalogue_(catalogue) {}

  Warnings read() && {
    for (Tank& tank : type_.tanks) read_resource("tanks", tank.resource);
    read_node("body_lift_yields_to", type_.body_lift_yields_to);
    read_figures();
    for (ModuleIndex i = 0; i < type_.modules.size(); ++i) read_module(i);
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

  void read_node(Key key, std::string& name) {
    if (!name.empty() && table_.has(key)) read_name(key, name, "node", node_names(type_));
  }

  /// An unknown one is refused even in a catalogue.
  void read_resource(Key key, std::string& name) const {
    if (const ResourceType* resource = catalogue_.find_resource(name)) {
      name = resource->name;
    } else if (table_.has(key)) {
      table_.refuse_at(
          key, fmt::format("part {}: unknown resource {}{}", quote(type_.name), quote(name),
                           suggest_among(name, catalogue_.resources(), &ResourceType::name)));
    }
  }

  void read_curves(Key key, std::string& name) {
    Names names;
    names.reserve(catalogue_.physics.lifting_surfaces.size());
    for (const LiftCurves& curves : catalogue_.physics.lifting_surfaces)
      names.emplace_back(curves.name);
    if (table_.has(key)) read_name(key, name, "set of curves", names);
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
  }

  /// One that is a unit but for its rounding keeps its bits, so an export flies as its source.
  void read_direction(Key key, Vec3& direction) {
    const double size = length(direction);
    require(key, size > 0, "a direction cannot be [0, 0, 0]");
    if (size > 0 && std::abs(size - 1) > 1e-3) direction = normalized(direction);
  }

  void read_figure(Key key, const Figure& figure, double& number) {
    require(key, figure.rule != Rule::not_negative || number >= 0,
            fmt::format("its {} cannot be negative", figure.key));
  }
  void read_figure(Key key, const Figure& figure, Vec3& vector) {
    if (figure.rule == Rule::direction) read_direction(key, vector);
  }
  void read_figure(Key key, const Figure& figure, std::string& name) {
    if (figure.rule == Rule::node) read_node(key, name);
    if (figure.rule == Rule::lift_curves) read_curves(key, name);
    if (figure.rule == Rule::resource && !name.empty()) read_resource(key, name);
  }
  void read_figure(Key key, const Figure& /*figure*/, Propellant& propellant) const {
    read_resource(key, propellant.resource);
  }
  void read_figure(Key key, const Figure& figure, ResourceRate& rate) {
    read_resource(key, rate.resource);
    require(key, figure.key != "inputs" || rate.rate != 0,
            "its input of " + quote(rate.resource) + " needs a rate");
  }
  template <class Value>
  void read_figure(Key key, const Figure& figure, std::vector<Value>& values) {
    for (Value& value : values) read_figure(key, figure, value);
  }

  void read_module(ModuleIndex place) {
    const Behaviour& kind = behaviour_of(type_.modules[place]);
    for (const Figure& figure : kind.list_figures(type_.modules[place])) {
      const auto read_place = [&](auto value) {
        if constexpr (requires { read_figure(kind.key(), figure, *value); })
          read_figure(kind.key(), figure, *value);
      };
      std::visit(read_place, figure.place);
    }
    if (const char* doubt = kind.doubt != nullptr ? kind.doubt(type_, place) : nullptr)
      require(kind.key(), false, doubt);
  }

  const TomlTable& table_;
  PartType& type_;
  const Catalogue& catalogue_;
  Warnings faults_;
};

}  // namespace

Warnings proof_part(const TomlTable& table, PartType& type, const Catalogue& catalogue) {
  return Proofreader(table, type, catalogue).read();
}

}  // namespace periapse
