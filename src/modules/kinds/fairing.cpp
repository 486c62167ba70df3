// The base of a shell, which vanishes when it is shed.
#include <algorithm>
#include <utility>

#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList fairing_figures(Fairing& it) {
  return {{"base_radius", &it.base_radius},
          {"base_height", &it.base_height},
          {"shell_density", &it.shell_density}};
}

std::optional<Fairing> read_fairing(Config module, Config /*part*/) {
  return Fairing{module.number("baseRadius", 0),
                 module.find("pivot") != nullptr ? ksp::read_vector(module.get("pivot")).z : 0,
                 ksp::kilo(module.number("UnitAreaMass", 0))};
}

void shed_shell(Part& part, ModuleIndex /*place*/, double /*value*/) {
  part.dry_mass -= std::exchange(part.shell_mass, 0);
  part.shell.clear();
}

void read_saved_shell(Config module, Part& part, ModuleIndex /*place*/) {
  if (module.text("fsm") == "st_flight_deployed") return;
  for (const ksp::ConfigNode* section : module.children_named("XSECTION"))
    part.shell.push_back({section->get("h").number(), section->get("r").number()});
  if (!part.shell.empty()) part.shell_mass = std::max(0.0, part.dry_mass - part.type->mass);
}

}  // namespace

template <>
Behaviour declare<Fairing>() {
  Behaviour kind = make_kind<Fairing>(fairing_figures, read_fairing);
  kind.game_modules = {"ModuleProceduralFairing"};
  kind.fields = {
      {.name = "is_shed",
       .stale = Stale::structure,
       .get = [](const Part& part, ModuleIndex) { return part.shell.empty() ? 1.0 : 0.0; },
       .set = shed_shell,
       .refusal =
           [](const Part&, ModuleIndex, double value, bool /*is_shielded*/) {
             return value == 0 ? "a fairing's shell cannot be put back" : nullptr;
           }}};
  kind.actions = {{"shed", "is_shed", 1, {"DeployFairingAction"}}};
  kind.staged_action = kind.main_action = "shed";
  kind.read_saved = read_saved_shell;
  kind.write_saved = [](Config /*module*/, const Part& part, ModuleIndex) -> ksp::SavedKeys {
    return {{"fsm", part.shell.empty() ? "st_flight_deployed" : "st_idle"}};
  };
  return kind;
}

}  // namespace periapse
