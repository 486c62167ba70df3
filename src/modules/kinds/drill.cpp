// Takes ore from the ground under its vessel, or from an asteroid that is part of it.
#include "modules/conversion.hpp"
#include "modules/shared.hpp"

namespace periapse {
namespace {

FigureList drill_figures(Drill& it) {
  FigureList figures = converter_figures(it);
  figures.push_back({"mines_asteroids", &it.mines_asteroids});
  figures.push_back({"least_abundance", &it.least_abundance, Rule::not_negative});
  figures.push_back({"reach", &it.reach, Rule::not_negative});
  return figures;
}

std::optional<Drill> read_drill(Config module, Config part) {
  Drill drill{read_conversion(module, part), module.text("name") == "ModuleAsteroidDrill",
              module.number("HarvestThreshold", 0), module.number("ImpactRange", 5)};
  drill.name = drill.mines_asteroids ? "asteroid" : "surface";
  // Ore is all that the ground holds here, and the sea and the air hold nothing.
  const bool finds_ore =
      module.text("ResourceName", "Ore") == "Ore" && module.integer("HarvesterType", 0) == 0;
  drill.outputs = {{"Ore", finds_ore ? module.number("Efficiency", 1) : 0}};
  if (drill.mines_asteroids)
    drill.inputs = {{std::string(electric_charge), module.number("PowerConsumption", 0)}};
  return drill;
}

std::optional<Recipe> dig(const Part& part, ModuleIndex place, const Workplace& workplace) {
  const auto& drill = part.type->at<Drill>(place);
  const bool reaches = workplace.height <= drill.reach + part.type->reach;
  const double abundance =
      drill.mines_asteroids ? workplace.asteroid_ore : (reaches ? workplace.ore : 0);
  if (!part.state<Drill>(place).is_on || !is_fully_out(part) || abundance <= drill.least_abundance)
    return std::nullopt;
  Recipe recipe = recipe_of(drill, workplace);
  recipe.yield = abundance;
  recipe.mines_asteroids = drill.mines_asteroids;
  return recipe;
}

}  // namespace

template <>
Behaviour declare<Drill>() {
  Behaviour kind = make_kind<Drill>(drill_figures, read_drill);
  kind.list_key = "drills";
  kind.game_modules = {"ModuleResourceHarvester", "ModuleAsteroidDrill"};
  kind.game_name = [](const PartType& type, ModuleIndex place) -> std::string_view {
    return type.at<Drill>(place).mines_asteroids ? "ModuleAsteroidDrill"
                                                 : "ModuleResourceHarvester";
  };
  add_conversion(kind);
  kind.fault = [](const PartType& type, ModuleIndex place) {
    return fault_in_conversion(type.at<Drill>(place));
  };
  kind.recipe = dig;
  return kind;
}

}  // namespace periapse
