// The game's MODULE nodes. Any that is not listed here is ignored.
#include <algorithm>

#include "io/game_units.hpp"
#include "ksp/part_config.hpp"

namespace periapse::ksp {
namespace {

using Module = const ConfigNode&;

/// The module's rate of ElectricCharge in a child node of this name.
double charge_rate(Module module, std::string_view child) {
  for (const ConfigNode* resource : module.children_named(child)) {
    if (resource->text("name") == "ElectricCharge") return resource->number("rate", 0);
  }
  return 0;
}

std::vector<Propellant> read_propellants(Module module) {
  std::vector<Propellant> propellants;
  for (const ConfigNode* source : module.children_named("PROPELLANT")) {
    const ConfigValue* flow = source->find("resourceFlowMode");
    propellants.push_back({std::string(source->get("name").text), source->number("ratio", 1),
                           !source->flag("ignoreForIsp", false),
                           flow != nullptr ? std::optional(read_flow(*flow)) : std::nullopt});
  }
  return propellants;
}

Engine read_engine(Module module) {
  Engine engine;
  engine.thrust = kilo(module.number("maxThrust", 0));
  engine.minimum_thrust = kilo(module.number("minThrust", 0));
  engine.isp = read_curve(module, "atmosphereCurve");
  engine.propellants = read_propellants(module);
  if (module.flag("throttleLocked", false)) engine.kind = EngineKind::solid;
  if (std::ranges::count(engine.propellants, "IntakeAir", &Propellant::resource) > 0)
    engine.kind = EngineKind::air_breathing;
  if (module.flag("useVelCurve", false)) engine.flow_by_mach = read_curve(module, "velCurve");
  if (module.flag("atmChangeFlow", false)) {
    engine.flow_by_density = module.flag("useAtmCurve", false)
                                 ? read_curve(module, "atmCurve")
                                 : KeyCurve::from_rows({{0, 0}, {100, 100}});
  }
  engine.flow_cap = module.number("flowMultCap", 0);
  engine.flow_cap_sharpness = module.number("flowMultCapSharpness", engine.flow_cap_sharpness);
  if (module.flag("useEngineResponseTime", false)) {
    engine.spool_up = module.number("engineAccelerationSpeed", 0);
    engine.spool_down = module.number("engineDecelerationSpeed", 0);
  }
  return engine;
}

void read_engines(const ConfigNode& part, PartType& type) {
  const ConfigNode* modes = find_module(part, {"MultiModeEngine"});
  const ConfigNode* alternator = find_module(part, {"ModuleAlternator"});
  type.engines_are_modes = modes != nullptr;
  for (const ConfigNode* module : part.children_named("MODULE")) {
    if (!module->text("name").starts_with("ModuleEngines")) continue;
    Engine engine = read_engine(*module);
    if (alternator != nullptr) engine.charge_output = charge_rate(*alternator, "RESOURCE");
    const bool primary =
        modes != nullptr && module->text("engineID") == modes->text("primaryEngineID");
    type.engines.insert(primary ? type.engines.begin() : type.engines.end(), std::move(engine));
  }
}

Rcs read_rcs(Module module) {
  Rcs rcs{kilo(module.number("thrusterPower", 1)),
          read_curve(module, "atmosphereCurve"),
          read_propellants(module),
          {}};
  if (rcs.propellants.empty())
    rcs.propellants.push_back({std::string(module.text("resourceName", "MonoPropellant"))});
  return rcs;
}

ReactionWheel read_reaction_wheel(Module module) {
  return {{kilo(module.number("PitchTorque", 0)), kilo(module.number("YawTorque", 0)),
           kilo(module.number("RollTorque", 0))},
          charge_rate(module, "RESOURCE")};
}

Decoupler read_decoupler(Module module) {
  const std::string_view node =
      module.text("explosiveNodeID", module.text("name") == "ModuleDecouple" ? "top" : "srf");
  // Half the force, in kN, pushes each side for one step of 20 ms.
  return {std::string(node == "srf" ? surface_node : node), module.flag("isOmniDecoupler", false),
          scaled(module.number("ejectionForce", 10), 10)};
}

DockingPort read_docking_port(Module module) {
  DockingPort port;
  if (module.text("name") == "ModuleDockingNode") port.size = module.text("nodeType", "size1");
  port.node = module.text("referenceAttachNode");
  port.capture_range = module.number("captureRange", port.capture_range);
  return port;
}

Parachute read_parachute(Module module) {
  return {scaled(module.number("minAirPressureToOpen", 0.01), standard_pressure),
          module.number("deployAltitude", 1000), module.number("semiDeploymentSpeed", 1),
          module.number("deploymentSpeed", 1), module.number("chuteMaxTemp", 650)};
}

Wing read_wing(Module module) {
  const bool moves = module.text("name") != "ModuleLiftingSurface";
  const std::string_view axis = module.text("transformDir", "Z");
  return {.lift = module.number("deflectionLiftCoeff", 1.5),
          .normal = from_game(axis == "X" ? 1 : 0, axis == "Y" ? 1 : 0, axis == "Z" ? 1 : 0) *
                    module.number("transformSign", 1),
          .curves = std::string(module.text("liftingSurfaceCurve", "Default")),
          .has_drag = module.flag("useInternalDragModel", true),
          .one_sided = !module.flag("omnidirectional", true),
          .perpendicular_only = module.flag("perpendicularOnly", false),
          .covered_by_node =
              std::string(module.flag("nodeEnabled", false) ? module.text("attachNodeName") : ""),
          .range = moves ? to_radians(module.number("ctrlSurfaceRange", 15)) : 0,
          .moving_share = moves ? module.number("ctrlSurfaceArea", 1) : 0,
          .rate = moves ? to_radians(module.number("actuatorSpeed", 25)) : 0};
}

Wheel read_wheel(Module base, const ConfigNode& part) {
  Wheel wheel;
  wheel.is_leg = base.text("wheelType") == "LEG";
  wheel.retracts = find_module(part, {"ModuleWheelDeployment"}) != nullptr;
  wheel.radius = base.number("radius", 0.2);
  if (const ConfigNode* suspension = find_module(part, {"ModuleWheelSuspension"})) {
    wheel.travel = suspension->number("suspensionDistance", 0);
    wheel.spring_ratio = suspension->number("springRatio", 0);
    wheel.damper_ratio = suspension->number("damperRatio", 0);
  }
  if (const ConfigNode* steering = find_module(part, {"ModuleWheelSteering"})) {
    const KeyCurve by_speed = read_curve(*steering, "steeringCurve");
    wheel.steering_range =
        to_radians(steering->number("steeringRange", by_speed.keys.empty() ? 30 : by_speed(0)));
  }
  if (const ConfigNode* brakes = find_module(part, {"ModuleWheelBrakes"}))
    wheel.brake_torque = kilo(brakes->number("maxBrakeTorque", 0));
  if (const ConfigNode* motor =
          find_module(part, {"ModuleWheelMotor", "ModuleWheelMotorSteering"})) {
    wheel.motor_torque = kilo(read_curve(*motor, "torqueCurve")(0));
    wheel.top_speed = motor->number("wheelSpeedMax", 0);
  }
  return wheel;
}

Bay read_bay(Module module) {
  Bay bay;
  bay.lookup_radius = module.number("lookupRadius", 0);
  bay.shut_at_clip_end = module.number("closedPosition", 0) > 0.5;
  for (const std::string_view key : {"nodeOuterForeID", "nodeOuterAftID"}) {
    if (!module.text(key).empty()) bay.open_ends.emplace_back(module.text(key));
  }
  return bay;
}

Fairing read_fairing(Module module) {
  return {module.number("baseRadius", 0),
          module.find("pivot") != nullptr ? read_vector(module.get("pivot")).z : 0,
          kilo(module.number("UnitAreaMass", 0))};
}

HeatShield read_heat_shield(Module module) {
  return {std::string(module.text("ablativeResource")), module.number("ablationTempThresh", 0),
          module.number("lossConst", 0), module.number("lossExp", 0),
          module.number("pyrolysisLossFactor", 0)};
}

Generator read_generator(Module module) {
  if (module.text("name") == "ModuleGenerator") return {charge_rate(module, "OUTPUT_RESOURCE")};
  return {module.number("chargeRate", 0), true, !module.text("animationName").empty()};
}

}  // namespace

void read_part_modules(const ConfigNode& part, PartType& type) {
  const auto read = [&](auto& target, std::initializer_list<std::string_view> names,
                        const auto& convert) {
    if (const ConfigNode* found = find_module(part, names)) target = convert(*found);
  };
  read_engines(part, type);
  read(type.command, {"ModuleCommand"}, [](Module module) {
    return CommandModule{module.integer("minimumCrew", 0), charge_rate(module, "RESOURCE")};
  });
  read(type.intake, {"ModuleResourceIntake"}, [](Module module) {
    return Intake{module.number("area", 0), module.number("intakeSpeed", 0),
                  read_curve(module, "machCurve")};
  });
  read(type.gimbal, {"ModuleGimbal"},
       [](Module module) { return Gimbal{to_radians(module.number("gimbalRange", 0))}; });
  read(type.rcs, {"ModuleRCS", "ModuleRCSFX"}, read_rcs);
  read(type.reaction_wheel, {"ModuleReactionWheel"}, read_reaction_wheel);
  read(type.decoupler, {"ModuleDecouple", "ModuleAnchoredDecoupler"}, read_decoupler);
  read(type.clamp, {"LaunchClamp"}, [](Module) { return Clamp{}; });
  read(type.docking_port, {"ModuleDockingNode", "ModuleGrappleNode"}, read_docking_port);
  read(type.parachute, {"ModuleParachute"}, read_parachute);
  read(type.wing, {"ModuleLiftingSurface", "ModuleControlSurface", "ModuleAeroSurface"}, read_wing);
  read(type.wheel, {"ModuleWheelBase"}, [&](Module module) { return read_wheel(module, part); });
  read(type.fairing, {"ModuleProceduralFairing"}, read_fairing);
  if (!type.fairing) read(type.bay, {"ModuleCargoBay"}, read_bay);
  read(type.heat_shield, {"ModuleAblator"}, read_heat_shield);
  read(type.generator, {"ModuleGenerator", "ModuleDeployableSolarPanel"}, read_generator);
  read(type.link, {"CModuleFuelLine", "CModuleStrut"},
       [](Module module) { return Link{module.text("name") == "CModuleFuelLine"}; });
  read(type.crossfeed, {"ModuleToggleCrossfeed"},
       [](Module module) { return module.flag("crossfeedStatus", false); });
}

}  // namespace periapse::ksp
