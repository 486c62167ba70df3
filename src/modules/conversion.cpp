#include "modules/conversion.hpp"

#include <algorithm>

#include "core/solve.hpp"
#include "modules/shared.hpp"

namespace periapse {
namespace {

std::vector<ResourceRate> read_ratios(Config module, std::string_view child) {
  std::vector<ResourceRate> rates;
  for (const ksp::ConfigNode* node : module.children_named(child)) {
    rates.push_back({std::string(node->get("ResourceName").text), node->number("Ratio", 0),
                     node->flag("DumpExcess", false)});
  }
  return rates;
}

/// A core makes less heat as it warms past its goal, so with too little cooling it settles where
/// the two balance, and works at the efficiency of that temperature.
void read_core_heat(Config module, Config core, Converter& converter) {
  constexpr double watts = 20;  // in a unit of TemperatureModifier, as in one of a radiator's
  constexpr int intervals = 8;
  const KeyCurve heat = ksp::read_curve(module, "TemperatureModifier");
  const KeyCurve efficiency = ksp::read_curve(module, "ThermalEfficiency");
  const double goal = core.number("CoreTempGoal", 0);
  const double hottest = core.number("CoreShutdownTemp", goal);
  converter.core_temperature = std::max(goal, 0.0);
  converter.pace_by_temperature = efficiency;
  if (heat.keys.empty() || !(heat(goal) > 0)) return;
  converter.heat = ksp::scaled(heat(goal), watts);
  converter.most_cooling = ksp::kilo(core.number("MaxCoolant", 0));

  std::vector<std::vector<double>> rows = {{0, 0}};
  for (int i = 1; i <= intervals; ++i) {
    const double share = static_cast<double>(i) / intervals;
    const auto excess = [&](double temperature) { return heat(temperature) - share * heat(goal); };
    double pace = i == intervals ? efficiency(goal) : 0;
    if (i < intervals && excess(hottest) < 0)
      pace = efficiency(find_root(excess, goal, excess(goal), hottest, excess(hottest), 0.01));
    rows.push_back({share, std::round(std::clamp(pace, 0.0, 1.0) * 1000) / 1000});
  }
  converter.pace_by_cooling = KeyCurve::from_rows(std::move(rows));
}

}  // namespace

FigureList converter_figures(Converter& it) {
  return {{"name", &it.name},
          {"inputs", &it.inputs},
          {"outputs", &it.outputs},
          {"fill", &it.fill},
          {"unskilled_pace", &it.unskilled_pace},
          {"skill_bonus", &it.skill_bonus},
          {"heat", &it.heat, Rule::not_negative},
          {"most_cooling", &it.most_cooling, Rule::not_negative},
          {"pace_by_cooling", &it.pace_by_cooling},
          {"core_temperature", &it.core_temperature, Rule::not_negative},
          {"pace_by_temperature", &it.pace_by_temperature}};
}

Converter read_conversion(Config module, Config part) {
  Converter converter;
  converter.inputs = read_ratios(module, "INPUT_RESOURCE");
  converter.outputs = read_ratios(module, "OUTPUT_RESOURCE");
  // The game's own name is a tag for translation, so ours is what it makes.
  for (const ResourceRate& output : converter.outputs)
    converter.name += (converter.name.empty() ? "" : "+") + output.resource;
  converter.fill = module.number("FillAmount", 1);
  if (module.flag("UseSpecialistBonus", false)) {
    converter.unskilled_pace = module.number("SpecialistBonusBase", 0.05);
    converter.skill_bonus = module.number("SpecialistEfficiencyFactor", 0.2);
  }
  const ksp::ConfigNode* core = ksp::find_module(part, {"ModuleCoreHeat"});
  if (core != nullptr && module.flag("GeneratesHeat", false))
    read_core_heat(module, *core, converter);
  return converter;
}

void add_conversion(Behaviour& kind) {
  kind.fields = {
      state_field<&Converter::State::is_on>({"is_on", Stale::power, "IsActivated"}),
      state_field<&Converter::State::level>({.name = "level", .access = Access::reading}),
      ranged(
          0, 1e30,
          state_field<&Converter::State::output>({.name = "output", .access = Access::reading}))};
  kind.actions = {{"toggle", "is_on", {}, {"ToggleResourceConverterAction"}},
                  {"turn_on", "is_on", 1, {"StartResourceConverterAction"}},
                  {"turn_off", "is_on", 0, {"StopResourceConverterAction"}}};
  kind.fields[0].set = [](Part& part, ModuleIndex place, double value) {
    part.state<Converter>(place) = {value > 0};
  };
  kind.add_power = [](const Part& part, ModuleIndex place, PowerBudget& budget,
                      bool /*is_shielded*/) {
    budget.has_recipes = budget.has_recipes || part.state<Converter>(place).is_on;
  };
  kind.note_level = [](Part& part, ModuleIndex place, double level, double output) {
    part.state<Converter>(place).level = level;
    part.state<Converter>(place).output = output;
  };
}

const char* fault_in_conversion(const Converter& converter) {
  if (const char* cause = fault_in_rates(converter.inputs)) return cause;
  if (const char* cause = fault_in_rates(converter.outputs)) return cause;
  if (!(converter.fill > 0 && converter.fill <= 1)) return "a fill must be above 0, and at most 1";
  const auto is_pace = [](double pace) { return pace >= 0 && pace <= 1e6; };
  return is_pace(converter.unskilled_pace) && is_pace(converter.skill_bonus)
             ? nullptr
             : "a pace and its bonus must be from 0 to 1,000,000";
}

Recipe recipe_of(const Converter& converter, const Workplace& workplace) {
  double pace = converter.unskilled_pace + converter.skill_bonus * (workplace.engineer_stars + 1);
  if (converter.heat > 0) {
    const KeyCurve& curve = converter.pace_by_cooling;
    pace *= curve.keys.empty() ? workplace.cooling : std::clamp(curve(workplace.cooling), 0.0, 1.0);
  }
  return {converter.inputs, converter.outputs, pace, 1, converter.fill};
}

}  // namespace periapse
