// Module: the game's names for what a part can do, and for the buttons of its menu.
#include <algorithm>

#include "periapse/text.hpp"
#include "services/fittings.hpp"

namespace periapse::krpc {
namespace {

constexpr auto module_class = in_space_center(
    "Module",
    "Only the stock modules that have a counterpart here are listed, with their chief events.");

using Deed = void (*)(Call&, const PartView&);

struct Button {
  std::string_view title;
  Deed press = nullptr;
};

struct StockModule {
  std::string_view name;
  PartTest has;
  std::array<Button, 2> buttons = {};
};

template <bool Deployed>
void unfold(Call& /*call*/, const PartView& it) {
  deploy(it, Deployed);
}

template <bool Ignited>
void light(Call& /*call*/, const PartView& it) {
  it.game.offer(SetEngine{it.vessel.id, it.part.id, Ignited});
}

void release(Call& call, const PartView& it) { let_go(call, it); }

void take_control(Call& /*call*/, const PartView& it) {
  it.game.order(ControlFrom{it.vessel.id, it.part.id});
}

bool is_stack_decoupler(const PartType& type) {
  return type.decoupler && type.decoupler->node != surface_node;
}

bool is_radial_decoupler(const PartType& type) {
  return type.decoupler && type.decoupler->node == surface_node;
}

bool retracts_wheel(const PartType& type) { return type.wheel && type.wheel->retracts; }

bool folds_antenna(const PartType& type) { return has_antenna(type) && type.is_deployable(); }

bool folds_radiator(const PartType& type) { return has_radiator(type) && type.is_deployable(); }

bool is_fixed_wing(const PartType& type) { return type.wing && !has_flap(type); }

constexpr auto stock_modules = std::to_array<StockModule>({
    {"ModuleCommand", has<&PartType::command>, {{{"Control From Here", take_control}}}},
    {"ModuleEngines",
     has_engine,
     {{{"Activate Engine", light<true>}, {"Shutdown Engine", light<false>}}}},
    {"ModuleGimbal", has<&PartType::gimbal>},
    {"ModuleRCSFX", has<&PartType::rcs>},
    {"ModuleReactionWheel", has<&PartType::reaction_wheel>},
    {"ModuleResourceIntake", has<&PartType::intake>},
    {"ModuleDecouple", is_stack_decoupler, {{{"Decouple", release}}}},
    {"ModuleAnchoredDecoupler", is_radial_decoupler, {{{"Decouple", release}}}},
    {"LaunchClamp", has<&PartType::clamp>, {{{"Release Clamp", release}}}},
    {"ModuleDockingNode",
     has<&PartType::docking_port>,
     {{{"Undock", release}, {"Control from Here", take_control}}}},
    {"ModuleParachute",
     has<&PartType::parachute>,
     {{{"Deploy Chute", unfold<true>}, {"Cut Parachute", unfold<false>}}}},
    {"ModuleProceduralFairing", has<&PartType::fairing>, {{{"Deploy", unfold<true>}}}},
    {"ModuleCargoBay", has<&PartType::bay>},
    {"ModuleAnimateGeneric",
     has<&PartType::bay>,
     {{{"Open", unfold<true>}, {"Close", unfold<false>}}}},
    {"ModuleDeployableSolarPanel",
     has_panel,
     {{{"Extend Solar Panel", unfold<true>}, {"Retract Solar Panel", unfold<false>}}}},
    {"ModuleDeployableAntenna",
     folds_antenna,
     {{{"Extend Antenna", unfold<true>}, {"Retract Antenna", unfold<false>}}}},
    {"ModuleDeployableRadiator",
     folds_radiator,
     {{{"Extend Radiator", unfold<true>}, {"Retract Radiator", unfold<false>}}}},
    {"ModuleWheelBase", has<&PartType::wheel>},
    {"ModuleWheelDeployment",
     retracts_wheel,
     {{{"Extend", unfold<true>}, {"Retract", unfold<false>}}}},
    {"ModuleControlSurface", has_flap},
    {"ModuleLiftingSurface", is_fixed_wing},
    {"ModuleAblator", has<&PartType::heat_shield>},
});

struct ModuleKey {
  PartId part;
  std::uint32_t stock = 0;  // its place in the list above
};

struct ModuleView : PartView {
  using Key = ModuleKey;
  ModuleView(Call& call, ModuleKey key)
      : PartView(call, key.part), module(stock_modules.at(key.stock)) {}

  const StockModule& module;
};

using RemoteModule = Remote<module_class, ModuleView>;
using ThisModule = const RemoteModule&;

/// With no name, all of them. The game has most of its kinds with and without effects.
std::vector<RemoteModule::Ref> modules_of(std::span<const Part> parts,
                                          std::optional<std::string_view> name = {}) {
  const auto plain = [](std::string_view full) {
    return full.substr(0, full.size() - (full.ends_with("FX") ? 2 : 0));
  };
  std::vector<RemoteModule::Ref> modules;
  for (const Part& part : parts) {
    for (std::uint32_t i = 0; i < stock_modules.size(); ++i) {
      const StockModule& module = stock_modules[i];
      if (module.has(*part.type) && (!name || plain(*name) == plain(module.name)))
        modules.push_back({{part.id, i}});
    }
  }
  return modules;
}

std::vector<std::string> events_of(ThisModule it) {
  std::vector<std::string> titles;
  for (const Button& button : it.module.buttons) {
    if (button.press != nullptr) titles.emplace_back(button.title);
  }
  return titles;
}

void trigger_event(Call& call, ThisModule it, const std::string& title) {
  const auto button = std::ranges::find(it.module.buttons, title, &Button::title);
  if (button == it.module.buttons.end() || button->press == nullptr)
    refuse_operation(std::string(it.module.name) + " has no event here named " + printable(title));
  button->press(call, it);
}

}  // namespace

void serve_modules(Table& table) {
  Members(table, classes::part).get("Modules", [](const RemotePart& it) {
    return modules_of({&it.part, 1});
  });
  Members parts(table, parts_class);
  parts.method("ModulesWithName", {"moduleName"},
               [](const RemoteParts& it, const std::string& name) {
                 return modules_of(it.parts().parts, name);
               });
  parts.method("WithModule", {"moduleName"}, [](const RemoteParts& it, const std::string& name) {
    std::vector<PartRef> found;
    for (const RemoteModule::Ref module : modules_of(it.parts().parts, name))
      found.push_back({module.key.part});
    return found;
  });
  Members module(table, module_class);
  module.get("Name", [](ThisModule it) { return std::string(it.module.name); });
  module.get("Part", [](ThisModule it) { return PartRef{it.part.id}; });
  module.get("Events", &events_of);
  module.method("HasEvent", {"name"}, [](ThisModule it, const std::string& title) {
    return std::ranges::count(events_of(it), title) > 0;
  });
  module.method("TriggerEvent", {"name"}, &trigger_event);
}

}  // namespace periapse::krpc
