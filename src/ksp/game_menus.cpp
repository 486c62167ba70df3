#include "ksp/game_menus.hpp"

namespace periapse::ksp {

void read_game_menus(const ConfigNode& part, PartType& type) {
  for (const ConfigNode* module : part.children_named("MODULE")) {
    const auto either = [&](std::string_view key, std::string_view other) {
      return std::string(module->text(key, module->text(other)));
    };
    MenuLabels labels{
        static_cast<int>(type.game_modules.size()), either("startEventGUIName", "StartActionName"),
        either("endEventGUIName", "StopActionName"), either("actionGUIName", "ToggleActionName"),
        either("ConverterName", "menuName")};
    if (!labels.start.empty() || !labels.title.empty())
      type.menu_labels.push_back(std::move(labels));
    type.game_modules.emplace_back(module->text("name"));
  }
}

void translate_labels(PartType& type, const Catalogue& catalogue, const PartType* stock) {
  bool has_tag = false;
  for (MenuLabels& labels : type.menu_labels) {
    for (std::string* text : {&labels.start, &labels.stop, &labels.toggle, &labels.title}) {
      *text = std::string(catalogue.translate(*text));
      has_tag = has_tag || text->starts_with('#');
    }
  }
  if (has_tag && stock != nullptr && stock->game_modules == type.game_modules)
    type.menu_labels = stock->menu_labels;
}

}  // namespace periapse::ksp
