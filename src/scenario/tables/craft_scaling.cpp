#include "scenario/tables/craft_scaling.hpp"

#include <algorithm>
#include <set>

#include "core/text.hpp"

namespace periapse {
namespace {

double read_factor(const TomlTable& scale, TomlTable::Key key) {
  const double factor = scale.number(key, 1);
  if (factor < 0.001 || factor > 1000)
    scale.refuse_at(key, "the scale of " + quote(key) + " must be from 0.001 to 1000");
  return factor;
}

/// The flow follows the thrust, and falls as the specific impulse rises.
void scale_engines(Craft& craft, double thrust, double isp) {
  for (Part& part : craft.parts) {
    if (!part.type->has<Engine>()) continue;
    PartType type = *part.type;
    for (const ModuleIndex i : type.places<Engine>()) {
      auto& engine = type.at<Engine>(i);
      engine.thrust *= thrust;
      engine.minimum_thrust *= thrust;
      for (KeyCurve::Key& key : engine.isp.keys)
        key = {key.x, key.y * isp, key.slope_in * isp, key.slope_out * isp};
    }
    part.type = std::make_shared<const PartType>(std::move(type));
  }
}

/// What the engines burn and carry: not a jet's air, nor an ion engine's charge.
std::set<std::string> propellants_of(const Craft& craft) {
  std::set<std::string> names;
  for (const Part& part : craft.parts) {
    for (const ModuleIndex i : part.type->places<Engine>()) {
      for (const Propellant& propellant : part.type->at<Engine>(i).propellants) {
        if (propellant.counts_for_isp) names.insert(propellant.resource);
      }
    }
  }
  return names;
}

void scale_propellant(Craft& craft, double factor) {
  const std::set<std::string> propellants = propellants_of(craft);
  for (Part& part : craft.parts) {
    for (Tank& tank : part.tanks) {
      if (!propellants.contains(tank.resource) || tank.unit_mass == 0) continue;
      tank.amount *= factor;
      tank.capacity = std::max(tank.capacity, tank.amount);
    }
  }
}

void scale_dry_mass(Craft& craft, double factor) {
  for (Part& part : craft.parts) {
    part.dry_mass *= factor;
    part.shell_mass *= factor;
  }
}

void scale_drag(Craft& craft, double factor) {
  Physics physics = *craft.physics;
  physics.drag_multiplier *= factor;
  physics.lift_drag_multiplier *= factor;
  craft.physics = std::make_shared<const Physics>(std::move(physics));
}

}  // namespace

void scale_craft(const TomlTable& vessel, Craft& craft) {
  if (vessel.has("scale")) {
    const TomlTable scale = vessel.table("scale");
    scale.allow({"thrust", "isp", "propellant", "dry_mass", "drag"});
    const double thrust = read_factor(scale, "thrust");
    scale_engines(craft, thrust, read_factor(scale, "isp"));
    scale_propellant(craft, read_factor(scale, "propellant"));
    scale_dry_mass(craft, read_factor(scale, "dry_mass"));
    scale_drag(craft, read_factor(scale, "drag"));
  }
  const double payload = vessel.number("payload", 0);
  if (payload < 0 || payload > 1e12) vessel.refuse_at("payload", "a payload is from 0 to 1e12 kg");
  craft.parts[craft.control].dry_mass += payload;
}

}  // namespace periapse
