// Engine, Propellant and Thruster.
#include "services/engines.hpp"

#include <algorithm>

#include "periapse/text.hpp"

namespace periapse::krpc {
namespace {

constexpr auto engine_class =
    in_space_center("Engine", "All the engines of one part, in its present mode.");
constexpr auto propellant_class =
    in_space_center("Propellant", "One resource that an engine burns.");

using RemoteEngine = Remote<engine_class, PartView>;
using ThisEngine = const RemoteEngine&;
using Kind = FrameKey::Kind;

double sum(const PartView& it, const std::function<double(const EngineFigures&)>& figure) {
  double total = 0;
  for (const EngineFigures& engine : engines_of(it.vessel))
    total += engine.part == it.index ? figure(engine) : 0;
  return total;
}

bool has_fuel(const PartView& it) {
  return sum(it, [](const EngineFigures& engine) { return engine.has_fuel ? 1 : 0; }) > 0;
}

bool is_solid(ThisEngine it) { return it.part.engine().kind == EngineKind::solid; }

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
  engine.get<Float>("SpecificImpulse", [](ThisEngine it) {
    return it.part.engine().isp(it.vessel.air().pressure / standard_pressure);
  });
  engine.get<Float>("VacuumSpecificImpulse", [](ThisEngine it) { return it.part.engine().isp(0); });
  engine.get<Float>("KerbinSeaLevelSpecificImpulse",
                    [](ThisEngine it) { return it.part.engine().isp(1); });
  engine.method<Float>("SpecificImpulseAt", {"pressure"}, [](ThisEngine it, double pressure) {
    return it.part.engine().isp(pressure);
  });
}

/// At the thrust that it is giving.
AxisRange gimbal_torque(ThisEngine it) {
  const Engine& engine = it.part.engine();
  const Rotation to_axes = it.vessel.to_axes();
  const Vec3 arm = to_axes * (it.part.pose * engine.position - it.vessel.mass_properties().centre);
  const Vec3 along = to_axes * it.part.pose.rotation * engine.direction;
  const double range = it.type.figures<Gimbal>().range * it.part.state<Gimbal>().share();
  const double force = sum(it, &EngineFigures::thrust) * std::sin(range);
  const auto about = [&](Vec3 axis) { return force * length(cross(cross(axis, arm), along)); };
  return both_ways({about({1, 0, 0}), about({0, 1, 0}), about({0, 0, 1})});
}

void serve_gimbal(Members& engine) {
  engine.get("Gimballed", [](ThisEngine it) { return it.type.has<Gimbal>(); });
  engine.get<Float>("GimbalRange",
                    [](ThisEngine it) { return to_degrees(it.type.figures<Gimbal>().range); });
  serve_switch<RemoteEngine, Gimbal, &Authority::is_on, true>(engine, "GimbalLocked");
  serve_limit<RemoteEngine, Gimbal>(engine, "GimbalLimit");
  engine.get("AvailableTorque", &gimbal_torque);
}

struct PropellantView : PartView {
  using Key = PartDetail;
  PropellantView(Call& call, PartDetail key)
      : PartView(call, key.part), propellant(part.engine().propellants.at(key.index)) {}

  const Propellant& propellant;
};

using RemotePropellant = Remote<propellant_class, PropellantView>;

void serve_propellants(Table& table, Members& engine) {
  engine.get("HasFuel", [](ThisEngine it) { return has_fuel(it); });
  engine.get("Flameout",
             [](ThisEngine it) { return it.part.engine_state().ignited && !has_fuel(it); });
  engine.get("PropellantNames",
             [](ThisEngine it) { return names_of(it.part.engine().propellants); });
  engine.get("PropellantRatios",
             [](ThisEngine it) { return ratios_of(it.part.engine().propellants); });
  engine.get("Propellants", [](ThisEngine it) {
    return details_of<RemotePropellant::Ref>(it.part, 0, it.part.engine().propellants.size());
  });
  using Its = const RemotePropellant&;
  Members propellant(table, propellant_class);
  propellant.get("Name", [](Its it) { return it.propellant.resource; });
  propellant.get<Float>("Ratio", [](Its it) { return it.propellant.ratio; });
  propellant.get("IgnoreForIsp", [](Its it) { return !it.propellant.counts_for_isp; });
  propellant.get("IsDeprived", [](Its it) { return !has_fuel(it); })
      .note("True of all of an engine's if it lacks any.");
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

void serve_thrusters(Table& table) {
  using Its = const RemoteThruster&;
  Members thruster(table, thruster_class);
  thruster.get("Part", [](Its it) { return PartRef{it.part.id}; });
  thruster.get("Gimballed", [](Its it) {
    return it.type.has<Gimbal>() && it.detail < it.type.places<Engine>().size();
  });
  thruster.get("ThrustReferenceFrame",
               [](Its it) { return FrameRef{it.frame(Kind::thruster, it.detail).key}; });
  for (const std::string prefix : {"", "Initial"}) {
    thruster.method(prefix + "ThrustPosition", {in_frame}, [](Its it, const RemoteFrame& frame) {
      return frame.position_of(it.frame(Kind::thruster, it.detail).origin);
    });
    thruster.method(prefix + "ThrustDirection", {in_frame}, [](Its it, const RemoteFrame& frame) {
      return frame.direction_of(it.frame(Kind::thruster, it.detail).axes * Vec3{0, 0, 1});
    });
  }
}

}  // namespace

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
  Members engine = serve_fitting<engine_class, has<Engine>>(table, "Engine", "Engines");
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
  serve_gimbal(engine);
  serve_propellants(table, engine);
  serve_thrusters(table);
}

}  // namespace periapse::krpc
