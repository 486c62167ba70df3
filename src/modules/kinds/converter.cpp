// One recipe of a refinery, a fuel cell or the like. The resource network runs it.
#include "modules/conversion.hpp"

namespace periapse {

template <>
Behaviour declare<Converter>() {
  Behaviour kind = make_kind<Converter>(converter_figures, [](Config module, Config part) {
    return std::optional(read_conversion(module, part));
  });
  kind.list_key = "converters";
  kind.game_modules = {"ModuleResourceConverter"};
  add_conversion(kind);
  kind.main_action = "toggle";
  kind.fault = [](const PartType& type, ModuleIndex place) {
    return fault_in_conversion(type.at<Converter>(place));
  };
  kind.recipe = [](const Part& part, ModuleIndex place, const Workplace& workplace) {
    return part.state<Converter>(place).is_on
               ? std::optional(recipe_of(part.type->at<Converter>(place), workplace))
               : std::nullopt;
  };
  return kind;
}

}  // namespace periapse
