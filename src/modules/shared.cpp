#include "modules/shared.hpp"

#include <algorithm>

namespace periapse {

double read_charge_rate(Config module, std::string_view child) {
  for (const ksp::ConfigNode* resource : module.children_named(child)) {
    if (resource->text("name") == electric_charge) return resource->number("rate", 0);
  }
  return 0;
}

std::vector<Propellant> read_propellants(Config module) {
  std::vector<Propellant> propellants;
  for (const ksp::ConfigNode* source : module.children_named("PROPELLANT")) {
    const ksp::ConfigValue* flow = source->find("resourceFlowMode");
    propellants.push_back({std::string(source->get("name").text), source->number("ratio", 1),
                           !source->flag("ignoreForIsp", false),
                           flow != nullptr ? std::optional(read_flow(*flow)) : std::nullopt});
  }
  return propellants;
}

const char* fault_in_rates(std::span<const ResourceRate> rates) {
  const auto is_sound = [](const ResourceRate& own) { return own.rate >= 0 && own.rate <= 1e12; };
  return std::ranges::all_of(rates, is_sound) ? nullptr
                                              : "a resource's rate must be from 0 to 1e12";
}

Flow read_flow(const ksp::ConfigValue& mode) {
  if (mode.text == "NO_FLOW") return Flow::none;
  if (mode.text.starts_with("ALL_VESSEL")) return Flow::vessel;
  return mode.text.starts_with("STAGE_PRIORITY") ? Flow::staged : Flow::crossfeed;
}

std::vector<ModuleField> authority_fields(Stale stale,
                                          const std::array<std::string_view, 5>& game_names) {
  return {state_field<&Authority::is_on>({"is_on", stale, game_names[0]}),
          state_field<&Authority::limit>({"limit", stale, game_names[1], 100}),
          state_field<&Authority::pitches>({"pitches", stale, game_names[2]}),
          state_field<&Authority::yaws>({"yaws", stale, game_names[3]}),
          state_field<&Authority::rolls>({"rolls", stale, game_names[4]})};
}

std::vector<ModuleAction> switch_actions(std::string_view field, std::string_view toggle,
                                         std::string_view on, std::string_view off) {
  return {
      {"toggle", field, {}, {toggle}}, {"turn_on", field, 1, {on}}, {"turn_off", field, 0, {off}}};
}

void add_release(Behaviour& kind, std::vector<std::string_view> game_names) {
  kind.fields.push_back({.name = "release",
                         .stale = Stale::joints,
                         .access = Access::hidden,
                         .get = [](const Part&, ModuleIndex) { return 0.0; },
                         .set = [](Part&, ModuleIndex, double) {}});
  kind.actions.push_back({"release", "release", 1, std::move(game_names)});
  kind.staged_action = "release";
}

void add_crossfeed(Behaviour& kind, std::string_view toggle, std::string_view on,
                   std::string_view off) {
  kind.fields.push_back(
      {.name = "crossfeed",
       .stale = Stale::structure,
       .get = [](const Part& part, ModuleIndex) { return part.crossfeed ? 1.0 : 0.0; },
       .set = [](Part& part, ModuleIndex, double value) { part.crossfeed = value > 0; }});
  kind.actions.insert(kind.actions.end(), {{"toggle_crossfeed", "crossfeed", {}, {toggle}},
                                           {"open_crossfeed", "crossfeed", 1, {on}},
                                           {"shut_crossfeed", "crossfeed", 0, {off}}});
}

}  // namespace periapse
