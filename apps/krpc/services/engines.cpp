// Engine and Propellant.
#include "services/engines.hpp"

#include <algorithm>

#include "periapse/text.hpp"

namespace periapse::krpc {
namespace {

constexpr auto propellant_class =
    in_space_center("Propellant", "One resource that an engine burns.");

using ThisEngine = const RemoteEngine&;

bool has_fuel(const EngineView& it) {
  return sum(it, [](const EngineFigures& engine) { return engine.has_fuel ? 1 : 0; }) > 0;
}

bool is_solid(ThisEngine it) { return it.engine.kind == EngineKind::solid; }

void serve_thrust(Members& engine) {
  engine.get<Float>("Thrust", [](ThisEngine it) { return sum(it, &EngineFigures::thrust); });
  engine.get<Float>("AvailableThrust",
                    [](ThisEngine it) { return sum(it, &EngineFigures::available); });
  engine.get<Float>("MaxThrust",
                    [](ThisEngine it) { return sum(it, &EngineFigures::full_thrust); });
  engine.get<Float>("MaxVacuumThrust", [](ThisEngine it) {
    return sum(it, [](const EngineFigures& one) { return one.engine->thrust; });
  });
  engine.method<Float>("AvailableThrustAt", {"pressure"}, [](ThisEngine it, double pressure) {
    return sum(it, [=](const EngineFigures& one) { return one.available_thrust_at(pressure); });
  });
  engine.method<Float>("MaxThrustAt", {"pressure"}, [](ThisEngine it, double pressure) {
    return sum(it, [=](const EngineFigures& one) { return one.full_thrust_at(pressure); });
  });
  engine.get<Float>("ThrustLimit",
                    [](ThisEngine it) { return it.part.engine_state().thrust_limit; });
  engine.set("ThrustLimit", [](ThisEngine it, Float limit) {
    it.game.order(SetEngine{it.vessel.id, it.part.id, {}, share_of(limit)});
  });
  engine.get<Float>("Throttle", [](ThisEngine it) {
    return it.part.engine_state().spool * it.part.engine_state().thrust_limit;
  });
  engine.set("Throttle",
             [](ThisEngine it, Float share) { write_field(it, "engine", "own_throttle", share); });
  serve_flag<RemoteEngine>(engine, "IndependentThrottle", {"engine", "has_own_throttle"});
  engine.get<Float>("SpecificImpulse", [](ThisEngine it) {
    return it.engine.isp(it.vessel.air().pressure / standard_pressure);
  });
  engine.get<Float>("VacuumSpecificImpulse", [](ThisEngine it) { return it.engine.isp(0); });
  engine.get<Float>("KerbinSeaLevelSpecificImpulse",
                    [](ThisEngine it) { return it.engine.isp(1); });
  engine.method<Float>("SpecificImpulseAt", {"pressure"},
                       [](ThisEngine it, double pressure) { return it.engine.isp(pressure); });
}

struct PropellantKey {
  PartDetail engine;
  std::uint32_t index = 0;
};

struct PropellantView : EngineView {
  using Key = PropellantKey;
  PropellantView(Call& call, PropellantKey key)
      : EngineView(call, key.engine), propellant(engine.propellants.at(key.index)) {}

  [[nodiscard]] ResourceTotal reachable() const {
    return reachable_total(vessel.parts(), index, propellant);
  }

  /// In units, at the present thrust.
  [[nodiscard]] double use_in_a_step() const {
    double mixture = 0;  // kg in one unit of the ratios
    for (const Propellant& each : engine.propellants) {
      const ResourceType* known = game.saves.catalogue().find_resource(each.resource);
      if (known != nullptr && each.counts_for_isp) mixture += each.ratio * known->unit_mass;
    }
    const double flow = sum(*this, [](const EngineFigures& one) {
      return one.thrust > 0 ? one.thrust / (one.isp * standard_gravity) : 0;
    });
    return mixture > 0 ? flow * game.world().step() * propellant.ratio / mixture : 0;
  }

  const Propellant& propellant;
};

using RemotePropellant = Remote<propellant_class, PropellantView>;

void serve_propellants(Table& table, Members& engine) {
  engine.get("HasFuel", [](ThisEngine it) { return has_fuel(it); });
  engine.get("Flameout",
             [](ThisEngine it) { return it.part.engine_state().ignited && !has_fuel(it); });
  engine.get("PropellantNames", [](ThisEngine it) { return names_of(it.engine.propellants); });
  engine.get("PropellantRatios", [](ThisEngine it) { return ratios_of(it.engine.propellants); });
  engine.get("Propellants", [](Call& call, RemoteEngine::Ref it) {
    std::vector<RemotePropellant::Ref> all(EngineView(call, it.key).engine.propellants.size());
    for (std::uint32_t i = 0; i < all.size(); ++i) all[i] = {{it.key, i}};
    return all;
  });
  using Its = const RemotePropellant&;
  Members propellant(table, propellant_class);
  propellant.get("Name", [](Its it) { return it.propellant.resource; });
  propellant.get<Float>("Ratio", [](Its it) { return it.propellant.ratio; });
  propellant.get("IgnoreForIsp", [](Its it) { return !it.propellant.counts_for_isp; });
  propellant.get("IsDeprived", [](Its it) { return !has_fuel(it) && it.reachable().amount == 0; });
  propellant.get("TotalResourceAvailable", [](Its it) { return it.reachable().amount; });
  propellant.get("TotalResourceCapacity", [](Its it) { return it.reachable().capacity; });
  for (const char* name : {"CurrentAmount", "CurrentRequirement"})
    propellant.get(name, [](Its it) { return it.use_in_a_step(); });
}

void require_reverser(const PartView& it) {
  if (!has_reverser(it.type)) refuse_operation("the engine has no thrust reverser");
}

void serve_reverser(Members& engine) {
  static constexpr Setting reversed{"mechanism", "goal", 1, require_reverser};
  engine.get("CanReverseThrust", [](ThisEngine it) { return has_reverser(it.type); });
  serve_flag<RemoteEngine>(engine, "ThrustReversed", reversed);
  engine.method("ToggleThrustReversal", {},
                [](ThisEngine it) { reversed.write(it, 1 - reversed.read(it)); });
}

void require_modes(ThisEngine it) {
  if (!it.type.engines_are_modes) refuse_operation("the engine has only one mode");
}

void serve_modes(Members& engine) {
  engine.get("HasModes", [](ThisEngine it) { return it.type.engines_are_modes; });
  engine.method("ToggleMode", {}, [](ThisEngine it) {
    require_modes(it);
    it.game.order(SetEngine{it.vessel.id,
                            it.part.id,
                            {},
                            {},
                            (it.part.engine_mode() + 1) % it.type.places<Engine>().size()});
  });
  engine.get("Modes", [](ThisEngine it) {
    require_modes(it);
    std::map<std::string, RemoteEngine::Ref> modes;
    for (std::uint32_t number = 0; const ModuleIndex place : it.type.places<Engine>())
      modes[it.type.at<Engine>(place).mode] = {{it.part.id, ++number}};
    return modes;
  });
  engine.get("Mode", [](ThisEngine it) {
    require_modes(it);
    return it.part.engine().mode;
  });
  engine.set("Mode", [](ThisEngine it, const std::string& name) {
    require_modes(it);
    const auto modes = it.type.places<Engine>();
    const auto found =
        std::ranges::find(modes, name, [&](ModuleIndex i) { return it.type.at<Engine>(i).mode; });
    if (found == modes.end()) refuse_argument("the engine has no mode " + printable(name));
    it.game.order(SetEngine{it.vessel.id, it.part.id, {}, {}, *found - modes.front()});
  });
  engine.get("AutoModeSwitch", [](ThisEngine it) {
    require_modes(it);
    return it.part.engine_state().switches_itself;
  });
  engine.set("AutoModeSwitch", [](ThisEngine it, bool is_on) {
    require_modes(it);
    it.game.order(
        SetField{it.vessel.id, it.part.id, "engine", "switches_itself", is_on ? 1.0 : 0.0});
  });
}

}  // namespace

EngineView::EngineView(Call& call, PartDetail key)
    : PartView(call, key.part),
      engine(key.index == 0 ? part.engine()
                            : type.at<Engine>(type.places<Engine>()[key.index - 1])) {}

double sum(const EngineView& it, const std::function<double(const EngineFigures&)>& figure) {
  if (&it.engine != &it.part.engine()) {
    // A mode that stands by is read as on a test stand.
    const double pressure = it.vessel.air().pressure / standard_pressure;
    EngineFigures idle{{.part = it.index}, false, &it.engine, it.part.engine_state().thrust_limit};
    idle.has_fuel = std::ranges::all_of(it.engine.propellants, [&](const Propellant& each) {
      return !each.counts_for_isp || reachable_total(it.vessel.parts(), it.index, each).amount > 0;
    });
    idle.full_thrust = idle.full_thrust_at(pressure);
    idle.available_thrust = idle.available_thrust_at(pressure);
    return figure(idle);
  }
  double total = 0;
  for (const EngineFigures& engine : engines_of(it.vessel))
    total += engine.part == it.index ? figure(engine) : 0;
  return total;
}

std::vector<EngineFigures> engines_of(const VesselView& vessel) {
  std::vector<EngineFigures> engines;
  std::size_t place = 0;  // among those of one part
  for (const EngineReading& reading : vessel.actuators().engines) {
    const Part& part = vessel.parts().parts[reading.part];
    place = !engines.empty() && engines.back().part == reading.part ? place + 1 : 0;
    engines.push_back({reading, reading.is_lit,
                       place == 0 ? &part.engine()
                                  : &part.type->at<Engine>(part.type->places<Engine>().front() +
                                                           static_cast<ModuleIndex>(place)),
                       part.engine_state().thrust_limit});
  }
  return engines;
}

std::vector<std::string> names_of(std::span<const Propellant> propellants) {
  std::vector<std::string> names;
  for (const Propellant& propellant : propellants) names.push_back(propellant.resource);
  return names;
}

std::map<std::string, Float> ratios_of(std::span<const Propellant> propellants) {
  std::map<std::string, Float> ratios;
  for (const Propellant& propellant : propellants)
    ratios.emplace(propellant.resource,
                   propellant.ratio / std::ranges::max(propellants, {}, &Propellant::ratio).ratio);
  return ratios;
}

void serve_engines(Table& table) {
  Members engine = serve_fitting<engine_class, has<Engine>, EngineView>(table, "Engine", "Engines");
  engine.get("Active", [](ThisEngine it) { return it.part.engine_state().ignited; });
  engine.set("Active", [](ThisEngine it, bool is_lit) {
    it.game.offer(SetEngine{it.vessel.id, it.part.id, is_lit});
  });
  engine.get("ThrottleLocked", &is_solid);
  engine.get("CanShutdown", [](ThisEngine it) { return !is_solid(it); });
  engine.get("CanRestart", [](ThisEngine it) { return !is_solid(it); });
  serve_modes(engine);
  engine.get("Thrusters", [](ThisEngine it) {
    return details_of<RemoteThruster::Ref>(it.part, 0, it.type.places<Engine>().size());
  });
  serve_thrust(engine);
  serve_propellants(table, engine);
  serve_reverser(engine);
  engine.get("HasRealFuels", [](RemoteEngine::Ref /*engine*/) { return false; });
}

}  // namespace periapse::krpc
