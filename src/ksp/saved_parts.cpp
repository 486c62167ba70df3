#include "ksp/saved_parts.hpp"

#include <algorithm>

#include "io/game_units.hpp"
#include "ksp/actions.hpp"
#include "vessel/part_names.hpp"

namespace periapse::ksp {
namespace {

/// `sqor` is the stage that shows a part's icon and `istg` the one that fires it. The second is set
/// on unstaged parts too, and old files omit the first for some engines of a symmetric set.
int read_stage(const ConfigNode& node, const PartType& type) {
  const ConfigNode* module = find_module(
      node, {"ModuleEngines", "ModuleEnginesFX", "ModuleDecouple", "ModuleAnchoredDecoupler",
             "ModuleProceduralFairing", "ModuleParachute", "ModuleDockingNode"});
  if (module != nullptr && !module->flag("stagingEnabled", true) && type.engines.empty()) return -1;
  if (type.known && !type.is_stageable() && !type.docking_port) return -1;
  const int shown = node.integer("sqor", -1);
  const int fired = node.integer("istg", -1);
  const bool staged =
      shown >= 0 || !type.engines.empty() || (type.is_stageable() && node.find("sqor") == nullptr);
  return staged ? std::max(fired >= 0 ? fired : shown, -1) : -1;
}

/// Cube A is the pose at the end of a part's clip. With no such cube, the clip only works a lamp.
bool has_moving_clip(const PartType& type) {
  return type.bay || std::ranges::count(type.cubes, "A", &DragCube::name) > 0;
}

void read_actions(const ConfigNode& module, Part& part) {
  const ConfigNode* actions = module.child("ACTIONS");
  if (actions == nullptr) return;
  const std::string_view kind = module.text("name");
  const bool is_lamp = kind == "ModuleAnimateGeneric" && !has_moving_clip(*part.type);
  for (const ConfigNode& action : actions->children) {
    for (const std::string_view group : split(action.text("actionGroup"), ",")) {
      if (group == "None") continue;
      part.actions.push_back(action_of(kind, to_lower(group), std::string(action.name)));
      if (is_lamp) part.actions.back().target = Switch::nothing;
    }
  }
}

void read_shell(const ConfigNode& fairing, Part& part) {
  if (fairing.text("fsm") == "st_flight_deployed") return;
  for (const ConfigNode* section : fairing.children_named("XSECTION")) {
    part.shell.push_back({section->get("h").number(), section->get("r").number()});
  }
  if (!part.shell.empty()) part.shell_mass = std::max(0.0, part.dry_mass - part.type->mass);
}

void read_canopy(const ConfigNode& parachute, Part& part) {
  const std::string_view state = parachute.text("persistentState", "STOWED");
  part.spent = state == "CUT";
  if (state == "STOWED" || part.spent) return;
  part.deployment = state == "DEPLOYED" ? 1 : (state == "SEMIDEPLOYED" ? 0.5 : 0);
  part.deploying_to = 1;
}

void read_clip(const ConfigNode& animation, Part& part) {
  const PartType& type = *part.type;
  if (!has_moving_clip(type)) return;
  const bool stows = type.bay
                         ? type.bay->shut_at_clip_end
                         : std::ranges::find(type.cubes, "A", &DragCube::name)->deployment == 0;
  const double time = std::clamp(animation.number("animTime", 0), 0.0, 1.0);
  part.deployment = stows ? 1 - time : time;
}

double read_limiter(const ConfigNode& module, std::string_view key) {
  return std::clamp(module.number(key, 100), 0.0, 100.0) / 100;
}

/// An airbrake is another module, and takes no part in steering.
void read_authority(const ConfigNode& module, std::string_view kind, Part& part) {
  if (kind == "ModuleGimbal")
    part.steering = {!module.flag("gimbalLock", false), read_limiter(module, "gimbalLimiter"),
                     module.flag("enablePitch", true), module.flag("enableYaw", true),
                     module.flag("enableRoll", true)};
  if (kind == "ModuleReactionWheel")
    part.steering = {module.text("WheelState") != "Disabled",
                     read_limiter(module, "authorityLimiter")};
  // A negative limiter undoes a surface that the game moves the wrong way, which ours never do.
  if (kind == "ModuleControlSurface")
    part.steering = {true, std::min(std::abs(module.number("authorityLimiter", 100)) / 100, 1.0),
                     !module.flag("ignorePitch", false), !module.flag("ignoreYaw", false),
                     !module.flag("ignoreRoll", false)};
  if (kind.starts_with("ModuleRCS"))
    part.thrusters = {module.flag("rcsEnabled", true), read_limiter(module, "thrustPercentage"),
                      module.flag("enablePitch", true), module.flag("enableYaw", true),
                      module.flag("enableRoll", true)};
}

void read_module(const ConfigNode& module, Part& part) {
  const std::string_view kind = module.text("name");
  read_actions(module, part);
  read_authority(module, kind, part);
  if (kind == "KOSNameTag") part.tag = module.text("nameTag");
  if (kind.starts_with("ModuleEngines")) {
    part.ignited = part.ignited ||
                   (module.flag("EngineIgnited", false) && !module.flag("engineShutdown", false));
    part.thrust_limit = std::min(part.thrust_limit, read_limiter(module, "thrustPercentage"));
  }
  if (kind == "MultiModeEngine") part.engine_mode = module.flag("runningPrimary", true) ? 0 : 1;
  if (kind == "ModuleToggleCrossfeed")
    part.crossfeed = module.flag("crossfeedStatus", part.crossfeed);
  if (kind == "ModuleDockingNode") part.crossfeed = module.flag("crossfeed", part.crossfeed);
  if (kind == "ModuleProceduralFairing") read_shell(module, part);
  if (kind == "ModuleWheelDeployment")
    part.deployment = module.text("stateString").starts_with("Retract") ? 0 : 1;
  if (kind.starts_with("ModuleDeployable"))
    part.deployment = module.text("deployState", module.text("stateString")) == "EXTENDED" ? 1 : 0;
  if (kind == "RetractableLadder") part.deployment = module.text("StateName") == "Extended" ? 1 : 0;
  if (kind == "ModuleAnimateGeneric") read_clip(module, part);
  if (kind == "ModuleParachute") read_canopy(module, part);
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
  const double added = node.text("modMass").empty() ? variant : kilo(node.get("modMass").number());
  // A placeholder has no mass for a mod to take away from.
  return part.type->known ? part.type->mass + added : std::max(0.0, added);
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
  if (!describe_resource(catalogue_, tank) && unknown_resources_.insert(tank.resource).second) {
    warnings_.push_back(
        origin.error("unknown resource " + quote(tank.resource) + " is taken to weigh nothing"));
  }
}

Part PartReader::read(const ConfigNode& node, std::string_view type_name) {
  Part part = Part::of(type_named(type_name, node.origin));
  part.variant = read_variant(node, *part.type);
  part.dry_mass = read_dry_mass(node, part);
  // As in the game, a tank that the file does not mention is as the catalogue has it.
  for (const ConfigNode* resource : node.children_named("RESOURCE")) {
    const Tank tank = read_tank(*resource);
    std::erase_if(part.tanks, [&](const Tank& usual) {
      return equal_ignoring_case(usual.resource, tank.resource);
    });
    part.tanks.push_back(tank);
  }
  for (Tank& tank : part.tanks) describe(tank, node.origin);
  part.flow_priority = std::clamp(node.integer("resPri", 0), -1'000'000, 1'000'000);
  part.pipes_fuel = part.type->link.value_or(Link{}).carries_fuel;
  part.stage = read_stage(node, *part.type);
  part.deployment = part.type->wheel ? 1 : 0;
  read_actions(node, part);
  for (const ConfigNode* module : node.children_named("MODULE")) read_module(*module, part);
  part.ignited = part.ignited && !part.type->engines.empty();
  return part;
}

}  // namespace periapse::ksp
