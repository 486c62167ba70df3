// The fields and the buttons in the menu of each of the game's modules.
#pragma once

#include <variant>

#include "services/module_list.hpp"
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

/// Of that one of its `module_names`.
Menu menu_of(const Part& part, std::uint32_t index);

/// As its display shows it.
std::string gauge_text(const PartView& it);

}  // namespace periapse::krpc
