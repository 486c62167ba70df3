// A part's modules as the game lists them, each with the fields and the buttons of its menu.
#pragma once

#include <variant>

#include "services/views.hpp"

namespace periapse::krpc {

/// A place in `module_names`.
struct ModuleKey {
  PartId part;
  std::uint32_t index = 0;
};

/// In the order of kRPC's `FieldType`.
using FieldValue = std::variant<bool, int, double, std::string>;

/// With no `read`, it is the field of our module that is called `own`, or else has `id` as its name
/// in the game. With a `read` and no `write`, it has no effect here.
struct MenuField {
  std::string_view id;
  std::string_view title = {};  // empty if the menu does not show it
  std::string_view own = {};
  bool is_opposite = false;  // of our flag
  FieldValue (*read)(const PartView&) = nullptr;
  void (*write)(const PartView&, double) = nullptr;
};

/// An event or an action. With no `press`, it is our module's action that is called `own`, or else
/// has `id` as its name in the game.
struct MenuButton {
  std::string_view id;
  std::string title;
  std::string_view own = {};
  void (*press)(const PartView&) = nullptr;
  bool follows_state = false;  // it switches on or off as it is told, and does not toggle
  bool (*is_shown)(const PartView&) = nullptr;  // by default, whenever it would change something
};

struct Menu {
  std::string_view kind = {};  // of our module; empty if none stands behind it
  std::vector<MenuField> fields = {};
  std::vector<MenuButton> events = {};
  std::vector<MenuButton> actions = {};
};

/// The game has most of its kinds with and without effects.
inline std::string_view plain_name(std::string_view name) {
  return name.substr(0, name.size() - (name.ends_with("FX") ? 2 : 0));
}

/// Those of its config, and those that the game and kRPC add to every part. For a part of ours,
/// the game's names for the modules that it has.
std::vector<std::string_view> module_names(const PartType& type);
Menu menu_of(const Part& part, std::uint32_t index);
MenuLabels labels_of(const PartType& type, std::uint32_t index);

/// Our module behind one of the game's, whose menu is of this kind; and the other way round,
/// which is past the end if the game lists none for it.
std::optional<ModuleIndex> place_of(const PartType& type, std::uint32_t index,
                                    std::string_view kind);
std::uint32_t menu_index_of(const PartType& type, ModuleIndex place);

/// As its display shows it.
std::string gauge_text(const PartView& it);

}  // namespace periapse::krpc
