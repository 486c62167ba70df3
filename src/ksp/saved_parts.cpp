#include "ksp/saved_parts.hpp"

#include <algorithm>

#include "io/game_units.hpp"
#include "ksp/saved_modules.hpp"
#include "ksp/scaling.hpp"
#include "ksp/unmodelled.hpp"
#include "modules/kind.hpp"
#include "vessel/part_names.hpp"

namespace periapse::ksp {
namespace {

/// `sqor` is the stage that shows a part's icon and `istg` the one that fires it. The second is set
/// on unstaged parts too, and old files omit the first for some engines of a symmetric set.
int read_stage(const ConfigNode& node, const Part& part) {
  const PartType& type = *part.type;
  const auto is_staged = [&](ModuleIndex i) {
    return part.modules[i].is_staged && !behaviour_of(part, i).staged_action.empty();
  };
  if (type.known && std::ranges::none_of(std::views::iota(ModuleIndex{0}, static_cast<ModuleIndex>(
                                                                              part.modules.size())),
                                         is_staged))
    return -1;
  const int shown = node.integer("sqor", -1);
  const int fired = node.integer("istg", -1);
  const bool staged =
      shown >= 0 || type.has<Engine>() || (type.is_stageable() && node.find("sqor") == nullptr);
  return staged ? std::max(fired >= 0 ? fired : shown, -1) : -1;
}

std::size_t read_variant(const ConfigNode& node, const PartType& type) {
  const ConfigNode* module = find_module(node, {"ModulePartVariants"});
  const std::string_view name =
      module != nullptr ? module->text("selectedVariant", node.text("moduleVariantName")) : "";
  const auto found = std::ranges::find(type.variants, name, &PartVariant::name);
  return found == type.variants.end() ? 0 : static_cast<std::size_t>(found - type.variants.begin());
}

/// A save's own figure wins. A craft file has only what the modules add to the catalogue's.
double read_dry_mass(const ConfigNode& node, const Part& part) {
  if (const ConfigValue* saved = node.find("mass")) return kilo(saved->number());
  const double variant =
      part.type->variants.empty() ? 0 : part.type->variants[part.variant].extra_mass;
  const double scale = scale_of(node);
  const double added = node.text("modMass").empty()
                           ? variant + part.type->mass * (scale * scale * scale - 1)
                           : kilo(node.get("modMass").number());
  // A placeholder has no mass for a mod to take away from.
  return part.type->known ? part.type->mass + added + part.seating_mass() : std::max(0.0, added);
}

/// The game writes 0 or -1 for a part that has not been flown, and degrees Celsius before 1.0,
/// when it had no skin.
double read_temperature(const ConfigNode& node, std::string_view key, double otherwise) {
  const double saved =
      node.find("tempExt") != nullptr ? parse_number(node.text(key)).value_or(0) : 0;
  return saved > 0 && saved < 1e6 ? saved : otherwise;
}

/// A mod that switches a tank takes away the resources that it no longer holds.
bool has_switched_tanks(const ConfigNode& node) {
  return find_module(node, {"ModuleB9PartSwitch", "FSfuelSwitch", "InterstellarFuelSwitch",
                            "ModuleFuelTanks", "ModuleSimpleFuelSwitch", "ModuleSwitchableTank",
                            "ModuleTankManager", "TankContentSwitcher", "WBIResourceSwitcher",
                            "WBIConvertibleStorage", "USFuelSwitch"}) != nullptr;
}

Tank read_tank(const ConfigNode& node) {
  Tank tank{std::string(node.get("name").text), node.number("amount", 0),
            node.number("maxAmount", 0)};
  // The game's rounding leaves dry tanks a hair below zero.
  if (tank.amount < 0 && tank.amount > -1e-3) tank.amount = 0;
  tank.locked = !node.flag("flowState", true);
  return tank;
}

}  // namespace

Catalogue::Entry PartReader::type_named(std::string_view name, const Origin& origin) {
  if (const auto known = placeholders_.find(name); known != placeholders_.end())
    return known->second;
  if (auto type = catalogue_.find(name)) return type;
  constexpr std::size_t most_unknown = 2000;
  if (placeholders_.size() >= most_unknown)
    origin.refuse(fmt::format("the file has more than {} unknown kinds of part", most_unknown));
  // More than a few are a mod's parts, and no slips.
  const std::string hint = placeholders_.size() < 5 ? suggest(name, catalogue_.names()) : "";
  warnings_.push_back(
      origin.error(fmt::format("unknown part {} stands as a placeholder, with only the mass and "
                               "resources that the file gives{}",
                               quote(name), hint)));
  PartType type;
  type.name = name.empty() ? "unnamed" : name;
  type.known = false;
  type.shapes = {{.shape = Slab{{0.5, 0.5, 0.5}}, .colour = {255, 0, 200}}};
  type.cubes = {bake_cube(type.shapes, {.resolution = 4})};
  return placeholders_[std::string(name)] =
             value_or_refuse(catalogue_.compile(std::move(type)), {});
}

void PartReader::describe(Tank& tank, const Origin& origin) {
  if (!describe_resource(catalogue_, tank))
    warn_once(origin, "unknown resource " + quote(tank.resource) + " is taken to weigh nothing");
}

void PartReader::warn_once(const Origin& origin, const std::string& message) {
  if (messages_.insert(message).second) warnings_.push_back(origin.error(message));
}

Catalogue::Entry PartReader::type_for(const ConfigNode& node, std::string_view name) {
  Catalogue::Entry type = type_named(name, node.origin);
  const Tailoring tailoring = read_tailoring(node, *type);
  if (tailoring == Tailoring{} || !type->known) return type;
  Catalogue::Entry& known = tailored_[{type, tailoring}];
  if (!known)
    known = value_or_refuse(catalogue_.compile(tailored_type(*type, tailoring)), *node.origin.file,
                            node.origin.line);
  return known;
}

void PartReader::read_crew(const ConfigNode& node, Part& part) const {
  part.crew.clear();
  for (const ConfigValue* name : node.find_all("crew")) {
    const auto known = roster_.find(name->text);
    part.crew.push_back(known != roster_.end()
                            ? known->second
                            : CrewMember{.name = std::string(name->text), .mass = 0});
  }
}

Part PartReader::read(const ConfigNode& node, std::string_view type_name) {
  Part part = Part::of(type_for(node, type_name));
  part.variant = read_variant(node, *part.type);
  part.dry_mass = read_dry_mass(node, part);
  part.internal_temperature = read_temperature(node, "temp", part.internal_temperature);
  part.temperature = read_temperature(node, "tempExt", part.internal_temperature);
  for (const ConfigNode& module : node.children) {
    if (const auto effect = unmodelled_effect(module)) warn_once(module.origin, *effect);
  }
  // As in the game, a tank that the file does not mention is as the catalogue has it.
  if (has_switched_tanks(node)) part.tanks.clear();
  for (const ConfigNode* resource : node.children_named("RESOURCE")) {
    const Tank tank = read_tank(*resource);
    std::erase_if(part.tanks, [&](const Tank& usual) {
      return equal_ignoring_case(usual.resource, tank.resource);
    });
    part.tanks.push_back(tank);
  }
  for (Tank& tank : part.tanks) describe(tank, node.origin);
  part.flow_priority = std::clamp(node.integer("resPri", 0), -1'000'000, 1'000'000);
  part.pipes_fuel = part.type->figures<Link>().carries_fuel;
  read_saved_modules(node, part);
  part.stage = read_stage(node, part);
  return part;
}

}  // namespace periapse::ksp
