// Spends a resource to carry heat away; see thermal/heating.cpp.
#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList heat_shield_figures(HeatShield& it) {
  return {{"resource", &it.resource, Rule::resource},
          {"threshold", &it.threshold},
          {"loss_constant", &it.loss_constant},
          {"loss_exponent", &it.loss_exponent},
          {"pyrolysis_factor", &it.pyrolysis_factor}};
}

std::optional<HeatShield> read_heat_shield(Config module, Config /*part*/) {
  return HeatShield{std::string(module.text("ablativeResource")),
                    module.number("ablationTempThresh", 0), module.number("lossConst", 0),
                    module.number("lossExp", 0), module.number("pyrolysisLossFactor", 0)};
}

}  // namespace

template <>
Behaviour declare<HeatShield>() {
  Behaviour kind = make_kind<HeatShield>(heat_shield_figures, read_heat_shield);
  kind.game_modules = {"ModuleAblator"};
  return kind;
}

}  // namespace periapse
