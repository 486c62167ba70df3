// A hold that hides its cargo from the air while it is shut; see aero/shielding.cpp.
#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList bay_figures(Bay& it) {
  return {{"centre", &it.centre},
          {"radius", &it.radius, Rule::not_negative},
          {"length", &it.length, Rule::not_negative},
          {"lookup_radius", &it.lookup_radius, Rule::not_negative},
          {"open_ends", &it.open_ends, Rule::node},
          {"shut_at_clip_end", &it.shut_at_clip_end}};
}

std::optional<Bay> read_bay(Config module, Config part) {
  // A fairing has one of these for its own shell.
  if (ksp::find_module(part, {"ModuleProceduralFairing"}) != nullptr) return std::nullopt;
  Bay bay;
  bay.lookup_radius = module.number("lookupRadius", 0);
  bay.shut_at_clip_end = module.number("closedPosition", 0) > 0.5;
  for (const std::string_view key : {"nodeOuterForeID", "nodeOuterAftID"}) {
    if (!module.text(key).empty()) bay.open_ends.emplace_back(module.text(key));
  }
  return bay;
}

}  // namespace

template <>
Behaviour declare<Bay>() {
  Behaviour kind = make_kind<Bay>(bay_figures, read_bay);
  kind.game_modules = {"ModuleCargoBay"};
  return kind;
}

}  // namespace periapse
