// The ids are those of the game's saves, and the titles those of its English menus.
#include "services/menus.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "game/comm_net.hpp"
#include "services/control_surfaces.hpp"
#include "services/engines.hpp"
#include "services/folding.hpp"

namespace periapse::krpc {
namespace {

using Shown = const PartView&;

MenuField shown(std::string_view id, std::string_view title, FieldValue (*read)(Shown),
                void (*write)(Shown, double) = nullptr) {
  return {id, title, {}, false, read, write};
}

MenuField opposite(std::string_view id, std::string_view title, std::string_view own) {
  return {id, title, own, true};
}

MenuButton custom(std::string_view id, std::string title, void (*press)(Shown)) {
  return {id, std::move(title), {}, press};
}

std::string or_else(const std::string& label, std::string_view usual) {
  return label.empty() ? std::string(usual) : label;
}

void control_from(Shown it) { it.game.order(ControlFrom{it.vessel.id, it.part.id}); }

/// What a menu may depend on.
struct Owner {
  const Part& part;
  std::string_view name;
  MenuLabels labels;
};

Menu command_menu(const Owner& /*owner*/) {
  // The game works these out only while the menu is open, which for a script is never.
  const auto not_available = [](Shown) { return FieldValue("NA"); };
  const auto status = [](Shown it) {
    if (control_source(it.vessel.parts()) != ControlSource::none) return FieldValue("Operational");
    return FieldValue(it.type.figures<CommandModule>().minimum_crew > 0
                          ? "No Crew"
                          : "Not Enough Electric Charge");
  };
  return {
      "command",
      {shown("controlSrcStatusText", "Command State", status),
       shown("commNetSignal", "Comm Signal", not_available),
       shown("commNetFirstHopDistance", "Comm First Hop Dist", not_available),
       shown("minimumCrew", {},
             [](Shown it) { return FieldValue(it.type.figures<CommandModule>().minimum_crew); })},
      {custom("MakeReference", "Control From Here", control_from),
       {"RenameVessel", "Rename Vessel"},
       {"ChangeControlPoint", "Control Point: Default"}},
      {custom("MakeReferenceToggle", "Control From Here", control_from),
       {"HibernateToggle", "Toggle Hibernation"}}};
}

/// Summed over the engines of its part.
double engine_total(Shown it, double EngineReading::* figure) {
  double total = 0;
  for (const EngineReading& engine : it.vessel.actuators().engines)
    total += engine.part == it.index ? engine.*figure : 0;
  return total;
}

FieldValue engine_status(Shown it) {
  if (!it.part.engine_state().ignited) return "Off";
  return std::ranges::find(it.vessel.actuators().engines, it.index, &EngineReading::part)->has_fuel
             ? "Nominal"
             : "Flame-Out!";
}

Menu engine_menu(const Owner& /*owner*/) {
  return {
      "engine",
      {{"thrustPercentage", "Thrust Limiter"},
       shown("finalThrust", "Thrust",
             [](Shown it) { return FieldValue(engine_total(it, &EngineReading::thrust) / 1000); }),
       shown("realIsp", "Specific Impulse",
             [](Shown it) {
               return FieldValue(
                   it.part.engine().isp(it.vessel.air().pressure / standard_pressure));
             }),
       shown("status", "Status", engine_status),
       {"independentThrottle", "Throttle"},
       {"independentThrottlePercentage"},
       {"EngineIgnited", {}, "ignited"}},
      {{"Activate", "Activate Engine", "activate"}, {"Shutdown", "Shutdown Engine", "shut_down"}},
      {{"OnAction", "Toggle Engine"},
       {"ShutdownAction", "Shutdown Engine"},
       {"ActivateAction", "Activate Engine"},
       {"ToggleThrottle", "Toggle Independent Throttle"}}};
}

Menu modes_menu(const Owner& owner) {
  const bool is_automatic = owner.part.engine_state().switches_itself;
  const auto switch_over = [](Shown it) {
    write_field(it, "engine", "switches_itself", it.part.engine_state().switches_itself ? 0 : 1);
  };
  return {"engine",
          {shown("mode", "Mode", [](Shown it) { return FieldValue(it.part.engine().mode); }),
           {"autoSwitch"}},
          {{"ModeEvent", "Toggle Mode", "switch_mode"},
           is_automatic ? custom("DisableAutoSwitch", "Manual Switching", switch_over)
                        : custom("EnableAutoSwitch", "Automatic Switching", switch_over)},
          {{"ModeAction", "Switch Mode"},
           {"ShutdownAction", "Shutdown Engine"},
           {"ActivateAction", "Activate Engine"},
           {"OnAction", "Toggle Engine"}}};
}

Menu gimbal_menu(const Owner& /*owner*/) {
  return {"gimbal",
          {opposite("gimbalLock", "Gimbal", "is_on"),
           {"gimbalLimiter", "Gimbal Limit"},
           {"enablePitch", "Pitch"},
           {"enableYaw", "Yaw"},
           {"enableRoll", "Roll"}},
          {},
          {{"ToggleAction", "Toggle Gimbal"},
           {"LockAction", "Lock Gimbal"},
           {"FreeAction", "Free Gimbal"},
           {"TogglePitchAction", "Toggle Gimbal Pitch"},
           {"ToggleYawAction", "Toggle Gimbal Yaw"},
           {"ToggleRollAction", "Toggle Gimbal Roll"}}};
}

Menu rcs_menu(const Owner& /*owner*/) {
  return {"rcs",
          {{"rcsEnabled", "RCS"},
           {"thrustPercentage", "Thrust Limiter"},
           {"enablePitch", "Pitch"},
           {"enableYaw", "Yaw"},
           {"enableRoll", "Roll"},
           {"enableX", "Port/Stbd"},
           {"enableY", "Dorsal/Ventral"},
           {"enableZ", "Fore/aft"},
           {"useThrottle", "Fore by Throttle"},
           {"fullThrust", "Always Full Action"}},
          {},
          {{"ToggleAction", "Toggle RCS Thrust"}}};
}

Menu reaction_wheel_menu(const Owner& /*owner*/) {
  return {"reaction_wheel",
          {{"authorityLimiter", "Wheel Authority"}},
          {{"OnToggle", "Toggle Torque", "toggle"}},
          {{"CycleAction", "Cycle Wheel Mode"},
           {"Activate", "Activate Wheel"},
           {"Deactivate", "Deactivate Wheel"},
           {"Toggle", "Toggle Wheel"}}};
}

Menu intake_menu(const Owner& /*owner*/) {
  const auto flow = [](Shown it) {
    return FieldValue(
        std::ranges::find(it.vessel.actuators().intakes, it.index, &IntakeReading::part)->flow);
  };
  return {"intake",
          {shown("airFlow", "Flow", flow), {"intakeEnabled"}},
          {{"Deactivate", "Close Intake", "close"}, {"Activate", "Open Intake", "open"}},
          {{"ToggleAction", "Toggle Intake"}}};
}

Menu decoupler_menu(const Owner& owner) {
  return {"decoupler",
          {{"ejectionForcePercent", "Force Percent"}},
          {{"Decouple", or_else(owner.labels.title, "Decouple"), "release"}},
          {{"DecoupleAction", or_else(owner.labels.title, "Decouple")}}};
}

Menu crossfeed_menu(const Owner& owner) {
  return {"decoupler",
          {{"crossfeedStatus", {}, "crossfeed"}},
          {{"ToggleEvent", owner.part.crossfeed ? "Disable Crossfeed" : "Enable Crossfeed",
            "toggle_crossfeed"}},
          {{"ToggleAction", "Toggle Crossfeed"},
           {"EnableAction", "Enable Crossfeed"},
           {"DisableAction", "Disable Crossfeed"}}};
}

Menu clamp_menu(const Owner& /*owner*/) {
  return {
      "clamp", {}, {{"Release", "Release Clamp", "release"}}, {{"ReleaseClamp", "Release Clamp"}}};
}

/// A port undocks from a vessel that came to it, and decouples from what it was built onto.
bool is_undockable(Shown it) {
  const Craft& craft = it.vessel.parts();
  const auto other = neighbour_at(craft, it.index, it.type.figures<DockingPort>().node);
  return other && !craft.docked.empty() && craft.parts[*other].type->has<DockingPort>();
}

bool is_decouplable(Shown it) {
  return neighbour_at(it.vessel.parts(), it.index, it.type.figures<DockingPort>().node) &&
         !is_undockable(it);
}

Menu port_menu(const Owner& /*owner*/) {
  return {
      "docking_port",
      {{"acquireForceTweak", "Docking Acquire Force"}, {"crossfeed"}},
      {{.id = "Undock", .title = "Undock", .own = "release", .is_shown = is_undockable},
       {.id = "Decouple", .title = "Decouple Node", .own = "release", .is_shown = is_decouplable},
       {"EnableXFeed", "Enable Crossfeed", "open_crossfeed"},
       {"DisableXFeed", "Disable Crossfeed", "shut_crossfeed"},
       custom("MakeReferenceTransform", "Control from Here", control_from)},
      {{"UndockAction", "Undock Node"},
       {"DecoupleAction", "Decouple Node"},
       custom("MakeReferenceToggle", "Control from Here", control_from),
       {"EnableXFeedAction", "Enable Crossfeed"},
       {"DisableXFeedAction", "Disable Crossfeed"},
       {"ToggleXFeedAction", "Toggle Crossfeed"}}};
}

Menu claw_menu(const Owner& /*owner*/) {
  return {"docking_port",
          {},
          {{"Release", "Release", "release"},
           custom("MakeReferenceTransform", "Control from Here", control_from)},
          {{"ReleaseAction", "Release Grapple"},
           {"DecoupleAction", "Decouple Node"},
           custom("MakeReferenceToggle", "Control from Here", control_from)}};
}

Menu parachute_menu(const Owner& owner) {
  const bool is_open = owner.part.deployment() > 0;
  return {"parachute",
          {{"minAirPressureToOpen", "Min Pressure"},
           {"deployAltitude", "Altitude"},
           {"spreadAngle", "Spread Angle"},
           {"automateSafeDeploy", "Deploy Mode"}},
          {{"Deploy", "Deploy Chute", "deploy"},
           is_open ? MenuButton{"CutParachute", "Cut Parachute", "cut"}
                   : MenuButton{"Disarm", "Disarm", "cut"}},
          {{"DeployAction", "Deploy Chute"}, {"CutAction", "Cut Chute"}}};
}

Menu fairing_menu(const Owner& /*owner*/) {
  return {
      "fairing", {}, {{"DeployFairing", "Deploy", "shed"}}, {{"DeployFairingAction", "Deploy"}}};
}

Menu surface_menu(const Owner& owner) {
  const bool is_brake = owner.name == "ModuleAeroSurface";
  return {"wing",
          {opposite("ignorePitch", "Pitch", "pitches"),
           opposite("ignoreYaw", "Yaw", "yaws"),
           opposite("ignoreRoll", "Roll", "rolls"),
           shown(
               "authorityLimiter", "Authority Limiter",
               [](Shown it) { return FieldValue(authority_limiter(it)); }, set_authority_limiter),
           shown(
               "deploy", "Deploy", [](Shown it) { return FieldValue(is_out(it.part)); },
               [](Shown it, double value) { deploy(it, value > 0); }),
           {is_brake ? "aeroDeployAngle" : "deployAngle", "Deploy Angle", "deploy_angle"},
           {"deployInvert", "Deploy Direction"}},
          {},
          {custom("ActionToggle", "Toggle Deploy", [](Shown it) { deploy(it, !is_out(it.part)); }),
           custom("ActionExtend", "Extend", [](Shown it) { deploy(it, true); }),
           custom("ActionRetract", "Retract", [](Shown it) { deploy(it, false); }),
           {"PitchActive", "Activate Pitch Controls"},
           {"PitchInactive", "Deactivate Pitch Control"},
           {"TogglePitch", "Toggle Pitch Control"},
           {"YawActive", "Activate Yaw Control"},
           {"YawInactive", "Deactivate Yaw Control"},
           {"ToggleYaw", "Toggle Yaw Control"},
           {"RollActive", "Activate Roll Control"},
           {"RollInactive", "Deactivate Roll Control"},
           {"ToggleRoll", "Toggle Roll Control"},
           {"ActivateAllControls", "Activate All Controls"},
           {"DeactivateAllControls", "Deactivate All Controls"}}};
}

Menu wheel_menu(const Owner& owner) {
  if (owner.name == "ModuleWheelBrakes") return {"wheel", {{"brakeTweakable", "Brakes"}}};
  if (owner.name == "ModuleWheelSuspension")
    return {"wheel",
            {{"springTweakable", "Spring Strength"},
             {"damperTweakable", "Damper Strength"},
             {"autoSpringDamper"}}};
  if (owner.name == "ModuleWheelSteering")
    return {"wheel",
            {{"steeringEnabled", "Steering"}, {"steeringInvert", "Direction"}},
            {},
            {{"SteeringToggle", "Toggle Steering"}}};
  if (owner.name == "ModuleWheelDamage") return {"wheel", {{"isDamaged"}}};
  return {"wheel",
          {{"frictionMultiplier", "Friction Control"}, {"autoFriction"}},
          {},
          {{"ActAutoFrictionToggle", "Toggle Friction Control"}}};
}

Menu motor_menu(const Owner& /*owner*/) {
  return {"wheel",
          {{"motorEnabled", "Motor"},
           {"motorInverted", "Direction"},
           {"driveLimiter", "Drive Limiter"},
           {"autoTorque"}},
          {},
          {{"MotorToggle", "Toggle Motor"},
           {"MotorEnable", "Enable Motor"},
           {"MotorDisable", "Disable Motor"},
           {"ActAutoTorqueToggle", "Toggle Traction Control"}}};
}

FieldValue folding_status(Shown it) {
  constexpr std::array words = {"Extended", "Retracted", "Extending..", "Retracting..", "Broken!"};
  return words.at(static_cast<std::size_t>(folding_state(it.part)));
}

Menu gear_menu(const Owner& owner) {
  const auto status = [](Shown it) {
    constexpr std::array words = {"Deployed", "Retracted", "Deploying...", "Retracting...",
                                  "Broken"};
    return FieldValue(words.at(static_cast<std::size_t>(folding_state(it.part))));
  };
  return {"mechanism",
          {shown("stateString", "State", status)},
          {{"EventToggle", is_out(owner.part) ? "Retract" : "Extend", "toggle"}},
          {{"ActionToggle", "Extend/Retract", {}, nullptr, true}}};
}

/// A fixed panel has the same actions, and they do nothing.
Menu folding_menu(const Owner& owner, std::string_view noun) {
  const auto title = [&](std::string_view verb) { return fmt::format("{} {}", verb, noun); };
  Menu menu{"mechanism",
            {shown("status", "Status", folding_status)},
            {{"Extend", title("Extend"), "extend"}, {"Retract", title("Retract"), "retract"}},
            {{"ExtendAction", title("Extend")},
             {"RetractAction", title("Retract")},
             {"ExtendPanelsAction", title("Toggle")}}};
  if (owner.part.type->has<Mechanism>()) return menu;
  for (MenuButton& action : menu.actions) action.press = [](Shown) {};
  return menu;
}

Menu panel_menu(const Owner& owner) {
  Menu menu = folding_menu(owner, "Solar Panel");
  menu.fields.push_back(shown("sunAOA", "Sun Exposure",
                              [](Shown it) { return FieldValue(read_panel(it).exposure); }));
  menu.fields.push_back(shown("flowRate", "Energy Flow",
                              [](Shown it) { return FieldValue(read_panel(it).charge_output); }));
  return menu;
}

Menu ladder_menu(const Owner& owner) {
  Menu menu = folding_menu(owner, "Ladder");
  menu.actions.back().id = "ToggleAction";
  return menu;
}

Menu rig_menu(const Owner& owner) {
  const std::string noun = owner.part.type->has<Drill>() ? "Drill" : "Scanner";
  return {"mechanism",
          {},
          {{"DeployModule", "Deploy " + noun, "extend"},
           {"RetractModule", "Retract " + noun, "retract"}},
          {{"DeployModuleAction", "Deploy " + noun},
           {"RetractModuleAction", "Retract " + noun},
           {"ToggleModuleAction", "Toggle " + noun}}};
}

/// Its one button has one title at the start of its clip, and another at the end.
Menu animation_menu(const Owner& owner) {
  const bool stows = stows_at_clip_end(*owner.part.type);
  const bool is_at_start = owner.part.is_deployed() == stows;
  const std::string title = or_else(is_at_start ? owner.labels.start : owner.labels.stop,
                                    owner.part.is_deployed() ? "Close" : "Open");
  const auto status = [](Shown it) {
    return FieldValue(it.part.is_moving() ? "Moving..." : "Locked");
  };
  return {"mechanism",
          {shown("status", "Status", status)},
          {{"Toggle", title, "toggle"}},
          {{"ToggleAction", or_else(owner.labels.toggle, "Toggle")}}};
}

Menu light_menu(const Owner& /*owner*/) {
  return {"light",
          {{"isOn"}},
          {{"LightsOn", "Lights On", "turn_on"}, {"LightsOff", "Lights Off", "turn_off"}},
          {{"ToggleLightAction", "Toggle Light", {}, nullptr, true},
           {"LightOnAction", "Turn Light On"},
           {"LightOffAction", "Turn Light Off"}}};
}

/// It only colours its part, so there is nothing to do.
Menu glow_menu(const Owner& /*owner*/) {
  return {{}, {}, {}, {custom("ToggleAction", "Toggle Lights", [](Shown) {})}};
}

Menu gauge_menu(const Owner& /*owner*/) {
  return {"gauge",
          {shown("readoutInfo", "Display", [](Shown it) { return FieldValue(gauge_text(it)); }),
           {"sensorActive"}},
          {{"Toggle", "Toggle Display", "toggle"}},
          {{"ToggleAction", "Toggle Display"}}};
}

Menu radiator_menu(const Owner& /*owner*/) {
  return {
      "radiator",
      {{"IsCooling", {}, "is_on"}},
      {{"Activate", "Activate Radiator", "turn_on"}, {"Shutdown", "Shutdown Radiator", "turn_off"}},
      {{"ToggleRadiatorAction", "Toggle Radiator"},
       {"ActivateAction", "Activate Radiator"},
       {"ShutdownAction", "Shutdown Radiator"}}};
}

Menu converter_menu(const Owner& owner) {
  const std::string start = or_else(owner.labels.start, "Start Converter");
  const std::string stop = or_else(owner.labels.stop, "Stop Converter");
  return {
      owner.name == "ModuleResourceConverter" ? "converter" : "drill",
      {{"IsActivated"}},
      {{"StartResourceConverter", start, "turn_on"}, {"StopResourceConverter", stop, "turn_off"}},
      {{"StopResourceConverterAction", stop},
       {"StartResourceConverterAction", start},
       {"ToggleResourceConverterAction", or_else(owner.labels.toggle, "Toggle Converter")}}};
}

Menu drain_menu(const Owner& /*owner*/) {
  return {"drain",
          {{"isDraining", "Drain"}, {"drainRate", "Drain rate"}, {"flowMode", "Drain Mode"}},
          {},
          {{"StartResourceDrainAction", "Drain"},
           {"StopResourceDrainAction", "Stop Draining"},
           {"ToggleResourceDrainAction", "Toggle Draining"},
           {"ToggleResourceDrainFlowAction", "Toggle Drain Mode"}}};
}

Menu jettison_menu(const Owner& /*owner*/) {
  return {"jettison",
          {},
          {{"FuelJettison", "Jettison Tank Contents", "jettison"}},
          {{"FuelJettisonAction", "Jettison Tank Contents"}}};
}

Menu servo_menu(std::vector<MenuField> fields, std::vector<MenuButton> actions) {
  fields.insert(
      fields.end(),
      {{"servoIsLocked", "Locked"}, {"servoMotorIsEngaged", "Motor"}, {"servoMotorSize"}});
  actions.insert(actions.end(), {{"ToggleServoLockedAction", "Toggle Locked"},
                                 {"ServoEngageLockAction", "Engage Servo Lock"},
                                 {"ServoDisgageLockAction", "Disengage Servo Lock"},
                                 {"ToggleMotorAction", "Toggle Motor Engaged"},
                                 {"MotorOnAction", "Engage Motor Drive"},
                                 {"MotorOffAction", "Disengage Motor Drive"}});
  return {"servo", std::move(fields), {}, std::move(actions)};
}

FieldValue usual_damping(Shown /*it*/) { return 100.0; }

Menu hinge_menu(const Owner& owner) {
  const bool is_hinge = owner.name == "ModuleRoboticServoHinge";
  return servo_menu({{"targetAngle", "Target Angle"},
                     {"currentAngle", "Current Angle", "position"},
                     {"traverseVelocity", "Traverse Rate"},
                     shown("hingeDamping", "Damping", usual_damping),
                     {"servoMotorLimit", "Torque Limit(%)"}},
                    {{"MaximumAngleAction", "Set Maximum Angle"},
                     {"MinimumAngleAction", "Set Minimum Angle"},
                     is_hinge ? MenuButton{"ToggleHingeAction", "Toggle Hinge"}
                              : MenuButton{"ToggleServoAction", "Toggle Servo"}});
}

Menu piston_menu(const Owner& /*owner*/) {
  return servo_menu({{"targetExtension", "Target Extension"},
                     {"currentExtension", "Current Extension", "position"},
                     {"traverseVelocity", "Traverse Rate"},
                     shown("pistonDamping", "Damping", usual_damping),
                     {"servoMotorLimit", "Force Limit(%)"}},
                    {{"ExtendPistonAction", "Extend Piston"},
                     {"RetractPistonAction", "Retract Piston"},
                     {"TogglePistonAction", "Toggle Piston"}});
}

Menu rotor_menu(const Owner& /*owner*/) {
  const auto is_anticlockwise = [](Shown it) {
    return FieldValue(it.part.state<Servo>().is_reversed != it.part.state<Servo>().is_mirrored);
  };
  const auto set_direction = [](Shown it, double value) {
    write_field(it, "servo", "is_reversed",
                (value > 0) != it.part.state<Servo>().is_mirrored ? 1 : 0);
  };
  return servo_menu(
      {{"rpmLimit", "RPM Limit"},
       shown("currentRPM", "Current RPM", [](Shown it) { return FieldValue(rpm_of(it.part)); }),
       {"servoMotorLimit", "Torque Limit(%)"},
       {"brakePercentage", "Brake"},
       shown("rotateCounterClockwise", "Rotation Direction", is_anticlockwise, set_direction),
       {"inverted", "Invert Direction"}},
      {{"MotorPowerAction", "Toggle Motor Power"},
       {"MotorDirectionAction", "Toggle Motor Direction"}});
}

Menu sequencer_menu(const Owner& /*owner*/) {
  return {"sequencer",
          {{"controllerEnabled", "Enabled"},
           {"sequencePosition", "Play Position"},
           {"sequencePlaySpeed", "Play Speed"},
           {"sequenceIsPlaying", "Play/Pause"},
           {"sequenceDirection", "Play Direction", "is_reversed"},
           {"sequenceLength"}},
          {},
          {{"TogglePlayAction", "Toggle Play"},
           {"PlaySequenceAction", "Play Sequence"},
           {"StopSequenceAction", "Stop Sequence"},
           {"ToggleLoopModeAction", "Toggle Loop Mode"},
           {"ToggleDirectionAction", "Toggle Direction"},
           {"SequenceForwardAction", "Set Play Direction to Forward"},
           {"SequenceReverseAction", "Set Play Direction to Reverse"},
           {"SequenceLoopOnceAction", "Set Loop Mode to Once"},
           {"SequenceLoopRepeatAction", "Set Loop Mode to Repeat"},
           {"SequenceLoopPingPongAction", "Set Loop Mode to PingPong"},
           {"SequenceLoopOnceRestartAction", "Set Loop Mode to Once-Restart"},
           {"ToggleControllerEnabledAction", "Toggle Controller Enabled"},
           {"ToggleControllerEnabledOn", "Enable Controller"},
           {"ToggleControllerEnabledOff", "Disable Controller"},
           {"SequencePlaySpeedZeroAction", "Set Play Speed to 0%"},
           {"SequencePlaySpeedFullAction", "Set Play Speed to 100%"}}};
}

Menu tag_menu(const Owner& /*owner*/) {
  return {{}, {shown("nameTag", "name tag", [](Shown it) { return FieldValue(it.part.tag); })}};
}

struct MenuMaker {
  std::string_view name;  // and all that start so
  Menu (*make)(const Owner&);
};

/// The first that fits is taken.
constexpr auto menu_makers = std::to_array<MenuMaker>(
    {{"ModuleCommand", command_menu},
     {"ModuleEngines", engine_menu},
     {"MultiModeEngine", modes_menu},
     {"ModuleGimbal", gimbal_menu},
     {"ModuleRCS", rcs_menu},
     {"ModuleReactionWheel", reaction_wheel_menu},
     {"ModuleResourceIntake", intake_menu},
     {"ModuleDecouple", decoupler_menu},
     {"ModuleAnchoredDecoupler", decoupler_menu},
     {"ModuleToggleCrossfeed", crossfeed_menu},
     {"LaunchClamp", clamp_menu},
     {"ModuleDockingNode", port_menu},
     {"ModuleGrappleNode", claw_menu},
     {"ModuleParachute", parachute_menu},
     {"ModuleProceduralFairing", fairing_menu},
     {"ModuleControlSurface", surface_menu},
     {"ModuleAeroSurface", surface_menu},
     {"ModuleWheelDeployment", gear_menu},
     {"ModuleWheelMotor", motor_menu},
     {"ModuleWheelBase", wheel_menu},
     {"ModuleWheelBrakes", wheel_menu},
     {"ModuleWheelSuspension", wheel_menu},
     {"ModuleWheelSteering", wheel_menu},
     {"ModuleWheelDamage", wheel_menu},
     {"ModuleDeployableSolarPanel", panel_menu},
     {"ModuleDeployableAntenna", [](const Owner& owner) { return folding_menu(owner, "Antenna"); }},
     {"ModuleDeployableRadiator",
      [](const Owner& owner) { return folding_menu(owner, "Radiator"); }},
     {"RetractableLadder", ladder_menu},
     {"ModuleAnimationGroup", rig_menu},
     {"ModuleAnimateGeneric", animation_menu},
     {"ModuleLight", light_menu},
     {"ModuleColorChanger", glow_menu},
     {"ModuleEnviroSensor", gauge_menu},
     {"ModuleActiveRadiator", radiator_menu},
     {"ModuleResourceConverter", converter_menu},
     {"ModuleResourceHarvester", converter_menu},
     {"ModuleAsteroidDrill", converter_menu},
     {"ModuleResourceDrain", drain_menu},
     {"ModuleFuelJettison", jettison_menu},
     {"ModuleRoboticServoHinge", hinge_menu},
     {"ModuleRoboticRotationServo", hinge_menu},
     {"ModuleRoboticServoPiston", piston_menu},
     {"ModuleRoboticServoRotor", rotor_menu},
     {"ModuleRoboticController", sequencer_menu},
     {"KOSNameTag", tag_menu}});

}  // namespace

Menu menu_of(const Part& part, std::uint32_t index) {
  const std::string_view name = module_names(*part.type).at(index);
  const auto maker = std::ranges::find_if(
      menu_makers, [&](const MenuMaker& own) { return name.starts_with(own.name); });
  return maker == menu_makers.end() ? Menu{}
                                    : maker->make({part, name, labels_of(*part.type, index)});
}

std::string gauge_text(const PartView& it) {
  const auto [is_on, value] = it.part.state<Gauge>();
  const std::string& quantity = it.type.figures<Gauge>().quantity;
  if (!is_on) return "Off";
  if (quantity == "temperature") return fmt::format("{:.2f}K", value);
  if (quantity == "pressure") return fmt::format("{:.4f}kPa", value / 1000);
  return quantity == "gravity" ? fmt::format("{:05.2f}m/s^2", value)
                               : fmt::format("{:06.3f}g", value / standard_gravity);
}

}  // namespace periapse::krpc
