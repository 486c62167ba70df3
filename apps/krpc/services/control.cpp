// Control.
#include "services/control.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "game/nodes.hpp"
#include "services/fittings.hpp"

namespace periapse::krpc {

namespace {

using ThisControl = const RemoteControl&;
using NodeRef = Ref<classes::node, NodeKey>;

constexpr auto input_modes = in_space_center("ControlInputMode", "Additive Override");
enum class InputMode : std::uint8_t {};
const Declaration& declaration_of(InputMode /*any*/) { return input_modes; }

/// The game has these only for the vessel that is being flown.
void require_active(ThisControl it) {
  if (it.id != it.game.readings.vessel(it.game.active()).id)
    refuse_operation("the vessel is not the active one");
}

/// `Lever` finds it in the controls, and `Sign` is -1 where the game's runs the other way.
template <double& (*Lever)(Controls&), int Sign = 1>
void serve_lever(Members& members, std::string_view name) {
  members.get<Float>(name, [](ThisControl it) {
    Controls controls = it.controls();
    controls.rotation += controls.assist;  // as in the game, the autopilot's input shows
    return Sign * std::clamp(Lever(controls), -1.0, 1.0) + 0.0;
  });
  members.set(name, [](ThisControl it, Float value) {
    it.kept().steered_by.insert(it.client);
    it.game.adjust(it.id, [=](Controls& controls) {
      Lever(controls) = Sign * std::clamp(value.value, -1.0, 1.0);
    });
  });
}

/// Unlike the stick, it stays as it is when its client leaves.
template <double Vec3::* Axis>
void serve_trim(Members& members, std::string_view name) {
  members.get<Float>(name, [](ThisControl it) {
    require_active(it);
    return it.controls().trim.*Axis;
  });
  members.set(name, [](ThisControl it, Float value) {
    require_active(it);
    it.game.adjust(it.id, [=](Controls& controls) {
      controls.trim.*Axis = std::clamp(value.value, -1.0, 1.0);
    });
  });
}

template <Vec3 Controls::* Stick, double Vec3::* Axis>
double& axis(Controls& controls) {
  return controls.*Stick.*Axis;
}

template <double Controls::* Lever>
double& lever(Controls& controls) {
  return controls.*Lever;
}

template <std::size_t Index>
double& custom_axis(Controls& controls) {
  return std::get<Index>(controls.custom_axes);
}

void serve_levers(Members& control) {
  control.get<Float>("Throttle", [](ThisControl it) { return it.controls().throttle; });
  control.set("Throttle", [](ThisControl it, Float value) {
    it.game.adjust(it.id, [=](Controls& controls) { controls.throttle = share_of(value); });
  });
  serve_lever<axis<&Controls::rotation, &Vec3::x>>(control, "Pitch");
  serve_lever<axis<&Controls::rotation, &Vec3::y>>(control, "Yaw");
  serve_lever<axis<&Controls::rotation, &Vec3::z>>(control, "Roll");
  serve_trim<&Vec3::x>(control, "PitchTrim");
  serve_trim<&Vec3::y>(control, "YawTrim");
  serve_trim<&Vec3::z>(control, "RollTrim");
  serve_lever<axis<&Controls::translation, &Vec3::x>>(control, "Right");
  serve_lever<axis<&Controls::translation, &Vec3::y>, -1>(control, "Up");
  serve_lever<axis<&Controls::translation, &Vec3::z>>(control, "Forward");
  serve_lever<lever<&Controls::wheel_throttle>>(control, "WheelThrottle");
  serve_lever<lever<&Controls::wheel_steering>, -1>(control, "WheelSteering");
  serve_lever<custom_axis<0>>(control, "CustomAxis01");
  serve_lever<custom_axis<1>>(control, "CustomAxis02");
  serve_lever<custom_axis<2>>(control, "CustomAxis03");
  serve_lever<custom_axis<3>>(control, "CustomAxis04");
  control.remembered<InputMode>("InputMode", 0.0);
}

bool group_state(ThisControl it, const std::string& group) {
  return is_group_on(it.parts(), group);
}

/// A part's actions toggle, so they are performed only as the group changes.
void set_group(ThisControl it, const std::string& group, bool state) {
  if (group_state(it, group) != state) it.game.order(TriggerGroup{it.id, group, state});
}

void serve_groups(Members& control) {
  control.get("Gear", [](ThisControl it) { return group_state(it, "gear"); });
  control.set("Gear", [](ThisControl it, bool state) { set_group(it, "gear", state); });
  control.get("Lights", [](ThisControl it) { return group_state(it, "light"); });
  control.set("Lights", [](ThisControl it, bool state) { set_group(it, "light", state); });
  control.get("Abort", [](ThisControl it) { return group_state(it, "abort"); });
  control.set("Abort", [](ThisControl it, bool state) { set_group(it, "abort", state); });
  control.get("Brakes", [](ThisControl it) { return it.controls().brakes; });
  control.set("Brakes", [](ThisControl it, bool state) {
    if (it.controls().brakes != state) it.game.order(TriggerGroup{it.id, "brakes", state});
    it.game.adjust(it.id, [=](Controls& controls) { controls.brakes = state; });
  });
  control.method("GetActionGroup", {"group"}, [](ThisControl it, std::uint32_t number) {
    return group_state(it, custom_group(number));
  });
  control.method("SetActionGroup", {"group", "state"},
                 [](ThisControl it, std::uint32_t number, bool state) {
                   set_group(it, custom_group(number), state);
                 });
  control.method("ToggleActionGroup", {"group"}, [](ThisControl it, std::uint32_t number) {
    set_group(it, custom_group(number), !group_state(it, custom_group(number)));
  });
}

/// Offers `command_for` each part that `has` it.
void order_each(ThisControl it, PartTest has,
                const std::function<std::optional<Command>(const Part&)>& command_for) {
  std::vector<std::optional<Command>> commands;
  // An earlier command of this call may have replaced the craft that `it` sees.
  it.require_parts();
  for (const Part& part : it.game.readings.vessel(it.id).craft->parts) {
    if (has(*part.type)) commands.push_back(command_for(part));
  }
  for (const std::optional<Command>& command : commands) {
    if (command) it.game.offer(*command);
  }
}

/// It reads true if all of them are out; or with `Any`, if one is.
template <PartTest Has, bool Any = false>
void serve_folding_group(Members& control, std::string_view name) {
  control.get(name, [](ThisControl it) {
    auto chosen =
        it.parts().parts | std::views::filter([](const Part& part) { return Has(*part.type); });
    return Any ? std::ranges::any_of(chosen, counts_as_out)
               : std::ranges::all_of(chosen, counts_as_out);
  });
  control.set(name, [](ThisControl it, bool deployed) {
    if (Has == has<Parachute> && !deployed) refuse_argument("a parachute cannot be stowed again");
    order_each(it, Has, [&](const Part& part) {
      return is_out(part) == deployed ? std::nullopt
                                      : std::optional<Command>(Deploy{it.id, part.id, deployed});
    });
  });
}

template <class Figures>
void set_each(ThisControl it, const std::string& field, bool value) {
  order_each(it, has<Figures>, [&](const Part& part) {
    return SetField{it.id, part.id, std::string(Figures::kind_name), field, value ? 1.0 : 0.0};
  });
}

template <class Figures>
void serve_steering(Members& control, std::string_view name) {
  control.get(name, [](ThisControl it) {
    return std::ranges::all_of(it.parts().parts,
                               [](const Part& part) { return part.state<Figures>().is_on; });
  });
  control.set(name, [](ThisControl it, bool is_on) { set_each<Figures>(it, "is_on", is_on); });
}

void serve_surfaces(Members& control) {
  control.get("AeroSurfaces", [](ThisControl it) {
    return std::ranges::all_of(it.parts().parts, [](const Part& part) {
      return part.state<Wing>().axes() == Vec3{1, 1, 1};
    });
  });
  control.set("AeroSurfaces", [](ThisControl it, bool is_on) {
    for (const char* axis : {"pitches", "yaws", "rolls"}) set_each<Wing>(it, axis, is_on);
  });
}

std::vector<VesselRef> activate_next_stage(Call& call, ThisControl it) {
  if (it.game.state.is_stage_locked) refuse_operation("staging is locked");
  wait_a_tick(call);
  if (it.parts().stages_left == 0) return {};
  static_cast<void>(it.kept());  // before the event, which starts its clock
  return vessels_made_by(it.game, it.id, FireStage{it.id});
}

std::vector<NodeRef> nodes_of(ThisControl it) {
  std::vector<NodeRef> nodes;
  for (const PlannedNode& planned : it.game.session.nodes(it.id))
    nodes.push_back({{it.id, planned.serial}});
  return nodes;
}

}  // namespace

std::string custom_group(std::uint32_t number) {
  if (number > 9) refuse_argument("an action group is from 0 to 9");
  return fmt::format("custom{:02}", number == 0 ? 10 : number);
}

void set_sas(const VesselView& vessel, bool is_on, bool is_strict) {
  const Autopilot& autopilot = vessel.kept().autopilot;
  const bool is_free = !autopilot.engaged_by;
  if (is_on && !is_free && (is_strict || autopilot.law != Law::by_axis))
    refuse_operation("SAS cannot be enabled when the auto-pilot is engaged");
  change_sas(vessel, [&](Sas& sas) {
    sas.is_on = is_on && is_free;
    if (!sas.is_on) sas.mode = SasMode::stability;
  });
}

void change_sas(const VesselView& vessel, const std::function<void(Sas&)>& change) {
  Sas sas = vessel.sas();
  change(sas);
  accept(vessel.game.session.set_sas(vessel.id, sas));
}

void serve_control(Table& table) {
  Members(table, classes::vessel).get("Control", [](const RemoteVessel& it) {
    return RemoteControl::Ref{it.id};
  });
  Members control(table, classes::control);
  serve_levers(control);
  serve_groups(control);
  serve_surfaces(control);
  serve_sas<RemoteControl>(control);
  control.get("SpeedMode", [](ThisControl it) { return it.sas().speed_mode; });
  control.set("SpeedMode", [](ThisControl it, SpeedMode mode) {
    change_sas(it, [=](Sas& sas) { sas.speed_mode = mode; });
  });
  control.get("RCS", [](ThisControl it) { return it.controls().rcs; });
  control.set("RCS", [](ThisControl it, bool is_on) {
    it.game.adjust(it.id, [=](Controls& controls) { controls.rcs = is_on; });
  });
  serve_folding_group<has_leg>(control, "Legs");
  serve_folding_group<has_wheel>(control, "Wheels");
  serve_folding_group<has_panel>(control, "SolarPanels");
  serve_folding_group<has<Antenna>>(control, "Antennas");
  serve_folding_group<has<Radiator>>(control, "Radiators");
  serve_folding_group<has<Bay>, true>(control, "CargoBays");
  serve_folding_group<has<Parachute>>(control, "Parachutes");
  serve_folding_group<has_reverser>(control, "ThrustReversers");
  serve_folding_group<has_harvester>(control, "ResourceHarvesters");
  control.get("Intakes", [](ThisControl it) {
    return std::ranges::all_of(it.parts().parts,
                               [](const Part& part) { return part.state<Intake>().is_open; });
  });
  control.set("Intakes",
              [](ThisControl it, bool is_open) { set_each<Intake>(it, "is_open", is_open); });
  serve_steering<ReactionWheel>(control, "ReactionWheels");
  serve_steering<Gimbal>(control, "EngineGimbals");
  control.get("CurrentStage", [](ThisControl it) { return it.parts().stages_left; });
  control.get("StageLock", [](ThisControl it) { return it.game.state.is_stage_locked; });
  control.set("StageLock",
              [](ThisControl it, bool is_locked) { it.game.state.is_stage_locked = is_locked; });
  control.method("ActivateNextStage", {}, &activate_next_stage).note("It returns after one tick.");
  control.get("Nodes", &nodes_of);
  control.method("AddNode", {"ut", {"prograde", 0.0}, {"normal", 0.0}, {"radial", 0.0}},
                 [](ThisControl it, Time time, Float prograde, Float normal, Float radial) {
                   require_active(it);
                   return NodeRef{{it.id, accept(it.game.session.add_node(
                                              it.id, {time, prograde, normal, radial}))}};
                 });
  control.method("RemoveNodes", {}, [](ThisControl it) {
    Session& session = it.game.session;
    while (!session.nodes(it.id).empty())
      accept(session.replace_node(it.id, session.nodes(it.id).back().serial, {}));
  });
}

}  // namespace periapse::krpc
