// A docking port or a claw. The world joins two that meet, in capture.cpp.
#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList docking_port_figures(DockingPort& it) {
  return {{"size", &it.size},
          {"node", &it.node, Rule::node},
          {"position", &it.position},
          {"direction", &it.direction, Rule::direction},
          {"capture_range", &it.capture_range},
          added({"pull", &it.pull, Rule::not_negative})};
}

std::optional<DockingPort> read_docking_port(Config module, Config /*part*/) {
  DockingPort port;
  if (module.text("name") == "ModuleDockingNode") port.size = module.text("nodeType", "size1");
  port.node = module.text("referenceAttachNode");
  port.capture_range = module.number("captureRange", port.capture_range);
  port.pull = ksp::kilo(std::max(0.0, module.number("acquireForce", 2)));
  return port;
}

}  // namespace

template <>
Behaviour declare<DockingPort>() {
  Behaviour kind = make_kind<DockingPort>(docking_port_figures, read_docking_port);
  kind.game_modules = {"ModuleDockingNode", "ModuleGrappleNode"};
  kind.fields = {state_field<&DockingPort::State::is_parting>(
                     {.name = "is_parting", .access = Access::reading}),
                 ranged(0, 2,
                        state_field<&DockingPort::State::magnet>(
                            {"magnet", Stale::nothing, "acquireForceTweak", 100}))};
  add_release(kind, {"UndockAction", "DecoupleAction", "ReleaseAction"});
  add_crossfeed(kind, "ToggleXFeedAction", "EnableXFeedAction", "DisableXFeedAction");
  kind.read_saved = [](Config module, Part& part, ModuleIndex place) {
    part.crossfeed = module.flag("crossfeed", part.crossfeed);
    part.state<DockingPort>(place).is_parting = module.text("state") == "Disengage";
  };
  kind.write_saved = [](Config /*module*/, const Part& part, ModuleIndex) -> ksp::SavedKeys {
    return {{"crossfeed", part.crossfeed}};
  };
  return kind;
}

}  // namespace periapse
