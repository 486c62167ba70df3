// A fuel line or a strut, which runs to another part.
#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList link_figures(Link& it) { return {{"carries_fuel", &it.carries_fuel}}; }

std::optional<Link> read_link(Config module, Config /*part*/) {
  return Link{module.text("name") == "CModuleFuelLine"};
}

}  // namespace

template <>
Behaviour declare<Link>() {
  Behaviour kind = make_kind<Link>(link_figures, read_link);
  kind.game_modules = {"CModuleStrut", "CModuleFuelLine"};
  kind.game_name = [](const PartType& type, ModuleIndex place) -> std::string_view {
    return type.at<Link>(place).carries_fuel ? "CModuleFuelLine" : "CModuleStrut";
  };
  return kind;
}

}  // namespace periapse
