// What the wind or a knock can tear off. The flight does that, since it knows the air.
#include <algorithm>

#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList appendage_figures(Appendage& it) {
  return {{"wind_limit", &it.wind_limit, Rule::not_negative},
          {"is_one_way", &it.is_one_way},
          {"impact_limit", &it.impact_limit, Rule::not_negative}};
}

std::optional<Appendage> read_appendage(Config module, Config /*part*/) {
  if (module.text("animationName").empty() || !module.flag("isBreakable", true))
    return std::nullopt;
  return Appendage{ksp::kilo(module.number("windResistance", 3)), !module.flag("retractable", true),
                   module.number("impactResistance", 2)};
}

/// What is left has the shape of the stowed part.
void set_broken(Part& part, ModuleIndex place, double value) {
  part.state<Appendage>(place).is_broken = value > 0;
  if (value > 0) part.set_deployment(0);
}

}  // namespace

template <>
Behaviour declare<Appendage>() {
  Behaviour kind = make_kind<Appendage>(appendage_figures, read_appendage);
  kind.game_modules = {"ModuleDeployable*"};
  kind.game_name = [](const PartType&, ModuleIndex) { return std::string_view(); };
  kind.fields = {state_field<&Appendage::State::is_broken>(
      {.name = "is_broken", .stale = Stale::shape, .set = set_broken})};
  kind.read_saved = [](Config module, Part& part, ModuleIndex place) {
    if (module.text("deployState", module.text("stateString")) == "BROKEN")
      set_broken(part, place, 1);
  };
  kind.write_saved = [](Config /*module*/, const Part& part, ModuleIndex place) -> ksp::SavedKeys {
    if (!part.state<Appendage>(place).is_broken) return {};
    return {{"deployState", "BROKEN"}};
  };
  return kind;
}

bool is_exposed_appendage(const Part& part) {
  return part.type->has<Appendage>() && part.deployment() > 0;
}

double impact_tolerance(const Part& part) {
  const double own = part.type->crash_tolerance;
  return is_exposed_appendage(part) ? std::min(own, part.type->figures<Appendage>().impact_limit)
                                    : own;
}

}  // namespace periapse
